"""The operations that a question is built of. docs/format.md lists them.

A field that holds a step is an argument, and any other is a parameter. A query is a tree: no step is the argument of
two. A step either finds what every fair reader would, or raises `Unanswerable`.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, ClassVar, Literal

from attrs import define

from lifegen.keys.grounds import NO_GROUNDS, Grounds, grounds_in
from lifegen.keys.knowledge import Knowledge, Unanswerable
from lifegen.planning.roles import RULES, Role
from lifegen.schema.rows import USER
from lifegen.schema.timeline import Record
from lifegen.world.regions import amount

# A last day at one job is seldom the eve of the first at the next, so a past day must be clear of every change.
_MARGIN = timedelta(3)
_STILL_OVERDUE = timedelta(5)  # After that, an errand may have been done with no word.

Unit = Literal["days", "weeks"]


@define
class Span:
    length: int
    unit: Unit


Result = str | int | date | Span | frozenset[str] | dict[str, str]
Rival = tuple[Result, str]
"""What a careless reader might find in a step's place, and the kind of that trap."""
Get = Callable[[Any], Any]
"""Gives the result of an argument, and a parameter as it is."""


@define
class Finding:
    result: Result
    grounds: Grounds = NO_GROUNDS


class Step:
    """It has no slots, so that `vars` gives its fields."""

    op: ClassVar[str]

    def find(self, known: Knowledge, get: Get) -> Finding:
        raise NotImplementedError

    def rivals(self, known: Knowledge, get: Get, found: Finding) -> Iterator[Rival]:
        return iter(())


def _only(records: Sequence[Record]) -> Record:
    if len(records) != 1:
        raise Unanswerable
    return records[0]


def _exact(earliest: date | None, latest: date | None) -> date:
    if earliest is None or earliest != latest:
        raise Unanswerable
    return earliest


def _holding(known: Knowledge, records: Sequence[Record], day: date) -> int:
    """Which of the records holds on the day."""
    sure = [number for number, each in enumerate(records) if each.surely_holds(day)]
    if not sure or (len(sure) > 1 and known.careful):
        raise Unanswerable
    if known.careful and day != known.today:
        record = records[sure[0]]
        for edge in (record.opened.earliest and record.opened.latest, record.closed and record.closed.earliest):
            if edge and abs(edge - day) < _MARGIN:
                raise Unanswerable
    return sure[-1]


def _since(known: Knowledge, subject: str, attribute: str, day: date) -> list[Record]:
    """The fact of `day` and each that replaced it, if nothing between is untold and no change lies ahead."""
    records = known.records(subject, attribute)
    if not records[-1].surely_holds(known.today):
        raise Unanswerable
    run = records[_holding(known, records, day) :]
    for record in run:
        if record.closed and known.careful and known.entry(record).ending != "change":
            raise Unanswerable
    return run


def _days_told(known: Knowledge, record: Record) -> Iterator[Rival]:
    """The days that a reader may take for one of a fact's own: those that were put right, and that of the telling."""
    entry = known.entry(record)
    wrong = entry.corrects
    while wrong is not None:
        yield wrong.valid_from, "stale" if entry.told.attribute.booked else "mistyped"
        wrong = wrong.corrects
    yield entry.telling.place.day, "decoy"


@define(eq=False, slots=False)
class Value(Step):
    """The value on a day, or on every day `until` another. `among` singles out some of a many-valued attribute's."""

    op = "value"
    subject: "str | Holder"
    attribute: str
    on: date | Step | None = None  # Today, if none is given.
    until: date | None = None
    among: frozenset[str] = frozenset()

    def find(self, known: Knowledge, get: Get) -> Finding:
        day = get(self.on) if self.on else known.today
        if (self.until or day) > known.today:
            raise Unanswerable
        records = known.records(get(self.subject), self.attribute)
        if self.among:
            records = [each for each in records if each.last.value in self.among]
        # Of a fact with one value, the day does not matter, and so the step that finds it would be idle.
        if known.careful and isinstance(self.on, Step) and len({each.last.value for each in records}) < 2:
            raise Unanswerable
        if self.until is None:
            record = records[_holding(known, records, day)]
        else:
            record = _only([each for each in records if each.surely_holds(day) and each.surely_holds(self.until)])
        return Finding(record.last.value, known.course(record))

    def rivals(self, known: Knowledge, get: Get, found: Finding) -> Iterator[Rival]:
        traps = known.traps(get(self.subject), self.attribute, str(found.result), get(self.on) or known.today)
        yield from [trap for trap in traps.items() if trap[1] == "stale"]
        yield from [trap for trap in traps.items() if trap[1] != "stale"]
        for telling in found.grounds.tellings:
            if telling.claims["value"].value == found.result:
                yield from [(value, "decoy") for value in telling.miscounts]


