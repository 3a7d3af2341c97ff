"""The days that an entry's text gives for its value: "check-in 26 January", "until 2027-03-13"."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from lifegen.scoring.matching import MONTH, NO_YEAR, Text

_MOST_DATES = 8
_GAP = r"(?:\W+(?:on|is|was|of|the|date|day|at|home|in))*\W*$"
_END = re.compile(
    r"(?:\b(?:until|till|til|to|through|thru|end(?:s|ed|ing)?|check(?:s|ing)?[ _-]?out"
    r"|out(?=\W*$)|return\w*|back|expir\w+"
    rf"|last(?: working)?|leav(?:es?|ing)|left|finish\w*|and)|[\u2013\u2014]|(?<!\w)-|\u2192){_GAP}"
)
_START = re.compile(
    r"\b(?:from|since|start\w*|beg[aiu]n\w*|effective|as of|check(?:s|ing)?[ _-]?in"
    r"|arriv\w+|outbound|land\w*|first|between)" + _GAP
)
_CHANGE = re.compile(
    r"\b(?:mov(?:e|ing)|relocat|switch|start|join|beg[aiu]n|bec[ao]m|chang|promot|adopt|got|came|arriv|went|goes|rose"
    r"|ris(?:e|ing)|increas|diagnos|took|takes|will|married|engaged|since)"
)
_SHIFT = (
    r"\b(?:reschedul|rearrang|rebook|moved|postpon|delay|push|shift|put (?:off|back)|defer|brought|changed|corrected"
    r"|slipp|bump)"
)
# The day of telling, and the day that a booking was moved from, are not the value's.
_ASIDE = re.compile(
    r"(?:\b(?:originally|previously|initially|was(?! on)|not|instead of|rather than|(?:old|original|previous|earlier"
    r"|former) (?:date|day|slot)|(?:booked|confirmed|made|told|said|noted|mentioned|announced|reported|received"
    r"|issued|granted|recorded|updated|set|created|added|logged|saved|asked|written)(?: on|(?=\W*$))|(?:days?|weeks?"
    rf"|later|earlier) (?:after|before|than))|{_SHIFT}[\w ]{{0,30}} from)(?:\W+(?:on|for|of|the|scheduled|booked"
    r"|planned|original))*\W*$"
)
_DUE = re.compile(rf"\b(?:by|due|before|deadline|no later than){_GAP}")
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_TO = r" ?(?:-|\u2013|\u2014|to|until|and) ?"
_DAY_FIRST = re.compile(rf"(?<![\d:/-])\b({_DAY})({_TO})({_DAY}) ({MONTH}(?:,? \d{{4}})?)", re.IGNORECASE)
_MONTH_FIRST = re.compile(rf"\b({MONTH}) ({_DAY})({_TO})({_DAY})\b(?! {MONTH}|:)(,? \d{{4}})?", re.IGNORECASE)


class Days(NamedTuple):
    first: date | None
    last: date | None
    named: tuple[date, ...]


def spell_out_ranges(text: str) -> str:
    """Turn "3-7 May" into "3 May to 7 May", so that both days can be read."""
    return _MONTH_FIRST.sub(r"\1 \2\5 to \1 \4\5", _DAY_FIRST.sub(r"\1 \4 to \3 \4", text))


def days_in(passage: str, anchor: date, *, is_stay: bool) -> Days:
    """Read each date by the words that lead up to it. A stay's dates are its own even with no such word."""
    text = Text(passage)
    first = last = None
    named: list[date] = []
    leads, position = "", 0
    for span, day in sorted(dict(reversed(text.dates)).items())[:_MOST_DATES]:
        # A value still parts the words round it: "moved to Leeds on" is not "to".
        lead, position = text.folded[position : span.start].replace("@", "x"), span.end
        leads += lead
        # A day with no year is the nearest such day.
        options = filter(None, map(day.as_date, (anchor.year, anchor.year + 1, anchor.year - 1)))
        found = min(options, key=lambda option: abs(option - anchor), default=None)
        if found is None or _ASIDE.search(lead[-60:]):
            continue
        if not is_stay and _DUE.search(lead[-60:]):
            return Days(first, last, (found,))
        named.append(found)
        if is_stay and first is None and re.search(_SHIFT, leads):
            first = found
        elif _END.search(lead[-60:]) and not (is_stay and first is None and re.search(r"\bleav|\bout\W*$", lead[-20:])):
            last = last or found
        elif first is None and (is_stay or _START.search(lead[-60:]) or _CHANGE.search(leads)):
            first = found
        elif is_stay and first is not None and found > first:
            last = last or found
    if is_stay and first is not None and last is None and len(set(named)) > 1:
        first, last = min(named), max(named)
    return Days(first, last, tuple(named))


def is_shifted_by_a_length(passage: str) -> bool:
    """Whether it says how far a booking moved, as in "put back two days", and so names only the old day."""
    length = re.search(r"\b(?:days?|weeks?|hours|fortnight)\b", passage)
    return bool(
        length and re.search(rf"{_SHIFT}|\bfrom\b", passage) and not re.search(rf"\bto \w*(?:\d|{MONTH}|day)", passage)
    )


def years_in(passage: str, *, over_by: date | None) -> tuple[date | None, date | None]:
    """The widest reading of "from 2001 to 2005" or "until March 2026". A value that has ended was `over_by` a day."""
    first = last = None
    if over_by and re.search(r"\b(?:years|decades?) ago|\bas a (?:child|kid|student|teenager)", passage):
        return None, over_by - timedelta(2 * 365)
    text = Text(passage)
    for span, start, end in (each for each in text.stretches() if each.first.year != NO_YEAR and not text.dates):
        lead = passage[: span.start].replace("@", "x")[-60:]
        if _END.search(lead) or (first and lead.endswith("-")) or (over_by and re.search(r"\b(?:in|of|the) $", lead)):
            last = end
        elif re.search(r"\b(?:from|since|between|during|in)\W+$|[(,] ?$", lead):
            first = first or start
    return first, None if over_by and last and last >= over_by else last
