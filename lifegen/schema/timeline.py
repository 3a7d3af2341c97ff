"""The two-clock timeline: what was true on a day, as far as had been told by an item."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from difflib import get_close_matches

from attrs import define

from lifegen.schema.arguments import checked
from lifegen.schema.cases import PROFILE_FIELDS
from lifegen.schema.errors import LifegenError, warn
from lifegen.schema.rows import Event, Fact


@define
class Record:
    """A fact as the log leaves it, with the days that the text leaves open."""

    last: Event
    opened: Event
    closed: Event | None
    told_in: list[str]
    forgotten_in: str | None = None

    @property
    def fact(self) -> Fact:
        last = self.last
        return Fact(
            last.story_id,
            last.fact_id,
            last.subject,
            last.attribute,
            last.value,
            last.valid_from,
            last.valid_until,
            last.due,
            self.opened.source,
            tuple(dict.fromkeys(self.told_in)),
            self.forgotten_in,
        )

    def surely_holds(self, day: date) -> bool:
        """Whether every fair reading of the text has it true on `day`."""
        begun = self.opened.latest is not None and self.opened.latest <= day
        return begun and (self.closed is None or (self.closed.earliest is not None and day <= self.closed.earliest))

    def sure_days(self, days: Sequence[date]) -> Sequence[date]:
        """Those of `days`, which are in order, on which it surely holds."""
        first, last = self.opened.latest, date.max if self.closed is None else self.closed.earliest
        return days[bisect_left(days, first) : bisect_right(days, last)] if first and last else ()

    def surely_not(self, day: date) -> bool:
        """Whether no fair reading of the text has it true on `day`."""
        if self.opened.earliest is not None and day < self.opened.earliest:
            return True
        return self.closed is not None and self.closed.latest is not None and day > self.closed.latest


def replay(events: Iterable[Event]) -> list[Record]:
    """The facts that a log leaves standing, forgotten ones included, in the order first told."""
    records: dict[str, Record] = {}
    for event in events:
        record = records.get(event.fact_id)
        if record is None:
            if event.op == "assert":
                records[event.fact_id] = Record(event, event, None, [event.item_id])
        elif event.op == "retract":
            del records[event.fact_id]
        elif event.op == "forget":
            record.forgotten_in = event.item_id
        else:
            record.last = event
            record.told_in.append(event.item_id)
            if event.op == "close":
                record.closed = event
            else:
                record.opened = event
                if event.valid_until is None:
                    record.closed = None
    return list(records.values())


class Timeline:
    """Answers "what was true on day D, as far as had been told by item N"."""

    def __init__(self, events: Sequence[Event], item_ids: Sequence[str], background: Sequence[Fact] = ()) -> None:
        self._position = {item_id: position for position, item_id in enumerate(item_ids)}
        self._background = background
        self._attributes = sorted({*PROFILE_FIELDS, *(e.attribute for e in events), *(f.attribute for f in background)})
        self._events: dict[tuple[str, str], list[Event]] = {}
        for event in events:
            self._events.setdefault((event.subject, event.attribute), []).append(event)

    @checked
    def value(self, subject: str, attribute: str, *, on: date, as_of: str | None = None) -> str | None:
        """The value on day `on`, or None. Several values, such as two allergies, are joined by commas."""
        return ", ".join(self.values(subject, attribute, on=on, as_of=as_of)) or None

    @checked
    def values(self, subject: str, attribute: str, *, on: date, as_of: str | None = None) -> tuple[str, ...]:
        """Every value on day `on`, but for forgotten ones.

        With `as_of`, only what had been told up to and including that item counts. Without it, the whole story and
        the untold background do.
        """
        day = on.date() if isinstance(on, datetime) else on
        if not isinstance(day, date):
            raise LifegenError(f"`on` must be a datetime.date, not {on!r}")
        if attribute not in self._attributes and (near := get_close_matches(attribute, self._attributes, 1, 0.8)):
            warn(f"This story has no attribute {attribute!r}. Did you mean {near[0]!r}?")
        facts = [record.fact for record in self.records(subject, attribute, as_of=as_of)]
        if as_of is None:
            facts += [fact for fact in self._background if (fact.subject, fact.attribute) == (subject, attribute)]
        return tuple(fact.value for fact in facts if fact.forgotten_in is None and fact.holds_on(day))

    def records(self, subject: str, attribute: str, *, as_of: str | None = None) -> list[Record]:
        """The told facts of one attribute, with the bounds that the text puts on their days."""
        return replay(self.events(subject, attribute, as_of=as_of))

    def events(self, subject: str, attribute: str, *, as_of: str | None = None) -> list[Event]:
        """The log of one attribute."""
        events = self._events.get((subject, attribute), [])
        if as_of is None:
            return list(events)
        limit = self.position(as_of)
        return [event for event in events if self._position[event.item_id] <= limit]

    def position(self, item_id: str) -> int:
        """How many items come before this one."""
        if item_id not in self._position:
            raise LifegenError(f"this story has no item {item_id!r}")
        return self._position[item_id]
