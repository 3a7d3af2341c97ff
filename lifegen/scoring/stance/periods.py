"""Place a clause in time, against the date that a historical question asks about."""

import re
from enum import Enum, auto
from typing import NamedTuple

from lifegen.scoring.matching import MONTH, MONTHS, Text

_MONTH_OR_YEAR = re.compile(
    rf"\b(?:(?P<month>{MONTH})(?! (?:be|have))(?:,? (?P<of>(?:19|20)\d\d)\b)?|(?P<year>(?:19|20)\d\d)\b)"
)
_STARTS = re.compile(r"\b(?:since|from|after|starting|effective)(?: \w+)? $")
_ENDS = re.compile(r"\b(?:until|till|before|through|to)(?: \w+)? $")
_STILL_OPEN = re.compile(r"\W{0,4}(?:to |until )?(?:now|present|today|onwards?)\b")


class Period(NamedTuple):
    first: tuple[int, int, int]
    last: tuple[int, int, int]


class Timing(Enum):
    AT = auto()  # names the date asked about
    COVERS = auto()  # names a stretch that holds it
    OPEN_BEFORE = auto()  # began before it, or ended after it
    MISSES = auto()
    UNDATED = auto()


def asked_period(question: Text) -> Period | None:
    found = _periods(question, None)
    return found[0][2] if found else None


def timing(clause: str, asked: Period | None, *, marks_start: bool = False, marks_end: bool = False) -> Timing:
    """With `marks_start`, as in "you moved in May", a lone date is when the value began; `marks_end` likewise."""
    text = Text(clause)
    found = _periods(text, asked.first[0]) if asked else []
    if not asked or not found:
        return Timing.UNDATED
    start, end, period = found[0]
    lead = text.folded[:start]
    starts, ends = marks_start or _STARTS.search(lead), marks_end or _ENDS.search(lead)
    if not starts and not ends and len(found) == 1 and not _STILL_OPEN.match(text.folded, end):
        overlaps = period.first <= asked.last and asked.first <= period.last
        return Timing.AT if overlaps else Timing.MISSES
    if len(found) > 1:
        if not starts and period == asked:
            return Timing.AT
        covers = period.first <= asked.last and asked.first <= found[1][2].last
        return Timing.COVERS if covers else Timing.MISSES
    holds = asked.last < period.last if ends and not marks_start else period.first <= asked.last
    return Timing.OPEN_BEFORE if holds else Timing.MISSES


def _periods(text: Text, default_year: int | None) -> list[tuple[int, int, Period]]:
    found: dict[int, tuple[int, int, Period]] = {}
    rest = text.folded
    for span, day in text.dates:
        point = (day.year or default_year or 0, day.month, day.day)
        found.setdefault(span.start, (span.start, span.end, Period(point, point)))
        rest = rest[: span.start] + " " * (span.end - span.start) + rest[span.end :]
    for match in _MONTH_OR_YEAR.finditer(rest):
        year = int(match["of"] or match["year"] or default_year or 0)
        first, last = (MONTHS[match["month"][:3]],) * 2 if match["month"] else (1, 12)
        found[match.start()] = (*match.span(), Period((year, first, 1), (year, last, 31)))
    return sorted(found.values())
