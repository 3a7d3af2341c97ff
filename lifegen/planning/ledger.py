"""Turn tellings into the timeline's log, as the table of roles says."""

from collections.abc import Container, Sequence
from datetime import date, timedelta
from typing import Literal

from attrs import define, evolve, field

from lifegen.planning.roles import RULES, Effect, Role
from lifegen.planning.tellings import Telling, Told
from lifegen.schema.errors import ConfigError
from lifegen.schema.rows import USER, Event, Op, Source
from lifegen.world.attributes import RUMOUR_SUFFIX, Attribute
from lifegen.world.stream import opaque_id

DAY, _WEEK, _YEAR = timedelta(1), timedelta(7), timedelta(365)
Bounds = tuple[date | None, date]
Ending = Literal["change", "lapse", "told", "shelf_life"]
SOURCES: dict[str, Source] = {"chat": "user", "email": "third_party", "web": "third_party", "tool": "tool"}


def _roles(*effects: Effect) -> frozenset[Role]:
    return frozenset(role for role, rule in RULES.items() if rule.effect in effects)


_SETTLING = _roles(Effect.SETTLE) | {Role.CONFIRMED}
_ASSERTING = _roles(Effect.ASSERT)
_DOUBTING = _roles(Effect.DOUBT)
_REVISING = _roles(Effect.REPLACE, Effect.RETRACT, Effect.CLOSE, Effect.FORGET)


@define(eq=False)
class Entry:
    """A fact with its provenance. `start` and `end` bound its first and last day, as a fair reader would."""

    fact_id: str
    told: Told
    telling: Telling
    valid_from: date
    start: Bounds
    affirmed: date
    valid_until: date | None = None
    end: Bounds | None = None
    ending: Ending | None = None
    ended_in: Telling | None = None
    replaces: "Entry | None" = None
    corrects: "Entry | None" = None
    restated_in: list[Telling] = field(factory=list)
    retracted: Telling | None = None
    restored_in: Telling | None = None
    forgotten_in: Telling | None = None

    def holds_on(self, day: date) -> bool:
        return self.valid_from <= day and (self.valid_until is None or day <= self.valid_until)


def long_ago(start: date, attribute: Attribute, salt: str) -> date:
    """The untold first day of an old fact. One that can lapse is younger than any that it depends on."""
    spread = int(opaque_id(salt, attribute.name), 16) % 400
    return start - timedelta(spread + (400 if attribute.lapses_with or attribute.unsettled_by else 900))


