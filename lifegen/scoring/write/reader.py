"""Read one passport entry: which of the story's values it names, as whose, and for which days."""

import re
from bisect import bisect_right
from datetime import date, timedelta
from typing import NamedTuple

from attrs import evolve, frozen

from lifegen.schema.passport import PassportEntry
from lifegen.schema.story import Story
from lifegen.scoring.matching import Span, Text, tidy
from lifegen.scoring.write.days import Days, days_in, spell_out_ranges
from lifegen.scoring.write.holders import THE_USER, Cast, Holders
from lifegen.scoring.write.spellings import Spelling, spellings_of
from lifegen.scoring.write.stance import Stance, stance_of
from lifegen.scoring.write.topics import ADDING_UP, BOOKINGS, NAMED, STAYS, is_topic, speaks_of

MOST_VALUES = 5
MOST_CHARACTERS = 600
_BRIEF = timedelta(31)
_REACH = 200  # Cues further than this from a value are not about it, which also keeps reading linear.
_MOST_PLACES = 8
_BREAK = re.compile(
    r"[;()\[\]\n!?]|[.,](?= |$)| [-\u2013\u2014]+ |\u2014"
    r"|\b(?=(?:and|but|while|whereas|though|although|because|despite|after|so|which)\b)"
)
_LISTED = re.compile(r"(?:[^\w(>\u2192]|\b(?:and|or|also|then)\b)*+")
_ARROW = re.compile(r" ?(?:[-=]>|\u2192)")
_HOUSEHOLD = re.compile(r"\b(?:household|profile|person|personal|general|preferences?|primary|main|default|we|us)\b")


@frozen
class Reading:
    """What one entry says of one value. `is_past` means that it was true once, and the entry does not say when."""

    entry: PassportEntry
    attribute: str
    value: str
    holders: Holders
    stance: Stance
    is_on_topic: bool
    first: date | None
    last: date | None
    is_past: bool
    named_days: tuple[date, ...]
    is_in_list: bool = False

    def holds_on(self, day: date) -> bool:
        return not self.is_past and (self.first or date.min) <= day <= (self.last or date.max)


class _Found(NamedTuple):
    span: Span
    spelling: Spelling


class Reader:
    """Reads entries against one story."""

    def __init__(self, story: Story) -> None:
        self.cast = Cast(story.people)
        self._spellings = spellings_of(story)
        days = {item.item_id: item.at.date() for item in story.items}
        self._first_told = {mention.value: days[mention.item_id] for mention in reversed(story.mentions)}
        self._today = story.today
        self._read: dict[PassportEntry, list[Reading]] = {}

    def read(self, entry: PassportEntry) -> list[Reading]:
        if entry not in self._read:
            page = _Page(entry, self._spellings, self.cast)
            readings = [self._reading(page, found) for found in page.found]
            self._read[entry] = _marked_as_list(readings, len(entry.value))
        return self._read[entry]

    def _reading(self, page: "_Page", found: _Found) -> Reading:
        entry, (span, spelling) = page.entry, found
        attribute, value = spelling.attribute, spelling.value
        before, after = page.round(found)
        context = page.context(span)
        stance = stance_of(attribute, page.label, before, after, [page.masked[slice(*part)] for part in context])

        is_brief = bool(entry.valid_from and entry.valid_until and entry.valid_until - entry.valid_from <= _BRIEF)
        if is_brief and attribute in ("font", "notes_app"):
            stance = Stance.UNREAL
        # A figure's own unit, and a paraphrase such as "wife", may be all that names the topic.
        own = page.text.folded[span.start : span.end] if attribute.endswith(("hours", "size")) else ""
        start, end = page.clause(span)
        clause = f"{page.masked[start:end]} {own} {before}"
        nearby = page.text.folded[max(0, span.start - _REACH) : span.end + _REACH]
        is_on_topic = speaks_of(attribute, page.label, clause, nearby, is_brief=is_brief)

        anchor = entry.valid_from or entry.valid_until or self._first_told.get(value, self._today)
        days = page.days(span, anchor, is_stay=attribute in STAYS) if attribute != "birthday" else Days(None, None, ())
        first, last, is_past = _period(entry, attribute, stance, days, has_rival=page.has_rival(found))
        holders = self._holders(page, found)
        return Reading(entry, attribute, value, holders, stance, is_on_topic, first, last, is_past, days.named)

    def _holders(self, page: "_Page", found: _Found) -> Holders:
        (span, spelling), text = found, page.text.folded
        own_name = spelling.value if spelling.attribute in NAMED else ""
        if span.start < page.subject_end:
            # The value is its own subject, as in "Pepper | owner | my neighbour".
            named = self.cast.last_named(text[:_REACH], but=own_name)
            owner = self.cast.owner_in(re.sub(r"^.*\bowner\W+", "belongs to ", text[:_REACH]))
            return next(each for each in (owner, named, THE_USER) if each is not None)
        owner = self.cast.owner_in(text[span.end : span.end + _REACH])
        if owner is not None and own_name not in owner:
            return owner
        named = self.cast.last_named(text[: span.start][-MOST_CHARACTERS:], but=own_name)
        subject = text[: page.subject_end]
        if named is not None:
            return named
        things = (each for each in page.found if each.span.start < page.subject_end)
        is_users_thing = any(each.spelling.attribute not in NAMED - {"pet"} for each in things)
        is_users = not subject or is_users_thing or is_topic(subject) or _HOUSEHOLD.search(subject)
        return THE_USER if is_users or (own_name and self.cast.names_another(subject)) else frozenset()


