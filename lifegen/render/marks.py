"""Carry mentions through Jinja, alternations and voices, and find their spans in the finished text."""

import re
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

    def located(self, marked: str) -> tuple[str, list[tuple[int, int, Mark]]]:
        """The plain text, and where each mark stands in it."""
        if _OPEN not in marked:
            return plain(marked), []
        parts, spans = MARKED.split(marked.replace(MAY_START_SENTENCE, "")), []
        text = plain(parts[0])
        for at in range(1, len(parts), 3):
            start = len(text)
            text += plain(parts[at + 1])
            spans.append((start, len(text), self._marks[int(parts[at])]))
            text += plain(parts[at + 2])
        return text, spans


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