class Ledger:
    def __init__(self, story_id: str, start: date, only: Container[str] | None = None) -> None:
        """With `only`, the facts of every other subject are passed over."""
        self._only = only
        self.entries: list[Entry] = []
        self.events: list[Event] = []
        self._story_id = story_id
        self._start = start
        self._standing: dict[tuple[str, str | None], list[Entry]] = {}  # By subject, and by attribute or None for all.
        self._ended_by: dict[Entry, Entry | None] = {}  # Kept out of the entries, which would then form cycles.

    def standing(self, subject: str, attribute: str | None = None) -> Sequence[Entry]:
        """The entries that have not been retracted, oldest first."""
        return self._standing.get((subject, attribute), ())

    def latest(self, subject: str, attribute: str, value: str) -> Entry | None:
        """The last of those that have this value."""
        for entry in reversed(self._standing.get((subject, attribute), ())):
            if entry.told.value == value:
                return entry
        return None

    def open_rumours(self, attribute: str) -> list[Entry]:
        return [entry for entry in self.standing(USER, attribute + RUMOUR_SUFFIX) if entry.valid_until is None]

    def record(self, telling: Telling) -> None:
        for told in telling.claims.values():
            if told.role in _SETTLING:
                today = telling.place.day
                for rumour in self.open_rumours(told.attribute.name):
                    self._close(rumour, telling, today - DAY, (today - DAY, today), "told")
            if self._only is not None and told.subject not in self._only:
                continue
            if told.role in _ASSERTING:
                same = None if told.day else self.latest(told.subject, told.attribute.name, told.value)
                if same and same.holds_on(telling.place.day):
                    self._affirm(same, telling)
                else:
                    self._open(told, telling)
            elif told.role in _DOUBTING:
                hearsay = Attribute(told.attribute.name + RUMOUR_SUFFIX, (), many=True, passing=True)
                self._open(evolve(told, attribute=hearsay, day=None, due=told.day), telling)
            elif told.role in _REVISING:
                self._revise(told, telling)

    def _revise(self, told: Told, telling: Telling) -> None:
        effect, today = RULES[told.role].effect, telling.place.day
        entry = self.latest(told.subject, told.attribute.name, told.value)
        if entry is None and effect is Effect.REPLACE:
            entry = next(reversed(self.standing(told.subject, told.attribute.name)), None)
        if entry is None:
            raise ConfigError(
                f"the plot line {telling.plotline} tells that a value of {told.attribute.name} is {told.role}, "
                "but no earlier beat tells that it holds or will"
            )
        match effect:
            case Effect.REPLACE:
                self._retract(entry, telling)
                self._open(told, telling).corrects = entry
            case Effect.RETRACT:
                for restored in self._retract(entry, telling):
                    restored.restored_in = telling
                    self._log("assert", restored, telling, restored.start)
            case Effect.CLOSE if told.until is not None:
                self._end_with_dependants(entry, telling, told.until, (told.until, told.until))
            case Effect.CLOSE:
                self._end_with_dependants(entry, telling, (told.day or today) - DAY, (entry.affirmed, today))
            case Effect.FORGET:
                entry.forgotten_in = telling
                self._log("forget", entry, telling, None)

    def _affirm(self, entry: Entry, telling: Telling) -> None:
        entry.affirmed = telling.place.day
        entry.restated_in.append(telling)
        self._log("assert", entry, telling, entry.start)

    def _open(self, told: Told, telling: Telling) -> Entry:
        attribute, subject, today = told.attribute, told.subject, telling.place.day
        earlier = self._standing.setdefault((subject, attribute.name), [])
        previous = earlier[-1] if earlier and not attribute.many and earlier[-1].valid_until is None else None
        first, start = self._beginning(told, telling, previous)
        entry = Entry(self._next_id(), told, telling, first, start, first if first > today else today)
        self.entries.append(entry)
        earlier.append(entry)
        self._standing.setdefault((subject, None), []).append(entry)

        if previous is not None:
            entry.replaces = previous
            self._end_with_dependants(
                previous, telling, first - DAY, ((start[0] or first) - DAY, start[1] - DAY), entry
            )
        self._log("assert", entry, telling, start)
        if told.until is not None:
            self._close(entry, telling, told.until, (told.until, told.until), "told")
        elif days := attribute.shelf_life.get(told.value):
            self._close(entry, telling, today + timedelta(days // 7), (today, today + timedelta(days)), "shelf_life")
        return entry

    def _beginning(self, told: Told, telling: Telling, previous: Entry | None) -> tuple[date, Bounds]:
        attribute, today = told.attribute, telling.place.day
        if told.day is not None:
            if previous is not None and told.role is Role.IMPLIED:
                return told.day, (previous.affirmed + DAY, today)
            return told.day, (told.day, told.day)
        if previous is not None:
            return today, (min(previous.affirmed + DAY, today), today)
        if attribute.passing:
            return today, (None if attribute.booked else today - _WEEK, today)
        if attribute.lapses_with is not None:
            for parent in self.standing(told.subject, attribute.lapses_with)[-1:]:
                if parent.told.day is not None:
                    return parent.valid_from, (parent.start[0], today)
        over_a_year = attribute.settled and attribute.longstanding and told.role is Role.STATED
        return self._long_ago(attribute), (None, today - _YEAR if over_a_year else today)

    def _end_with_dependants(
        self, entry: Entry, telling: Telling, last: date, end: Bounds, by: Entry | None = None
    ) -> None:
        self._close(entry, telling, last, end, "change" if by else "told", by)
        for other in self.standing(entry.told.subject):
            if other.told.attribute.lapses_with == entry.told.attribute.name and other.valid_until is None:
                self._close(other, telling, last, (max(end[0] or last, other.affirmed), end[1]), "lapse", by)

    def _close(
        self, entry: Entry, telling: Telling, last: date, end: Bounds, ending: Ending, by: Entry | None = None
    ) -> None:
        entry.valid_until, entry.end, entry.ending, entry.ended_in = last, end, ending, telling
        self._ended_by[entry] = by
        self._log("close", entry, telling, end)

    def _retract(self, entry: Entry, telling: Telling) -> list[Entry]:
        """Strike out an entry, and reopen those that it had ended."""
        entry.retracted = telling
        for attribute in (entry.told.attribute.name, None):
            self._standing[entry.told.subject, attribute].remove(entry)
        self._log("retract", entry, telling, None)
        restored = [other for other in self.entries if self._ended_by.get(other) is entry]
        for other in restored:
            other.valid_until = other.end = other.ending = other.ended_in = self._ended_by[other] = None
        return restored

    def _next_id(self) -> str:
        return opaque_id(self._story_id, "fact", len(self.entries))

    def _long_ago(self, attribute: Attribute) -> date:
        return long_ago(self._start, attribute, self._story_id)

    def _log(self, op: Op, entry: Entry, telling: Telling, bounds: Bounds | None) -> None:
        told = entry.told
        earliest, latest = bounds or (None, None)
        self.events.append(
            Event(
                self._story_id,
                telling.place.item_id,
                op,
                entry.fact_id,
                told.subject,
                told.attribute.name,
                told.value,
                entry.valid_from,
                entry.valid_until,
                told.due,
                SOURCES[telling.channel],
                earliest,
                latest,
            )
        )