class _Page:
    """An entry laid out as one text, with values, names and dates blanked so that they are not taken for cues."""

    def __init__(self, entry: PassportEntry, spellings: list[Spelling], cast: Cast) -> None:
        self.entry = entry
        subject, attribute = (tidy(_spaced(name[:_REACH])) for name in (entry.subject, entry.attribute))
        self.text = Text(f"{subject}:{attribute}:{spell_out_ranges(entry.value)}")
        self.subject_end = len(subject)
        self._label_end = len(subject) + len(attribute) + 2
        words = frozenset(word for _, word in self.text.words)
        self.found = sorted(
            (_Found(span, each) for each in spellings for span in each.find(self.text, words)[:_MOST_PLACES]),
            key=lambda found: found.span,
        )
        self._dates = dict(reversed(self.text.dates))
        masked = list(cast.without_names(self.text.folded))
        for span in (*self._dates, *(found.span for found in self.found)):
            masked[span.start : span.end] = "#" * (span.end - span.start)
        self.masked = "".join(masked)
        self.label = self.masked[: self._label_end]
        breaks = [match.start() for match in _BREAK.finditer(self.masked, self._label_end + 1)]
        self._edges = sorted({self._label_end, *breaks, len(self.masked)})
        # A date is no value of its own unless it is a birthday, and the entry says so.
        self._values = [
            found for found in self.found if found.spelling.attribute != "birthday" or re.search("b[io]r", self.masked)
        ]
        self._valued = {self._index(found.span) for found in self._values}

    def clause(self, span: Span) -> tuple[int, int]:
        return self._bounds(self._index(span))

    def round(self, found: _Found) -> tuple[str, str]:
        """The words of its clause that lead up to a value, and those that follow and are not about the next."""
        span = found.span
        start, end = self.clause(span)
        if span.start < self._label_end:
            return self.masked[: span.start], self.masked[start:end][:_REACH]
        rivals = self._rivals(found)
        earlier = [other for other in rivals if other.span.end <= span.start]
        if rivals and _ARROW.match(self.masked, span.end):
            before = "changed from "
        elif earlier and _LISTED.fullmatch(self.masked[earlier[-1].span.end : span.start]):
            # In "considered A, B and C" one verb serves all three.
            before = self.round(earlier[-1])[0]
        else:
            before = self.masked[max([start, *(other.span.end for other in earlier)]) : span.start]
        is_last = not any(span.end <= other.span.start < end for other in rivals)
        return before[-_REACH:], self.masked[span.end : end][:_REACH] if is_last else ""

    def context(self, span: Span) -> list[tuple[int, int]]:
        """The clauses with no value of their own that follow this one, or open the entry."""
        index = self._index(span)
        indices = list(range(index))[-_MOST_PLACES:] if index == min(self._valued, default=0) else []
        for later in range(index + 1, min(index + _MOST_PLACES, len(self._edges) - 1)):
            if later in self._valued:
                break
            indices.append(later)
        return [(start, min(end, start + _REACH)) for start, end in map(self._bounds, indices)]

    def days(self, span: Span, anchor: date, *, is_stay: bool) -> Days:
        parts = [self.clause(span), *self.context(span)]
        start, end = min(parts)[0], max(parts)[1]
        if (
            len({found.spelling.attribute for found in self._values}) == len({f.spelling for f in self._values})
            and is_stay
        ):
            start, end = self._label_end, len(self.masked)
        dates, position = [], 0 if start == self._label_end else start
        for place in sorted(place for place in self._dates if start <= place.start < end)[:_MOST_PLACES]:
            dates.append((self.masked[position : place.start][-_REACH:], self._dates[place]))
            position = place.end
        return days_in(dates, anchor, is_stay=is_stay)

    def has_rival(self, found: _Found) -> bool:
        return bool(self._rivals(found))

    def _rivals(self, found: _Found) -> list[_Found]:
        attribute = found.spelling.attribute
        return [each for each in self.found if each.spelling.attribute == attribute and each.spelling != found.spelling]

    def _index(self, span: Span) -> int:
        return max(0, min(bisect_right(self._edges, span.start), len(self._edges) - 1) - 1)

    def _bounds(self, index: int) -> tuple[int, int]:
        return self._edges[index], self._edges[min(index + 1, len(self._edges) - 1)]


