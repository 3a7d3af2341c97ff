"""Draw each kind of `read` question, and answer it from the passport as it stands on the day of asking."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from itertools import combinations
from typing import TypeVar

from attrs import define

from lifegen.planning.plan import Plan
from lifegen.schema.passport import Edit, PassportEntry
from lifegen.schema.reads import ReadKind
from lifegen.schema.rows import USER
from lifegen.world.attributes import RUMOUR_SUFFIX
from lifegen.world.catalogue import OPTION_SUFFIX
from lifegen.world.stream import Stream

T = TypeVar("T")
Memory = tuple[PassportEntry, ...]
Version = tuple[date, PassportEntry]
"""An entry as it stood for a time, with the day on which that was written."""
_DAY = timedelta(1)
_REMINDER = "reminder"


class NothingToAsk(Exception):
    """This draw found no fair question. Another may."""


@define
class Query:
    """A question before it has words. An answer of None stands for "none"."""

    today: date
    section: str
    answer: str | int | bool | None
    entry: PassportEntry | None = None
    other: PassportEntry | None = None
    day: date | None = None


_Pair = tuple[date, str, PassportEntry, PassportEntry]
"""A day to ask on, the value that came first, and the two entries in the order asked."""


def _history(plan: Plan, edits: Sequence[Edit]) -> tuple[list[date], list[Memory], list[Version]]:
    """The days on which the passport changes, the passport after each, and every version of its entries."""
    day_of = {item.item_id: item.at.date() for item in plan.items}
    held: dict[str, PassportEntry] = {}
    days, memories, versions = [date.min], [], []
    for edit in edits:
        if (day := day_of[edit.item_id]) != days[-1]:
            memories.append(tuple(held.values()))
            days.append(day)
        if edit.op == "delete":
            del held[edit.entry_id]
        else:
            held[edit.entry_id] = entry = edit.entry
            versions.append((day, entry))
    return days, [*memories, tuple(held.values())], versions


class Queries:
    def __init__(self, plan: Plan, edits: Sequence[Edit], rng: Stream) -> None:
        self._rng = rng
        self._last = plan.today
        self._first = plan.chapters[0].first
        self._passing = {entry.told.attribute.name for entry in plan.entries if entry.told.attribute.passing}
        # By entry id, since a template words an entry's value. Each reminder is added once, in the order told.
        added = [edit.entry_id for edit in edits if edit.op == "add" and edit.attribute == _REMINDER]
        tasks = [entry.told for entry in plan.entries if entry.told.attribute.name == _REMINDER]
        self._tasks = {
            entry_id: (told.value, told.due) for entry_id, told in zip(added, tasks, strict=False) if told.due
        }
        self._days, self._memories, versions = _history(plan, edits)
        self._factual = set(filter(_is_fact, {edit.attribute for edit in edits}))
        self._reminders = [version for version in versions if version[1].attribute == _REMINDER]
        facts = [version for version in versions if version[1].attribute in self._factual]
        self._begun = [version for version in facts if version[1].valid_from]
        self._ended = [version for version in facts if version[1].valid_until]
        self._dated = [version for version in facts if version[1].valid_from or version[1].valid_until]
        self._chains: dict[tuple[str, str], list[PassportEntry]] = {}  # of the last day
        for entry in self.memory(self._last):
            self._chains.setdefault((entry.subject, entry.attribute), []).append(entry)
        self._gaps = [version for version in self._ended if self._leaves_gap(version[1])]
        self._pairs: list[_Pair] = []
        self._pairs_dealt = 0

    @property
    def kinds(self) -> Mapping[ReadKind, Callable[[], Query]]:
        return {
            "booked_change": self._booked_change,
            "first_day": self._first_day,
            "last_day": self._last_day,
            "past_day": self._past_day,
            "gap": self._gap,
            "count_since": self._count_since,
            "days": self._days_apart,
            "overdue": self._overdue,
            "still_holds": self._still_holds,
            "whose": self._whose,
            "came_first": self._came_first,
        }

    def memory(self, today: date) -> Memory:
        """The correct passport after every item up to the end of `today`."""
        return self._memories[bisect_right(self._days, today) - 1]

    def _booked_change(self) -> Query:
        standing = [version for version in self._ended if version[1].attribute not in self._passing]
        told, entry = self._pick([(told, e) for told, e in standing if e.valid_until and told <= e.valid_until])
        today = self._between(told, entry.valid_until)
        if not any(other.valid_from and other.valid_from > today for other in self._chain(entry, today)):
            raise NothingToAsk
        return self._value(entry, today, today)

    def _first_day(self) -> Query:
        told, entry = self._with_a_rival(self._begun)
        return self._value_from(told, entry, entry.valid_from)

    def _last_day(self) -> Query:
        told, entry = self._with_a_rival(self._ended)
        return self._value_from(told, entry, entry.valid_until)

    def _past_day(self) -> Query:
        told, entry = self._with_a_rival(self._dated)
        first = entry.valid_from + _DAY if entry.valid_from else self._first
        day = self._between(first, (entry.valid_until or self._last) - _DAY)
        return self._value(entry, self._between(max(told, day + _DAY), self._last), day)

    def _gap(self) -> Query:
        told, entry = self._prefer([pair for pair in self._gaps if pair[1].attribute not in self._passing], self._gaps)
        assert entry.valid_until is not None
        day = entry.valid_until + timedelta(1 if self._rng.chance(25) else self._rng.between(2, 25))
        today = self._today_from(told, day)
        chain = self._chain(entry, today)
        if entry not in chain or any(other.holds_on(day) for other in chain):
            raise NothingToAsk
        return Query(today, "value", None, entry, day=day)

    def _count_since(self) -> Query:
        told, entry = self._with_a_rival(self._begun)
        assert entry.valid_from is not None
        # The window opens near a change, and as often before it as after.
        day = entry.valid_from + timedelta(self._rng.pick((-1, 0, *(self._rng.between(-40, 40) for _ in range(3)))))
        today = self._between(max(told, day + _DAY), self._last)
        chain = self._chain(entry, today)
        values = {e.value for e in chain if (e.valid_from or day) <= today and day <= (e.valid_until or today)}
        if len(chain) < 2 or not values:
            raise NothingToAsk
        return Query(today, "count_since", len(values), entry, day=day)

    def _days_apart(self) -> Query:
        if self._rng.chance(50):
            today, (entry, first), (other, second) = self._two_starts()
            return Query(today, "days_between", abs((first - second).days), entry, other)
        starts = [(told, entry, entry.valid_from) for told, entry in self._begun if entry.valid_from]
        ahead = [start for start in starts if start[0] < start[2]] if self._rng.chance(70) else []
        told, entry, first = self._pick(ahead or starts)
        today = self._between(told, first - _DAY) if ahead else self._between(max(told, first + _DAY), self._last)
        self._require_nameable(entry, today)
        return Query(today, "days_until" if ahead else "days_since", abs((first - today).days), entry)

    def _overdue(self) -> Query:
        told, entry = self._pick(self._reminders)
        due = self._pick([day for entry_id, (_, day) in self._tasks.items() if entry_id == entry.id])
        today = due + timedelta(self._rng.pick((-self._rng.between(1, 9), 0, 1, *range(2, 30, 5))))
        today = self._between(max(told, today), today)
        pending = [each.id for each in self.memory(today) if each.attribute == _REMINDER and each.holds_on(today)]
        late = [task for entry_id, (task, day) in self._tasks.items() if day < today and entry_id in pending]
        return Query(today, "overdue", ", ".join(late) or None)

    def nothing_overdue(self) -> Query:
        """The question of a life with no reminders, in which a past booking is the lure."""
        if self._reminders:
            raise NothingToAsk
        return Query(self._last, "overdue", None)

    def _still_holds(self) -> Query:
        told, entry = self._pick([version for version in self._ended if version[1].attribute in self._passing])
        first, last = max(told, entry.valid_from or told), entry.valid_until or told
        holds, at_the_edge = self._rng.chance(50), self._rng.chance(30)
        if first > last:
            raise NothingToAsk
        if holds:
            today = self._between(last if at_the_edge else first, last)
        else:
            today = self._between(last + _DAY, last + timedelta(1 if at_the_edge else 30))
        self._require_nameable(entry, today)
        return Query(today, "still_holds", holds, entry)

    def _whose(self) -> Query:
        today = self._late_day()
        facts = [entry for entry in self.memory(today) if entry.attribute in self._factual]
        # Most entries with dates are the user's, so other people's are asked about even if they have none.
        others = [entry for entry in facts if entry.subject != USER]
        if others and self._rng.chance(35):
            entry = self._pick(_with_edges(others, today) or others)
        else:
            entry = self._pick(_with_edges(facts, today))
        if {other.subject for other in facts if other.value == entry.value} != {entry.subject}:
            raise NothingToAsk
        day = self._either_side(entry, today) if _edges(entry, today) else self._between(self._first, today)
        held = any(other.value == entry.value and other.holds_on(day) for other in self._chain(entry, today))
        return Query(today, "whose", entry.subject if held else None, entry, day=day)

    def _either_side(self, entry: PassportEntry, today: date) -> date:
        """A day near one end of the entry, as often outside it as inside."""
        inside, outside = self._pick(_edges(entry, today))
        length = ((entry.valid_until or date.max) - (entry.valid_from or date.min)).days
        reach = (outside - inside) * self._rng.between(0, min(20, length, (today - max(inside, outside)).days))
        return outside + reach if self._rng.chance(50) else inside - reach

    def _came_first(self) -> Query:
        # Dealt from one deck, since redrawing a repeated pair would favour the commoner order.
        self._pairs = self._pairs or self._balanced_pairs(self._late_day())
        if self._pairs_dealt == len(self._pairs):
            raise NothingToAsk
        self._pairs_dealt += 1
        today, earlier, entry, other = self._pairs[self._pairs_dealt - 1]
        return Query(today, "came_first", earlier, entry, other)

    def _balanced_pairs(self, today: date) -> list[_Pair]:
        """As many pairs that were written in the order of their starts as pairs that were written against it."""
        along: list[_Pair] = []
        against: list[_Pair] = []
        for (upper, first), (lower, second) in self._rng.shuffled(combinations(self._starts(today), 2)):
            if first != second:
                entry, other = self._rng.shuffled((upper, lower))
                pairs, earlier = (along, upper) if first < second else (against, lower)
                pairs.append((today, earlier.value, entry, other))
        return self._rng.shuffled([pair for both in zip(along, against, strict=False) for pair in both])

    def _two_starts(self) -> tuple[date, tuple[PassportEntry, date], tuple[PassportEntry, date]]:
        today = self._late_day()
        starts = self._starts(today)
        one = self._pick(starts)
        # Near neighbours, so that the count stays small.
        others = sorted((each for each in starts if each[1] != one[1]), key=lambda each: abs(each[1] - one[1]))
        pair = self._rng.shuffled([one, self._pick(others[:3])])
        return today, pair[0], pair[1]

    def _value_from(self, told: date, entry: PassportEntry, day: date | None) -> Query:
        assert day is not None
        return self._value(entry, self._today_from(told, day), day)

    def _value(self, entry: PassportEntry, today: date, day: date) -> Query:
        if [other for other in self._chain(entry, today) if other.holds_on(day)] != [entry]:
            raise NothingToAsk
        return Query(today, "value", entry.value, entry, day=day)

    def _with_a_rival(self, versions: Sequence[Version]) -> Version:
        """One of them, and as a rule one with a rival before or after it."""
        rivalled = [each for each in versions if len(self._chains.get((each[1].subject, each[1].attribute), ())) > 1]
        return self._prefer(rivalled, versions)

    def _prefer(self, better: Sequence[T], others: Sequence[T]) -> T:
        return self._pick(better if better and self._rng.chance(85) else others)

    def _leaves_gap(self, entry: PassportEntry) -> bool:
        after = (entry.valid_until or date.min) + _DAY
        return not any(other.holds_on(after) for other in self._chains.get((entry.subject, entry.attribute), ()))

    def _chain(self, entry: PassportEntry, today: date) -> list[PassportEntry]:
        return [e for e in self.memory(today) if e.attribute == entry.attribute and e.subject == entry.subject]

    def _starts(self, today: date) -> list[tuple[PassportEntry, date]]:
        """The facts that have a first day, and that their value alone singles out."""
        memory = self.memory(today)
        values = Counter([entry.value for entry in memory])
        return [
            (e, e.valid_from) for e in memory if e.valid_from and values[e.value] == 1 and e.attribute in self._factual
        ]

    def _require_nameable(self, entry: PassportEntry, today: date) -> None:
        if [other for other in self.memory(today) if other.value == entry.value] != [entry]:
            raise NothingToAsk

    def _today_from(self, told: date, day: date) -> date:
        """`day` itself now and then, if it was known in time."""
        return self._between(max(told, day), day if told <= day and self._rng.chance(40) else self._last)

    def _late_day(self) -> date:
        return self._between(self._first + (self._last - self._first) // 2, self._last)

    def _between(self, first: date, last: date | None) -> date:
        span = (min(last or self._last, self._last) - first).days
        if span < 0:
            raise NothingToAsk
        return first + _DAY * self._rng.between(0, span)

    def _pick(self, options: Sequence[T]) -> T:
        if not options:
            raise NothingToAsk
        return self._rng.pick(options)


def _is_fact(attribute: str) -> bool:
    return attribute != _REMINDER and not attribute.endswith((RUMOUR_SUFFIX, OPTION_SUFFIX))


def _with_edges(entries: Sequence[PassportEntry], today: date) -> list[PassportEntry]:
    return [entry for entry in entries if (entry.valid_from or entry.valid_until) and _edges(entry, today)]


def _edges(entry: PassportEntry, today: date) -> list[tuple[date, date]]:
    """For each end of the entry that has passed, the day just inside it and the day just outside."""
    first, last, edges = entry.valid_from, entry.valid_until, []
    if first and first <= today and entry.holds_on(first):
        edges.append((first, first - _DAY))
    if last and last < today and entry.holds_on(last):
        edges.append((last, last + _DAY))
    return edges