@define(eq=False, slots=False)
class Holder(Step):
    """The one person, the user aside, who has a value today."""

    op = "holder"
    attribute: str
    value: str

    def find(self, known: Knowledge, get: Get) -> Finding:
        named = {told.subject for told in known.claims(self.attribute) if told.value == self.value} - {USER}
        records = [each for name in named for each in known.records(name, self.attribute)]
        record = _only([each for each in records if each.last.value == self.value and each.surely_holds(known.today)])
        return Finding(record.last.subject, known.course(record))


@define(eq=False, slots=False)
class Change(Step):
    """The day of the latest change, or of the first one `after` a day."""

    op = "change"
    subject: str
    attribute: str
    after: date | None = None

    def _record(self, known: Knowledge) -> tuple[Record, Grounds]:
        if self.after is None:
            record = known.records(self.subject, self.attribute)[-1]
            if not record.surely_holds(known.today):
                raise Unanswerable
            return record, known.log.beginning(record)
        before, *later = _since(known, self.subject, self.attribute, self.after)
        record = _only(later[:1])
        return record, known.log.beginning(before) + known.log.beginning(record)

    def find(self, known: Knowledge, get: Get) -> Finding:
        record, grounds = self._record(known)
        told = known.entry(record).told
        if told.day is None or told.role is Role.IMPLIED:
            raise Unanswerable
        return Finding(_exact(record.opened.earliest, record.opened.latest), grounds)

    def rivals(self, known: Knowledge, get: Get, found: Finding) -> Iterator[Rival]:
        yield from _days_told(known, self._record(known)[0])
        for told in known.claims(self.attribute):
            if told.day is None or told.role is Role.IMPLIED or told.attribute.name != self.attribute:
                continue
            if told.subject != self.subject:
                yield told.day, "other_person"
            elif told.role is Role.RUMOURED:
                yield told.day, "rumoured"
            elif any(each.last.value == told.value for each in known.records(self.subject, self.attribute)):
                yield told.day, "stale" if told.day < get(self) else "later"
            else:
                yield told.day, "cancelled"


@define(eq=False, slots=False)
class _DayOf(Step):
    """A day that the text gives for one of the user's facts."""

    attribute: str
    value: str

    def record(self, known: Knowledge) -> Record:
        return _only([each for each in known.records(USER, self.attribute) if each.last.value == self.value])

    def rivals(self, known: Knowledge, get: Get, found: Finding) -> Iterator[Rival]:
        record = self.record(known)
        yield from _days_told(known, record)
        told = known.entry(record).told
        yield from ((day, "decoy") for day in (told.day, told.until) if day)


class Start(_DayOf):
    op = "start"

    def find(self, known: Knowledge, get: Get) -> Finding:
        record = self.record(known)
        return Finding(_exact(record.opened.earliest, record.opened.latest), known.log.beginning(record))


class End(_DayOf):
    op = "end"

    def find(self, known: Knowledge, get: Get) -> Finding:
        record = self.record(known)
        if record.closed is None or known.entry(record).ending != "told":
            raise Unanswerable
        return Finding(_exact(record.closed.earliest, record.closed.latest), known.course(record))


class Due(_DayOf):
    op = "due"

    def find(self, known: Knowledge, get: Get) -> Finding:
        record = self.record(known)
        return Finding(_exact(record.last.due, record.last.due), known.log.beginning(record))


@define(eq=False, slots=False)
class Between(Step):
    """How long after one day another is. Weeks are rounded down."""

    op = "between"
    first: date | Step
    last: date | Step
    unit: Unit

    def find(self, known: Knowledge, get: Get) -> Finding:
        length = (get(self.last) - get(self.first)).days // (7 if self.unit == "weeks" else 1)
        if length < 2:
            raise Unanswerable
        return Finding(Span(length, self.unit))


@define(eq=False, slots=False)
class Changes(Step):
    """How many times a value has been replaced since a day."""

    op = "changes"
    subject: str
    attribute: str
    since: date

    def find(self, known: Knowledge, get: Get) -> Finding:
        run = _since(known, self.subject, self.attribute, self.since)
        return Finding(len(run) - 1, known.course(*run))

    def rivals(self, known: Knowledge, get: Get, found: Finding) -> Iterator[Rival]:
        count = get(self)
        if count:
            yield count - 1, "stale"
        own = {each.last.value for each in _since(known, self.subject, self.attribute, self.since)}
        for value, kind in known.traps(self.subject, self.attribute, "", known.today).items():
            if value not in own:
                yield count + 1, kind
                return


