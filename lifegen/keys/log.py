"""A plan's events and tellings, indexed so that any day's view of them is a look-up."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from operator import attrgetter

from lifegen.keys.grounds import NO_GROUNDS, Grounds, grounds_in, items_behind
from lifegen.keys.traps import Traps, lures_in
from lifegen.planning.ledger import DAY, Entry
from lifegen.planning.plan import Plan
from lifegen.planning.roles import Role
from lifegen.planning.tellings import Telling
from lifegen.schema.rows import USER, Event
from lifegen.schema.timeline import Record, replay
from lifegen.world.attributes import RUMOUR_SUFFIX

Key = tuple[str, str]
"""A subject and an attribute."""
_Spell = tuple[date, date]
"""A first day, and the day after the last."""
_day_told = attrgetter("place.day")


class Log:
    """What it works out is kept by how much had been told, so days with no news between them share it."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.times = [item.at for item in plan.items]
        self.position = {item.item_id: number for number, item in enumerate(plan.items)}
        self.day_of = {item.item_id: item.at.date() for item in plan.items}
        self.entries = {entry.fact_id: entry for entry in plan.entries}
        self.event_days: dict[Key, list[date]] = {}
        self._events: dict[Key, list[Event]] = {}
        for event in plan.events:
            key = (event.subject, event.attribute)
            if key not in self._events:
                self._events[key], self.event_days[key] = [], []
            self._events[key].append(event)
            self.event_days[key].append(self.day_of[event.item_id])
        self._naming: dict[str, list[Telling]] = defaultdict(list)
        for telling in plan.tellings:
            for told in telling.claims.values():
                for name in (told.attribute.name, told.attribute.mistaken_for):
                    if name and telling not in self._naming[name][-1:]:
                        self._naming[name].append(telling)
        self._records: dict[tuple[str, str, int], list[Record]] = {}
        self._sure: dict[tuple[str, str, date], list[Record]] = {}
        self._lures: dict[tuple[str, str, int], Traps] = {}
        self._beginnings: dict[str, Grounds] = {}
        self._courses: dict[tuple[str, int], Grounds] = {}

    def events(self, subject: str, attribute: str, today: date) -> Sequence[Event]:
        days = self.event_days.get((subject, attribute))
        return self._events[subject, attribute][: bisect_right(days, today)] if days else ()

    def records(self, subject: str, attribute: str, today: date) -> list[Record]:
        """The facts that had been told by the end of `today`."""
        if not (days := self.event_days.get((subject, attribute))):
            return []
        count = bisect_right(days, today)
        if (records := self._records.get((subject, attribute, count))) is None:
            records = self._records[subject, attribute, count] = replay(self._events[subject, attribute][:count])
        return records

    def sure_records(self, subject: str, attribute: str, today: date) -> list[Record]:
        """The same, or none if anything casts doubt on them."""
        if (records := self._sure.get((subject, attribute, today))) is None:
            records = self.records(subject, attribute, today)
            doubted = self.in_flux(subject, attribute, today)
            for record in records:
                doubted |= record.forgotten_in is not None
            for rumour in self.records(subject, attribute + RUMOUR_SUFFIX, today):
                doubted |= rumour.closed is None
            records = self._sure[subject, attribute, today] = [] if doubted else records
        return records

    def tellings(self, attribute: str, today: date) -> list[Telling]:
        """Those so far that name the attribute, or one that is mistaken for it."""
        naming = self._naming[attribute]
        return naming[: bisect_right(naming, today, key=_day_told)]

    def lures(self, subject: str, attribute: str, today: date) -> Traps:
        tellings = self.tellings(attribute, today)
        if (key := (subject, attribute, len(tellings))) not in self._lures:
            self._lures[key] = lures_in(tellings, subject, attribute)
        return self._lures[key]

    def in_flux(self, subject: str, attribute: str, today: date) -> bool:
        """Whether a decision is awaited today, or news that later items will date to before today."""
        spells = self._flux.get((subject, attribute))
        return spells is not None and any(first <= today < over for first, over in spells)

    @cached_property
    def _flux(self) -> dict[Key, list[_Spell]]:
        flux: dict[Key, list[_Spell]] = defaultdict(list)
        undecided: dict[str, date] = {}
        for telling in self.plan.tellings:
            if telling.featured and (told := telling.claims["value"]).who is None:
                if since := undecided.pop(told.attribute.name, None):
                    flux[USER, told.attribute.name].append((since, telling.place.day))
                if told.role is Role.PENDING or telling.wording.endswith(".options"):
                    undecided[told.attribute.name] = telling.place.day
        for entry in self.plan.entries:
            for first, over in () if entry.told.attribute.passing else _untold_days(entry):
                if first < over:
                    flux[entry.told.subject, entry.told.attribute.name].append((first, over))
        return flux

    @cached_property
    def withdrawals(self) -> list[tuple[str, str]]:
        """Each item that tells something which is later taken back, with the item that takes it back."""
        return [
            (each.telling.place.item_id, each.retracted.place.item_id) for each in self.plan.entries if each.retracted
        ]

    def beginning(self, record: Record) -> Grounds:
        """What gives a fact its value and its first day. A corrected day needs the telling that it corrects."""
        fact_id = record.last.fact_id
        if fact_id not in self._beginnings:
            entry = self.entries[fact_id]
            tellings = [entry.telling]
            while entry.corrects and entry.corrects.told.value == record.last.value:
                entry = entry.corrects
                tellings.insert(0, entry.telling)
            self._beginnings[fact_id] = grounds_in(tellings, record.last.attribute)
        return self._beginnings[fact_id]

    def course(self, record: Record) -> Grounds:
        """All that bounds the days of one of `records`: its beginning, a verdict that kept it, and its end."""
        if len(record.told_in) == 1:
            return self.beginning(record)
        if (key := (record.last.fact_id, len(record.told_in))) not in self._courses:
            self._courses[key] = self._course(record)
        return self._courses[key]

    def _course(self, record: Record) -> Grounds:
        entry, grounds = self.entries[record.last.fact_id], self.beginning(record)
        again = [telling for telling in entry.restated_in if telling.place.item_id in record.told_in]
        if kept_by := [each for each in again if each.silent]:
            grounds += grounds_in(kept_by, record.last.attribute)
        if record.closed is None:
            return grounds
        if again and record.closed.earliest != record.closed.latest:
            # With no day for its end, it is sure only up to the last time that it was said.
            grounds += Grounds(items=frozenset([again[-1].place.item_id]))
        return grounds + _ending(entry, record.closed)


def _ending(entry: Entry, closed: Event) -> Grounds:
    """What tells that a fact is over. That is one hop, though it may lean on other items to be understood."""
    telling = entry.ended_in
    if telling is None or telling.place.item_id != closed.item_id:
        # It ends by an announcement that a later item takes back.
        return NO_GROUNDS
    return Grounds((telling,), frozenset(items_behind([telling])), frozenset([(closed.attribute, closed.item_id)]))


def _untold_days(entry: Entry) -> Iterator[_Spell]:
    """When the items so far are behind the truth: a change or an end is not yet told, or a slip not yet put right."""
    if entry.told.day is not None:
        yield entry.valid_from, entry.telling.place.day
    if entry.ended_in is not None and entry.valid_until is not None:
        yield entry.valid_until + DAY, entry.ended_in.place.day
    if entry.retracted is not None:
        yield entry.telling.place.day, entry.retracted.place.day
