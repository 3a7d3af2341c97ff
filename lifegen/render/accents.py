"""Last touches to a turn: the user's way of typing, and the region's spelling. Neither alters a value's letters."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from lifegen.render.marks import MARKED, PASTE_END, PASTE_START
from lifegen.render.voices import Voice
from lifegen.world.stream import Stream

_PASTED = re.compile(f"{PASTE_START}(.*?)(?:{PASTE_END}|$)", re.DOTALL)
_WORD = re.compile(r"[A-Za-z']+")


def typed(marked: str, voice: Voice, language: Mapping[str, Any], rng: Stream) -> str:
    """A user's turn as they would type it. What they pasted stays as it was."""
    habits = language["habits"][voice.name]
    parts = _PASTED.split(marked)
    parts[::2] = [voice.apply(own, language) for own in parts[::2]]
    if rng.chance(habits["typos"]):
        typos = language["typos"]
        if slips := [word for word in _WORD.findall(MARKED.sub("", parts[0])) if word in typos]:
            word = rng.pick(slips)
            parts[0] = _outside_marks(parts[0], lambda text: re.sub(rf"\b{word}\b(?!')", typos[word], text, count=1))
    if rng.chance(habits["no_full_stop"]) and not parts[-1].endswith(".."):
        parts[-1] = parts[-1].removesuffix(".")
    return "".join(parts)


def spelt(marked: str, spellings: Mapping[str, str]) -> str:
    def local(found: re.Match[str]) -> str:
        word = spellings[found[0].lower()]
        return word.capitalize() if found[0][0].isupper() else word

    pattern = _any_of(tuple(spellings))
    return _outside_marks(marked, lambda text: pattern.sub(local, text))


@lru_cache(maxsize=8)
def _any_of(words: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"(?i)\b(?:{'|'.join(map(re.escape, words))})\b")


def _outside_marks(marked: str, change: Callable[[str], str]) -> str:
    changed, end = [], 0
    for found in MARKED.finditer(marked):
        changed += [change(marked[end : found.start()]), found[0]]
        end = found.end()
    return "".join(changed) + change(marked[end:])
