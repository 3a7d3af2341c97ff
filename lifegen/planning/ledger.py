"""Turn tellings into the timeline's log, as the table of roles says."""

from datetime import date, timedelta
from typing import Literal

from attrs import define, evolve, field

from lifegen.planning.roles import RULES, Effect, Role
from lifegen.planning.tellings import Telling, Told
from lifegen.schema.errors import ConfigError
from lifegen.schema.rows import USER, Event, Op, Source
from lifegen.world.attributes import RUMOUR_SUFFIX, Attribute
from lifegen.world.stream import opaque_id

DAY = timedelta(1)
Bounds = tuple[date | None, date]
Ending = Literal["change", "lapse", "told", "shelf_life"]
SOURCES: dict[str, Source] = {"chat": "user", "email": "third_party", "web": "third_party", "tool": "tool"}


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
    ended_by: "Entry | None" = None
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
    def __init__(self, story_id: str, start: date) -> None:
        self.entries: list[Entry] = []
        self.events: list[Event] = []
        self._story_id = story_id
        self._start = start
        self._by_subject: dict[str, list[Entry]] = {}

    def standing(self, subject: str, attribute: str | None = None, value: str | None = None) -> list[Entry]:
        """The entries that have not been retracted, oldest first."""
        return [
            entry
            for entry in self._by_subject.get(subject, ())
            if attribute is None or entry.told.attribute.name == attribute
            if not entry.retracted and value in (None, entry.told.value)
        ]

    def open_rumours(self, attribute: str) -> list[Entry]:
        return [entry for entry in self.standing(USER, attribute + RUMOUR_SUFFIX) if entry.valid_until is None]

    def record(self, telling: Telling) -> None:
        for told in telling.claims.values():
            effect = RULES[told.role].effect
            if effect is Effect.NONE:
                continue
            today = telling.place.day
            same = self.standing(told.subject, told.attribute.name, told.value)
            if effect in (Effect.RETRACT, Effect.CLOSE, Effect.FORGET, Effect.REPLACE) and not (
                same or (effect is Effect.REPLACE and self.standing(told.subject, told.attribute.name))
            ):
                raise ConfigError(
                    f"the plot line {telling.plotline} tells that a value of {told.attribute.name} is {told.role}, "
                    "but no earlier beat tells that it holds or will"
                )
            if effect is Effect.SETTLE or told.role is Role.CONFIRMED:
                for rumour in self.open_rumours(told.attribute.name):
                    self._close(rumour, telling, today - DAY, (today - DAY, today), "told")
            match effect:
                case Effect.ASSERT if told.day is None and same and same[-1].holds_on(today):
                    self._affirm(same[-1], telling)
                case Effect.ASSERT:
                    self._open(told, telling)
                case Effect.REPLACE:
                    wrong = (same or self.standing(told.subject, told.attribute.name))[-1]
                    self._retract(wrong, telling)
                    self._open(told, telling).corrects = wrong
                case Effect.RETRACT:
                    for restored in self._retract(same[-1], telling):
                        restored.restored_in = telling
                        self._log("assert", restored, telling, restored.start)
                case Effect.CLOSE if told.until is not None:
                    self._end_with_dependants(same[-1], telling, told.until, (told.until, told.until))
                case Effect.CLOSE:
                    self._end_with_dependants(same[-1], telling, (told.day or today) - DAY, (same[-1].affirmed, today))
                case Effect.FORGET:
                    same[-1].forgotten_in = telling
                    self._log("forget", same[-1], telling, None)
                case Effect.DOUBT:
                    hearsay = Attribute(told.attribute.name + RUMOUR_SUFFIX, (), many=True, passing=True)
                    self._open(evolve(told, attribute=hearsay, day=None, due=told.day), telling)

    def _affirm(self, entry: Entry, telling: Telling) -> None:
        entry.affirmed = telling.place.day
        entry.restated_in.append(telling)
        self._log("assert", entry, telling, entry.start)

    def _open(self, told: Told, telling: Telling) -> Entry:
        attribute, today = told.attribute, telling.place.day
        earlier = [] if attribute.many else self.standing(told.subject, attribute.name)
        previous = earlier[-1] if earlier and earlier[-1].valid_until is None else None
        first, start = self._beginning(told, telling, previous)
        entry = Entry(
            opaque_id(self._story_id, "fact", len(self.entries)), told, telling, first, start, max(today, first)
        )
        self.entries.append(entry)
        self._by_subject.setdefault(told.subject, []).append(entry)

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
            if told.role is Role.IMPLIED and previous is not None:
                return told.day, (previous.affirmed + DAY, today)
            return told.day, (told.day, told.day)
        if previous is not None:
            return today, (min(previous.affirmed + DAY, today), today)
        if attribute.passing:
            return today, (None if attribute.booked else today - timedelta(7), today)
        if attribute.lapses_with is not None:
            for parent in self.standing(told.subject, attribute.lapses_with)[-1:]:
                if parent.told.day is not None:
                    return parent.valid_from, (parent.start[0], today)
        over_a_year = attribute.settled and attribute.longstanding and told.role is Role.STATED
        return long_ago(self._start, attribute, self._story_id), (None, today - timedelta(365 * over_a_year))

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
        entry.valid_until, entry.end, entry.ending, entry.ended_in, entry.ended_by = last, end, ending, telling, by
        self._log("close", entry, telling, end)

    def _retract(self, entry: Entry, telling: Telling) -> list[Entry]:
        """Strike out an entry, and reopen those that it had ended."""
        entry.retracted = telling
        self._log("retract", entry, telling, None)
        restored = [other for other in self.entries if other.ended_by is entry]
        for other in restored:
            other.valid_until = other.end = other.ending = other.ended_in = other.ended_by = None
        return restored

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