@define(eq=False, slots=False)
class Moves(Step):
    """How many times one of the user's bookings was given another day."""

    op = "moves"
    attribute: str
    value: str

    def find(self, known: Knowledge, get: Get) -> Finding:
        grounds = known.log.beginning(Start(self.attribute, self.value).record(known))
        return Finding(len(grounds.tellings) - 1, grounds)

    def rivals(self, known: Knowledge, get: Get, found: Finding) -> Iterator[Rival]:
        if get(self):
            yield get(self) - 1, "stale"
        yield get(self) + 1, "decoy"


@define(eq=False, slots=False)
class Count(Step):
    """How many of its arguments are more than zero."""

    op = "count"
    parts: tuple[Step, ...]

    def find(self, known: Knowledge, get: Get) -> Finding:
        return Finding(sum([get(part) > 0 for part in self.parts]))


@define(eq=False, slots=False)
class Sum(Step):
    op = "sum"
    parts: tuple[Step, ...]

    def find(self, known: Knowledge, get: Get) -> Finding:
        region = known.log.plan.supply.region
        return Finding(region.money(sum([_local_amount(get(part), region.symbol) for part in self.parts])))


@define(eq=False, slots=False)
class Difference(Step):
    """How far apart two amounts are."""

    op = "difference"
    one: Step
    other: Step

    def find(self, known: Knowledge, get: Get) -> Finding:
        region = known.log.plan.supply.region
        gap = abs(_local_amount(get(self.one), region.symbol) - _local_amount(get(self.other), region.symbol))
        if not gap:
            raise Unanswerable
        return Finding(region.money(gap))


@lru_cache(maxsize=1_000)
def _local_amount(money: str, symbol: str) -> int:
    """A scenario may give pence, another currency or words, with which no sum in the region's money is right."""
    number = amount(money)
    if money.removeprefix(symbol.strip()).strip() not in (str(number), f"{number:,}"):
        raise Unanswerable
    return number


def _with_one_wrong(known: Knowledge, subject: str, attribute: str, values: frozenset[str]) -> Iterator[Rival]:
    for value, kind in known.traps(subject, attribute, "", known.today).items():
        if value not in values:
            yield values | {value}, kind


@define(eq=False, slots=False)
class History(Step):
    """Every value from a day to today."""

    op = "history"
    subject: str
    attribute: str
    since: date

    def find(self, known: Knowledge, get: Get) -> Finding:
        run = _since(known, self.subject, self.attribute, self.since)
        if known.careful and len(run) < 2:
            raise Unanswerable
        return Finding(frozenset(each.last.value for each in run), known.course(*run))

    def rivals(self, known: Knowledge, get: Get, found: Finding) -> Iterator[Rival]:
        run = _since(known, self.subject, self.attribute, self.since)
        yield frozenset(each.last.value for each in run[:-1]), "stale"
        yield from _with_one_wrong(known, self.subject, self.attribute, get(self))


@define(eq=False, slots=False)
class Held(Step):
    """Every value that a many-valued attribute of the user's has today, such as the errands still to do."""

    op = "held"
    attribute: str

    def find(self, known: Knowledge, get: Get) -> Finding:
        records, grounds = known.records(USER, self.attribute), NO_GROUNDS
        held = [each for each in records if not each.surely_not(known.today + timedelta(1))]
        for record in held:
            if not record.surely_holds(known.today):
                raise Unanswerable
            if record.last.due is not None and record.last.due < known.today:
                said = [t for t in known.entry(record).restated_in if t.place.item_id == record.last.item_id]
                if not said or known.today - said[0].place.day > _STILL_OVERDUE:
                    raise Unanswerable
                grounds += grounds_in(said, self.attribute)
        return Finding(frozenset(each.last.value for each in held), known.course(*records) + grounds)

    def rivals(self, known: Knowledge, get: Get, found: Finding) -> Iterator[Rival]:
        values = get(self)
        for told in known.claims(self.attribute):
            if told.value not in values:
                kind = "stale" if told.role in (Role.STATED, Role.ENDED) else RULES[told.role].trap
                yield values | {told.value}, kind


@define(eq=False, slots=False)
class Gather(Step):
    """The results of its arguments, as a set."""

    op = "gather"
    parts: tuple[Step, ...]

    def find(self, known: Knowledge, get: Get) -> Finding:
        return Finding(frozenset(map(get, self.parts)))


@define(eq=False, slots=False)
class Argument(Step):
    op = "argument"
    name: str
    value: Step

    def find(self, known: Knowledge, get: Get) -> Finding:
        return Finding(get(self.value))


@define(eq=False, slots=False)
class Call(Step):
    op = "call"
    tool: str
    arguments: tuple[Argument, ...]

    def find(self, known: Knowledge, get: Get) -> Finding:
        return Finding({argument.name: get(argument) for argument in self.arguments})
