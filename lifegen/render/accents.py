"""Last touches to a turn: the user's way of typing, and the region's spelling. Neither alters a value's letters."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from lifegen.render.finding import Phrases
from lifegen.render.marks import MARKED, PASTE_END, PASTE_START, capitalised
from lifegen.render.voices import Voice
from lifegen.world.stream import Stream

_PASTED = re.compile(f"{PASTE_START}(.*?)(?:{PASTE_END}|$)", re.DOTALL)
_WORD = re.compile(r"(?<![^ ])[A-Za-z']+(?![^ ])")
_LONG_WORD = 7  # A slip in a shorter one could make another word.


def typed(marked: str, voice: Voice, language: Mapping[str, Any], rng: Stream) -> str:
    """A user's turn as they would type it. What they pasted stays as it was."""
    habits = language["habits"][voice.name]
    parts = _PASTED.split(marked) if PASTE_START in marked else [marked]
    if rng.chance(habits["typos"]):
        parts[0] = _with_a_slip(parts[0], language["shortcuts"], rng)
    parts[::2] = [voice.apply(own, language) for own in parts[::2]]
    if habits["capital"] and not parts[0].startswith("http"):
        parts[0] = capitalised(parts[0])
    if rng.chance(habits["no_full_stop"]) and not parts[-1].endswith(".."):
        parts[-1] = parts[-1].removesuffix(".")
    return "".join(parts)


def _with_a_slip(marked: str, shortcuts: Mapping[str, str], rng: Stream) -> str:
    """One word of the first line, mistyped. Later lines may hold data, and a value or a name is never touched."""
    spans = [found.span() for found in MARKED.finditer(marked)]
    words = [
        found
        for found in _WORD.finditer(marked.partition("\n")[0])
        if found[0] in shortcuts or (len(found[0]) >= _LONG_WORD and found[0].isalpha() and found[0].islower())
        if not any(start <= found.start() < end for start, end in spans)
    ]
    if not words:
        return marked
    found = rng.pick(words)
    word = found[0]
    if word not in shortcuts:
        at = rng.between(2, len(word) - 3)
        word = (
            word[:at] + rng.pick((word[at + 1] + word[at], word[at + 1], word[at] * 2 + word[at + 1])) + word[at + 2 :]
        )
    return marked[: found.start()] + shortcuts.get(word, word) + marked[found.end() :]


class Spelling:
    """A region's way with some words."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._spellings, self._words = spellings, Phrases(spellings)
        self._pattern = re.compile(rf"(?i)\b(?:{'|'.join(map(re.escape, spellings))})\b")

    def of(self, marked: str) -> str:
        if not self._words.maybe_in(marked):
            return marked
        return _outside_marks(marked, lambda text: self._pattern.sub(self._local, text))

    def _local(self, found: re.Match[str]) -> str:
        word = self._spellings[found[0].lower()]
        return word.capitalize() if found[0][0].isupper() else word


def _outside_marks(marked: str, change: Callable[[str], str]) -> str:
    changed, end = [], 0
    for found in MARKED.finditer(marked):
        changed += [change(marked[end : found.start()]), found[0]]
        end = found.end()
    return "".join(changed) + change(marked[end:])
