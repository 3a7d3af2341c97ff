"""Draw each kind of `read` question, and answer it from the passport as it stands on the day of asking."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from itertools import combinations
from typing import TypeVar

from attrs import frozen

from lifegen.planning.plan import Plan
from lifegen.schema.passport import Edit, PassportEntry
from lifegen.schema.reads import ReadKind
from lifegen.schema.rows import USER
from lifegen.world.attributes import RUMOUR_SUFFIX
from lifegen.world.catalogue import OPTION_SUFFIX
from lifegen.world.stream import Stream

T = TypeVar("T")
Memory = tuple[PassportEntry, ...]
_DAY = timedelta(1)
_REMINDER = "reminder"


class NothingToAsk(Exception):
    """This draw found no fair question. Another may."""


@frozen
class Query:
    """A question before it has words. An answer of None stands for "none"."""

    today: date
    section: str
    answer: str | int | bool | None
    entry: PassportEntry | None = None
    other: PassportEntry | None = None
    day: date | None = None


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
        day_of = {item.item_id: item.at.date() for item in plan.items}
        # Each version of an entry, with the day on which it was written.
        self._edits = [(day_of[edit.item_id], edit.entry) for edit in edits if edit.op != "delete"]

        held: dict[str, PassportEntry] = {}
        by_day: dict[date, Memory] = {date.min: ()}
        for edit in edits:
            if edit.op == "delete":
                del held[edit.entry_id]
            else:
                held[edit.entry_id] = edit.entry
            by_day[day_of[edit.item_id]] = tuple(held.values())
        self._days, self._memories = list(by_day), list(by_day.values())
        self._facts = [(told, entry) for told, entry in self._edits if _is_fact(entry)]
        self._standing = [(told, entry) for told, entry in self._facts if entry.attribute not in self._passing]
        self._gaps = [(told, entry) for told, entry in self._facts if entry.valid_until and self._leaves_gap(entry)]
        entries = Counter((entry.subject, entry.attribute) for entry in self.memory(self._last))
        self._changed = {key for key, count in entries.items() if count > 1}
        self._pairs: list[Query] = []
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
        booked = [(told, entry) for told, entry in self._standing if entry.valid_until and told <= entry.valid_until]
        told, entry = self._pick(booked)
        today = self._between(told, entry.valid_until)
        later = [other for other in self._chain(entry, today) if other.valid_from and other.valid_from > today]
        return self._value(entry, today, today, holds=bool(later) and entry in self.memory(today))

    def _first_day(self) -> Query:
        told, entry = self._dated(lambda entry: entry.valid_from)
        return self._value_from(told, entry, entry.valid_from)

    def _last_day(self) -> Query:
        told, entry = self._dated(lambda entry: entry.valid_until)
        return self._value_from(told, entry, entry.valid_until)

    def _past_day(self) -> Query:
        told, entry = self._dated(lambda entry: entry.valid_from or entry.valid_until)
        first = entry.valid_from + _DAY if entry.valid_from else self._first
        day = self._between(first, (entry.valid_until or self._last) - _DAY)
        today = self._between(max(told, day + _DAY), self._last)
        return self._value(entry, today, day, holds=entry in self.memory(today))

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
        told, entry = self._dated(lambda entry: entry.valid_from)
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
        starts = [(told, entry, entry.valid_from) for told, entry in self._facts if entry.valid_from]
        ahead = [start for start in starts if start[0] < start[2]] if self._rng.chance(70) else []
        told, entry, first = self._pick(ahead or starts)
        today = self._between(told, first - _DAY) if ahead else self._between(max(told, first + _DAY), self._last)
        if entry not in self._nameable(today):
            raise NothingToAsk
        return Query(today, "days_until" if ahead else "days_since", abs((first - today).days), entry)

    def _overdue(self) -> Query:
        reminders = [(told, entry) for told, entry in self._edits if entry.attribute == _REMINDER]
        if not reminders:
            raise NothingToAsk
        told, entry = self._pick(reminders)
        due = self._pick([day for entry_id, (_, day) in self._tasks.items() if entry_id == entry.id])
        today = due + timedelta(self._rng.pick((-self._rng.between(1, 9), 0, 1, *range(2, 30, 5))))
        today = self._between(max(told, today), today)
        pending = [each.id for each in self.memory(today) if each.attribute == _REMINDER and each.holds_on(today)]
        late = [task for entry_id, (task, day) in self._tasks.items() if day < today and entry_id in pending]
        return Query(today, "overdue", ", ".join(late) or None)

    def nothing_overdue(self) -> Query:
        """The question of a life with no reminders, in which a past booking is the lure."""
        if any(entry.attribute == _REMINDER for _, entry in self._edits):
            raise NothingToAsk
        return Query(self._last, "overdue", None)

    def _still_holds(self) -> Query:
        states = [(told, e) for told, e in self._facts if e.attribute in self._passing and e.valid_until]
        told, entry = self._pick(states)
        first, last = max(told, entry.valid_from or told), entry.valid_until or told
        holds, at_the_edge = self._rng.chance(50), self._rng.chance(30)
        if first > last:
            raise NothingToAsk
        if holds:
            today = self._between(last if at_the_edge else first, last)
        else:
            today = self._between(last + _DAY, last + timedelta(1 if at_the_edge else 30))
        if entry not in self._nameable(today):
            raise NothingToAsk
        return Query(today, "still_holds", holds, entry)

    def _whose(self) -> Query:
        today = self._late_day()
        facts = [entry for entry in self.memory(today) if _is_fact(entry)]
        dated = [entry for entry in facts if _edges(entry, today)]
        # Most entries with dates are the user's, so other people's are asked about even if they have none.
        others = [entry for entry in facts if entry.subject != USER]
        dated_others = [entry for entry in others if entry in dated]
        entry = self._pick((dated_others or others) if others and self._rng.chance(35) else dated)
        if any(other.value == entry.value and other.subject != entry.subject for other in facts):
            raise NothingToAsk
        day = self._either_side(entry, today) if entry in dated else self._between(self._first, today)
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
        return self._pairs[self._pairs_dealt - 1]

    def _balanced_pairs(self, today: date) -> list[Query]:
        """As many pairs that were written in the order of their starts as pairs that were written against it."""
        starts = [(entry, entry.valid_from) for entry in self._nameable(today) if entry.valid_from]
        along: list[Query] = []
        against: list[Query] = []
        for (upper, first), (lower, second) in self._rng.shuffled(combinations(starts, 2)):
            if first != second:
                entry, other = self._rng.shuffled((upper, lower))
                pairs, earlier = (along, upper) if first < second else (against, lower)
                pairs.append(Query(today, "came_first", earlier.value, entry, other))
        return self._rng.shuffled(query for both in zip(along, against, strict=False) for query in both)

    def _two_starts(self) -> tuple[date, tuple[PassportEntry, date], tuple[PassportEntry, date]]:
        today = self._late_day()
        starts = [(entry, entry.valid_from) for entry in self._nameable(today) if entry.valid_from]
        one = self._pick(starts)
        # Near neighbours, so that the count stays small.
        others = sorted((each for each in starts if each[1] != one[1]), key=lambda each: abs(each[1] - one[1]))
        pair = self._rng.shuffled([one, self._pick(others[:3])])
        return today, pair[0], pair[1]

    def _value_from(self, told: date, entry: PassportEntry, day: date | None) -> Query:
        assert day is not None
        today = self._today_from(told, day)
        return self._value(entry, today, day, holds=entry in self.memory(today))

    def _value(self, entry: PassportEntry, today: date, day: date, *, holds: bool) -> Query:
        if not holds or [other for other in self._chain(entry, today) if other.holds_on(day)] != [entry]:
            raise NothingToAsk
        return Query(today, "value", entry.value, entry, day=day)

    def _dated(self, day_of: Callable[[PassportEntry], date | None]) -> tuple[date, PassportEntry]:
        """An entry that has this day, and as a rule one with a rival before or after it."""
        entries = [(told, entry) for told, entry in self._facts if day_of(entry)]
        return self._prefer(
            [pair for pair in entries if (pair[1].subject, pair[1].attribute) in self._changed], entries
        )

    def _prefer(self, better: Sequence[T], others: Sequence[T]) -> T:
        return self._pick(better if better and self._rng.chance(85) else others)

    def _leaves_gap(self, entry: PassportEntry) -> bool:
        after = (entry.valid_until or date.min) + _DAY
        return not any(other.holds_on(after) for other in self._chain(entry, self._last))

    def _chain(self, entry: PassportEntry, today: date) -> list[PassportEntry]:
        return [e for e in self.memory(today) if e.attribute == entry.attribute and e.subject == entry.subject]

    def _nameable(self, today: date) -> list[PassportEntry]:
        """The entries that their value alone singles out."""
        memory = self.memory(today)
        values = Counter(entry.value for entry in memory)
        return [entry for entry in memory if values[entry.value] == 1 and _is_fact(entry)]

    def _today_from(self, told: date, day: date) -> date:
        """`day` itself now and then, if it was known in time."""
        return self._between(max(told, day), day if told <= day and self._rng.chance(40) else self._last)

    def _late_day(self) -> date:
        return self._between(self._first + (self._last - self._first) // 2, self._last)

    def _between(self, first: date, last: date | None) -> date:
        span = (min(last or self._last, self._last) - first).days
        if span < 0:
            raise NothingToAsk
        return first + timedelta(self._rng.between(0, span))

    def _pick(self, options: Sequence[T]) -> T:
        if not options:
            raise NothingToAsk
        return self._rng.pick(options)


def _is_fact(entry: PassportEntry) -> bool:
    return entry.attribute != _REMINDER and not entry.attribute.endswith((RUMOUR_SUFFIX, OPTION_SUFFIX))


def _edges(entry: PassportEntry, today: date) -> list[tuple[date, date]]:
    """For each end of the entry that has passed, the day just inside it and the day just outside."""
    ends = ((entry.valid_from, -_DAY), (entry.valid_until, _DAY))
    return [(day, day + out) for day, out in ends if day and entry.holds_on(day) and max(day, day + out) <= today]
