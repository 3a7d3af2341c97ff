"""Last touches to a turn: the user's way of typing, and the region's spelling. Neither alters a value's letters."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from lifegen.render.finding import Phrases
from lifegen.render.marks import MARKED, PASTE_END, PASTE_START, capitalised
from lifegen.render.voices import Voice
from lifegen.world.stream import Stream

_PASTED = re.compile(f"{PASTE_START}(.*?)(?:{PASTE_END}|$)", re.DOTALL)
_WORD = re.compile(r"[A-Za-z']+")


def typed(marked: str, voice: Voice, language: Mapping[str, Any], rng: Stream) -> str:
    """A user's turn as they would type it. What they pasted stays as it was."""
    habits = language["habits"][voice.name]
    parts = _PASTED.split(marked) if PASTE_START in marked else [marked]
    parts[::2] = [voice.apply(own, language) for own in parts[::2]]
    if habits["capital"] and not parts[0].startswith("http"):
        parts[0] = capitalised(parts[0])
    if rng.chance(habits["typos"]):
        typos = language["typos"]
        if slips := [word for word in _WORD.findall(MARKED.sub("", parts[0])) if word in typos]:
            word = rng.pick(slips)
            parts[0] = _outside_marks(parts[0], lambda text: re.sub(rf"\b{word}\b(?!')", typos[word], text, count=1))
    if rng.chance(habits["no_full_stop"]) and not parts[-1].endswith(".."):
        parts[-1] = parts[-1].removesuffix(".")
    return "".join(parts)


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