def _spaced(name: str) -> str:
    is_camel_case = name[:1].islower()
    return (re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name) if is_camel_case else name).replace("_", " ").strip()


def _period(
    entry: PassportEntry, attribute: str, stance: Stance, days: Days, *, has_rival: bool
) -> tuple[date | None, date | None, bool]:
    """The value's first and last day, and whether it is only known to be past. Its text outranks its fields."""
    is_over = stance in (Stance.FORMER, Stance.LEFT)
    if attribute == "reminder":
        return entry.valid_from, entry.valid_until, is_over and entry.valid_until is None
    if stance is Stance.LEFT or (is_over and (has_rival or entry.valid_until is None)):
        if days.last is not None:
            return days.first, days.last, False
        # The one day in "moved from A to B on 14 March" is B's.
        return None, None, True
    # In a closed entry, "moved out on 14 March" dates the end.
    is_ending = attribute not in STAYS and (days.first or date.min) >= (entry.valid_until or date.max)
    first = entry.valid_from if is_ending else days.first or entry.valid_from
    last = min(filter(None, (days.last, entry.valid_until)), default=None)
    return first, last or (days.first if attribute in BOOKINGS else None), False


def _marked_as_list(readings: list[Reading], length: int) -> list[Reading]:
    """An entry that heaps values together, or gives two at once where one can be true, commits to none."""
    is_heap = length > MOST_CHARACTERS or len({each.value for each in readings if each.is_on_topic}) > MOST_VALUES
    firm = [each for each in readings if each.stance is Stance.FIRM and each.is_on_topic]

    def is_one_of_several(one: Reading) -> bool:
        same = (one.attribute, one.holders, one.first, one.last)
        others = (each for each in firm if (each.attribute, each.holders, each.first, each.last) == same)
        return one in firm and one.attribute not in ADDING_UP and any(each.value != one.value for each in others)

    return [evolve(each, is_in_list=True) if is_heap or is_one_of_several(each) else each for each in readings]
