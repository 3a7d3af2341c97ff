"""What a reader of a story's items knows on a day, and which items taught it. Queries run on this."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta

from attrs import frozen

from lifegen.keys.standing import Standing
from lifegen.keys.traps import traps_of
from lifegen.planning.beats import Window
from lifegen.planning.ledger import Entry
from lifegen.planning.plan import Plan
from lifegen.planning.roles import Role
from lifegen.planning.tellings import Telling, Told
from lifegen.schema.rows import USER, Event, Trap
from lifegen.schema.timeline import Record, replay
from lifegen.world.attributes import RUMOUR_SUFFIX

DAY = timedelta(1)
Key = tuple[str, str]
"""A subject and an attribute."""


class Unanswerable(Exception):
    """Fair readers of the items could differ, or could not say."""


@frozen
class Grounds:
    """Why a reader believes something. `tellings` must be put together, and `items` hold them and all they lean on."""

    tellings: tuple[Telling, ...] = ()
    items: frozenset[str] = frozenset()
    hops: frozenset[tuple[str, str]] = frozenset()  # An attribute and an item, for each look that it takes.

    def __add__(self, other: "Grounds") -> "Grounds":
        if not self.items or not other.items:
            return self if self.items else other
        return Grounds(self.tellings + other.tellings, self.items | other.items, self.hops | other.hops)


NO_GROUNDS = Grounds()


def grounds_in(tellings: Iterable[Telling], attribute: str) -> Grounds:
    told = tuple(tellings)
    items = frozenset([item for each in told for item in (each.place.item_id, each.basis, *each.sources) if item])
    return Grounds(told, items, frozenset([(attribute, item) for item in items]))


class Log:
    """A plan's events and tellings, indexed once for every day's `Knowledge`."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.position = {item.item_id: number for number, item in enumerate(plan.items)}
        self.day_of = {item.item_id: item.at.date() for item in plan.items}
        self.entries = {entry.fact_id: entry for entry in plan.entries}
        self.events: dict[Key, list[Event]] = defaultdict(list)
        self.naming: dict[str, list[Telling]] = defaultdict(list)  # Those that name it, or one mistaken for it.
        self.in_flux: dict[Key, list[Window]] = defaultdict(list)
        self._days: dict[date, Knowledge] = {}
        for event in plan.events:
            self.events[event.subject, event.attribute].append(event)
        undecided: dict[str, date] = {}
        for telling in plan.tellings:
            attributes = [told.attribute for told in telling.claims.values()]
            for name in {name for each in attributes for name in (each.name, each.mistaken_for) if name}:
                self.naming[name].append(telling)
            told, day = telling.claims["value"], telling.place.day
            if telling.featured and told.who is None:
                if since := undecided.pop(told.attribute.name, None):
                    self.in_flux[USER, told.attribute.name].append(Window(since, day - DAY))
                if told.role is Role.PENDING or telling.wording.endswith(".options"):
                    undecided[told.attribute.name] = day
        for entry in plan.entries:
            self.in_flux[entry.told.subject, entry.told.attribute.name] += _untold_days(entry)

    def on(self, day: date) -> "Knowledge":
        if day not in self._days:
            self._days[day] = Knowledge(self, day)
        return self._days[day]


def _untold_days(entry: Entry) -> list[Window]:
    """When the items so far are behind the truth: a change or an end is not yet told, or a slip not yet put right."""
    if entry.told.attribute.passing:
        return []
    told_on, spans = entry.telling.place.day, []
    if entry.told.day is not None:
        spans.append((entry.valid_from, told_on))
    if entry.ended_in is not None and entry.valid_until is not None:
        spans.append((entry.valid_until + DAY, entry.ended_in.place.day))
    if entry.retracted is not None:
        spans.append((told_on, entry.retracted.place.day))
    return [Window(first, known - DAY) for first, known in spans if first < known]


