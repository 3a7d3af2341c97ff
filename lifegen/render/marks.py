"""Carry mentions through Jinja, alternations and voices, and find their spans in the finished text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Private-use characters, which no template or value holds.
_OPEN, _TEXT, _CLOSE = "\ue000", "\ue001", "\ue002"
MAY_START_SENTENCE = "\ue003"
PASTE_START, PASTE_END = "\ue004", "\ue005"

MARKED = re.compile(f"{_OPEN}(\\d+){_TEXT}(.*?){_CLOSE}", re.DOTALL)
_OPENING = re.compile(f"{_OPEN}\\d+{_TEXT}")
_FIRST_LETTER = re.compile(f"^((?:{MAY_START_SENTENCE}|{_OPENING.pattern})*)(\\w)")
# It begins with the mark and then looks back, since `re` finds a first literal far faster than a choice.
_SENTENCE_START = re.compile(
    f"({MAY_START_SENTENCE}(?:(?<=^.)|(?<=[.!?] .)|(?<=\n.)){MAY_START_SENTENCE}*(?:{_OPENING.pattern})?)(\\w)"
)


class Mark(NamedTuple):
    subject: str
    attribute: str
    value: str
    role: str


class Marks:
    """The marks of one story."""

    def __init__(self) -> None:
        self._marks: list[Mark] = []

    def wrap(self, text: str, mark: Mark) -> str:
        self._marks.append(mark)
        return f"{_OPEN}{len(self._marks) - 1}{_TEXT}{text}{_CLOSE}"

    def within(self, marked: str) -> list[Mark]:
        return [self._marks[int(number)] for number, _ in MARKED.findall(marked)]

    def spans(self, marked: str) -> Iterator[tuple[int, int, Mark]]:
        """Where each mark stands in `plain(marked)`."""
        start = read = 0
        for found in MARKED.finditer(marked):
            start += len(plain(marked[read : found.start()]))
            read = found.start()
            yield start, start + len(plain(found[2])), self._marks[int(found[1])]


def plain(marked: str) -> str:
    if marked.isascii():
        return marked
    if _OPEN in marked:
        marked = _OPENING.sub("", marked)
    return marked.replace(_CLOSE, "").replace(MAY_START_SENTENCE, "")


def capitalised(marked: str) -> str:
    if marked[:1].isalpha():
        return marked[0].upper() + marked[1:]
    return _FIRST_LETTER.sub(_with_capital, marked)


def capitalise(marked: str) -> str:
    """Give a capital to each variable that starts a sentence."""
    if MAY_START_SENTENCE not in marked:
        return marked
    return _SENTENCE_START.sub(_with_capital, marked)


def _with_capital(found: re.Match[str]) -> str:
    return found[1] + found[2].upper()
