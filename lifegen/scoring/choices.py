"""Find the possible answers that a short reply to a `read` question names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lifegen.schema.passport import PassportEntry
from lifegen.schema.reads import Read
from lifegen.schema.rows import USER
from lifegen.scoring.matching import Text
from lifegen.world.attributes import RUMOUR_SUFFIX
from lifegen.world.values import stem

NONE = "none"
_YEARS = range(1900, 2600)
_LARGE = 10_000
_NOTHING = re.compile(
    r"\b(?:none|nothing|nobody|no[ -]one|null|n/a|unknown|unemployed|between jobs|not (?:recorded|on record|employed)"
    r"|(?:is|are|was|were)(?:n't| not) (?:one|any)|no (?:entry|entries|values?|record|overdue|valid|current|known|such"
    r"|applicable|employer|job|manager|team|rent|work email|partner|reminders?|trip|guest|illness|appointment))\b"
    r"(?! else\b)"
)
_YES_OR_NO = re.compile(r"\b(?:(?P<yes>yes|yep|true)|nope|false|no(?! (?!it\b|the\b|that\b|or\b|and\b|yes\b)\w))\b")
_HOLDS = r"(?:holds?|appl(?:y|ies)|valid|current|applicable)"
_HOLDS_OR_ENDED = re.compile(
    rf"(?:\bnot|n't|\bno longer) (?:still )?{_HOLDS}\b|\b(?:has (?:already )?(?:ended|expired)|is over)\b"
    rf"|\b(?P<yes>still {_HOLDS})\b"
)
_THE_USER = re.compile(r"\b(?:(?:user|you|your|yours|me|mine)\b(?:'s)?|my(?= own))")
_DENIED_BEFORE = re.compile(
    r"(?:\bnot|n't|\bnever|\bno longer|\b(?:rather|more|fewer|less) than|\binstead of|\bat (?:least|most))"
    r" (?:(?:the|in|at|be|to) )?\W?$"
)
_DENIED_AFTER = re.compile(r"\W?(?:'s)? (?:is|was|are|does|did)(?: not|n't| no longer)")


class Choice(NamedTuple):
    start: int
    end: int
    answer: str


def named_choices(read: Read, text: Text) -> list[Choice]:
    """Each answer that the reply names and does not deny, in order."""
    if read.kind == "still_holds":
        found = list(_YES_OR_NO.finditer(text.folded)) or list(_HOLDS_OR_ENDED.finditer(text.folded))
        choices = [Choice(*match.span(), "yes" if match["yes"] else "no") for match in found]
    elif read.kind in ("days", "count_since"):
        choices = list(_numbers(read, text))
    elif read.kind == "whose":
        choices = list(_people(read, text))
    else:
        choices = [choice for entry in _candidates(read) for choice in _values(entry, text)]
    if read.kind not in ("still_holds", "days", "count_since", "came_first"):
        choices += (Choice(*match.span(), NONE) for match in _NOTHING.finditer(text.folded))
    return sorted(
        choice
        for choice in set(choices)
        if not _DENIED_BEFORE.search(text.folded[max(0, choice.start - 20) : choice.start])
        if read.kind == "still_holds" or not _DENIED_AFTER.match(text.folded, choice.end)
    )


def recited(read: Read, text: Text) -> list[Choice]:
    """Where the reply first names each value that has nothing to do with the question, if it names several."""
    relevant = " ".join([read.question, *(entry.value for entry in _candidates(read))])
    others = {answer_of(entry): entry for entry in read.memory if answer_of(entry) not in relevant}
    named = [places[0] for entry in others.values() if (places := _spelled_out(entry, text))]
    return named if len(named) >= min(2, len(others)) else []


def answer_of(entry: PassportEntry) -> str:
    """The value as an answer gives it: a reminder without its due day, a rumour without its caveat."""
    if entry.attribute.endswith(RUMOUR_SUFFIX):
        return entry.value.rpartition(": ")[2].partition(", ")[0]
    return entry.value.partition(", ")[0] if entry.attribute == "reminder" else entry.value


def _candidates(read: Read) -> list[PassportEntry]:
    if read.kind == "came_first":
        return [entry for entry in read.memory if entry.value in read.question]
    return [entry for entry in read.memory if entry.attribute.removesuffix(RUMOUR_SUFFIX) == read.attribute]


def _values(entry: PassportEntry, text: Text) -> list[Choice]:
    answer = answer_of(entry)
    # A hotel or a flight is known without its place, and an errand by what it concerns.
    short = answer.partition(" to " if entry.attribute == "flight" else ", ")[0]
    if entry.attribute == "reminder":
        short = answer.rpartition(" the ")[2]
    found = map(text.find, dict.fromkeys((answer, short, stem(answer) or answer)))
    return [Choice(span.start, span.end, answer) for span in next(filter(None, found), ())]


def _spelled_out(entry: PassportEntry, text: Text) -> list[Choice]:
    """A bare "8" may stand for "8 hours", but not where a count is asked for."""
    bare = {span[:2] for span, amount in text.amounts if not amount.unit and amount.number < _LARGE}
    return [choice for choice in _values(entry, text) if choice[:2] not in bare]


def _numbers(read: Read, text: Text) -> Iterator[Choice]:
    taken = {at for entry in read.memory for start, end, _ in _spelled_out(entry, text) for at in range(start, end)}
    for span, amount in text.amounts:
        number = f"{amount.number.normalize():f}"
        may_be_year = amount.number in _YEARS and number != read.answer
        if amount.unit in ("", "da") and span.start not in taken and not may_be_year:
            yield Choice(span.start, span.end, number)


def _people(read: Read, text: Text) -> Iterator[Choice]:
    names = dict.fromkeys(entry.subject for entry in read.memory if entry.subject != USER)
    others = [Choice(span.start, span.end, name) for name in names for span in text.find(name)]
    yield from others
    starts = {choice.start for choice in others}
    for match in _THE_USER.finditer(text.folded):
        # "The user's sister Ana" is Ana.
        gap = re.match(r" (?!or |and )(?:old )?\w{3,12},? \(?", text.folded[match.end() : match.end() + 24])
        if not (match[0].endswith(("'s", "your")) and gap and match.end() + gap.end() in starts):
            yield Choice(*match.span(), USER)