class Knowledge:
    """The log up to the end of `today`, less the items that are `lost`."""

    def __init__(self, log: Log, today: date, lost: Collection[str] = ()) -> None:
        self.log, self.today, self._lost = log, today, lost
        # A test of what survives a loss must not stop at doubts that a bolder reader would pass over.
        self.careful = not lost
        self._records: dict[Key, list[Record]] = {}
        self._sure: dict[Key, list[Record]] = {}
        self._courses: dict[str, Grounds] = {}
        self._claims: dict[str, list[Told]] = {}

    def all_records(self, subject: str, attribute: str) -> list[Record]:
        key = (subject, attribute)
        if key not in self.log.events:
            return []
        if key not in self._records:
            day_of, events = self.log.day_of, self.log.events[key]
            self._records[key] = replay(
                e for e in events if day_of[e.item_id] <= self.today and e.item_id not in self._lost
            )
        return self._records[key]

    def in_flux(self, subject: str, attribute: str) -> bool:
        """Whether a decision is awaited today, or news that later items will date to before today."""
        return any(self.today in days for days in self.log.in_flux.get((subject, attribute), ()))

    def records(self, subject: str, attribute: str) -> list[Record]:
        """The told facts, provided that there are some and that nothing casts doubt on them."""
        key = (subject, attribute)
        if key not in self._sure:
            records, rumours = self.all_records(*key), self.all_records(subject, attribute + RUMOUR_SUFFIX)
            doubts = [each.forgotten_in for each in records] + [each.closed is None for each in rumours]
            self._sure[key] = [] if self.careful and (any(doubts) or self.in_flux(*key)) else records
        if not self._sure[key]:
            raise Unanswerable
        return self._sure[key]

    def entry(self, record: Record) -> Entry:
        return self.log.entries[record.last.fact_id]

    def beginning(self, record: Record) -> Grounds:
        """What gives a fact its value and its first day. A corrected day needs the telling that it corrects."""
        chain = [self.entry(record)]
        while (wrong := chain[0].corrects) and wrong.told.value == record.last.value:
            chain.insert(0, wrong)
        return grounds_in((entry.telling for entry in chain), record.last.attribute)

    def ending(self, record: Record) -> Grounds:
        """What tells that a fact is over. That is one hop, though it may lean on other items to be understood."""
        telling = self.entry(record).ended_in
        if record.closed is None or telling is None or telling.place.item_id != record.closed.item_id:
            # It ends by an announcement that a later item takes back.
            return NO_GROUNDS
        items = grounds_in([telling], "").items
        return Grounds((telling,), items, frozenset({(record.last.attribute, telling.place.item_id)}))

    def course(self, record: Record) -> Grounds:
        """All that bounds the days of a fact: its beginning, a verdict that kept it, and its end."""
        if record.last.fact_id not in self._courses:
            self._courses[record.last.fact_id] = self._course(record)
        return self._courses[record.last.fact_id]

    def _course(self, record: Record) -> Grounds:
        entry, attribute = self.entry(record), record.last.attribute
        again = [telling for telling in entry.restated_in if telling.place.day <= self.today]
        grounds = self.beginning(record)
        if kept_by := [each for each in again if each.silent]:
            grounds += grounds_in(kept_by, attribute)
        if record.closed is not None and record.closed.earliest != record.closed.latest:
            # With no day for its end, it is sure only up to the last time that it was said.
            grounds += Grounds(items=frozenset(telling.place.item_id for telling in again[-1:]))
        return grounds + self.ending(record) if record.closed else grounds

    def tellings(self, attribute: str) -> list[Telling]:
        return [telling for telling in self.log.naming.get(attribute, ()) if telling.place.day <= self.today]

    def claims(self, attribute: str) -> list[Told]:
        if attribute not in self._claims:
            self._claims[attribute] = [told for each in self.tellings(attribute) for told in each.claims.values()]
        return self._claims[attribute]

    def traps(self, subject: str, attribute: str, answer: str, about: date) -> tuple[Trap, ...]:
        known = Standing(None, answer, self.all_records(subject, attribute), ())
        return traps_of(self.claims(attribute), subject, attribute, known, about, self.today)
