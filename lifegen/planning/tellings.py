"""Beats with their values and days settled.

None of these is changed once made. They are not `frozen`, which would make them three times as slow to build.
"""

from calendar import FRIDAY, MONDAY
from collections.abc import Mapping, Sequence
from datetime import date

from attrs import define, field

from lifegen.planning.beats import Beat, Detail, Known, Near, When, Window
from lifegen.planning.layout import Slot, Track
from lifegen.planning.roles import Role
from lifegen.schema.rows import USER, Channel, Person, Speaker
from lifegen.world.attributes import Attribute
from lifegen.world.regions import Region
from lifegen.world.stream import Stream


@define(unsafe_hash=True)
class Told:
    """A settled claim."""

    role: Role
    attribute: Attribute
    value: str
    who: Person | None = None
    day: date | None = None
    until: date | None = None
    due: date | None = None
    own_aliases: tuple[str, ...] = ()
    subject: str = field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        self.subject = USER if self.who is None else self.who.name

    @property
    def aliases(self) -> tuple[str, ...]:
        return (*self.attribute.aliases(self.value), *self.own_aliases)


@define(unsafe_hash=True)
class Place:
    """The item that a slot was given."""

    item_id: str
    day: date


@define(eq=False)
class Telling:
    """A settled beat. One that is not `featured` is a decoy that fills a leftover slot."""

    plotline: str
    place: Place
    wording: str
    claims: Mapping[str, Told]
    details: Mapping[str, Detail] = field(factory=dict)
    channel: Channel = "chat"
    speaker: Speaker = "user"
    featured: bool = False
    silent: bool = False
    tags: tuple[str, ...] = ()
    category: str | None = None
    basis: str | None = None
    sources: tuple[str, ...] = ()  # The earlier items from which a reader works out a value that this one veils.
    miscounts: tuple[str, ...] = ()


class Settler:
    """Settles the takes of one track. `values` are all that those settled so far tell."""

    def __init__(self, track: Track, places: Mapping[Slot, Place], absences: Sequence[Window], region: Region) -> None:
        self.values: set[str] = set()
        self._track, self._places, self._absences, self._region = track, places, absences, region
        self._days: dict[Near, date] = {}
        # Where the values stay put, so do the days, and an item that every take tells is the same in each.
        self._stays_put = track.columns is not None
        self._common_days: dict[tuple[int, int, int, int, str], date] = {}
        self._common_tellings: dict[Beat, Telling] = {}

    def settle(self, take: int) -> dict[Slot, Telling]:
        """The tellings of one take, by slot, in order."""
        beats = self._track.script.beats
        slot_of = {beats[slot.beats[take]]: slot for slot in self._track.slots if take in slot.beats}
        if not self._stays_put:
            self._days.clear()
        tellings = {}
        for beat, slot in slot_of.items():
            tellings[slot] = self._common_tellings.get(beat) or self._telling(beat, take, slot_of)
        return tellings

    def _telling(self, beat: Beat, take: int, slot_of: Mapping[Beat, Slot]) -> Telling:
        script, places = self._track.script, self._places
        claims, common = {}, self._stays_put
        for name, claim in beat.claims.items():
            value, attribute = claim.value, claim.value.attribute
            if isinstance(value, Known):
                text, aliases = value.text, value.aliases
            else:
                text, aliases, common = self._track.text(value, take), (), False
            day = self._day(claim.day, attribute, take) if claim.day else None
            until = self._day(claim.until, attribute, take) if claim.until else None
            due = self._day(claim.due, attribute, take) if claim.due else None
            claims[name] = Told(claim.role, attribute, text, claim.who, day, until, due, aliases)
            self.values.add(text)
        basis = places[slot_of[beat.basis]].item_id if beat.basis else None
        sources = tuple([places[slot_of[source]].item_id for source in beat.sources]) if beat.sources else ()
        telling = Telling(
            script.plotline, places[slot_of[beat]], beat.wording, claims, beat.details, beat.channel, beat.speaker,
            True, beat.silent, (*script.tags, *beat.tags), beat.category, basis, sources, beat.miscounts,
        )  # fmt: skip
        if common:
            self._common_tellings[beat] = telling
        return telling

    def _day(self, when: When, attribute: Attribute, take: int) -> date:
        if not isinstance(when, Near):
            return when
        if when not in self._days:
            script = self._track.script
            index = [slot.beats.get(take) for slot in self._track.slots].index(when.beat)
            if self._stays_put:
                key = index, when.sign, when.least, when.most, attribute.starts
                if key not in self._common_days:
                    self._common_days[key] = self._draw_day(when, index, attribute, script.rng.fork(index))
                self._days[when] = self._common_days[key]
            else:
                self._days[when] = self._draw_day(when, index, attribute, script.rng.fork(take, len(self._days)))
        return self._days[when]

    def _draw_day(self, near: Near, index: int, attribute: Attribute, rng: Stream) -> date:
        options = _options(near, self._track.slots, index, self._places)
        return _natural_day(options, attribute, self._absences, self._region, rng)


def _options(near: Near, slots: Sequence[Slot], index: int, places: Mapping[Slot, Place]) -> list[date]:
    """The days that `near` allows short of the neighbouring slot, so that no decoy falls inside a change."""
    slot, neighbour, sign = slots[index], index + near.sign, near.sign
    day = places[slot].day
    most = min(near.most, abs((slot.window.last if sign > 0 else slot.window.first) - day).days)
    if 0 <= neighbour < len(slots):
        most = min(most, abs(places[slots[neighbour]].day - day).days - 1)
    told = day.toordinal()
    return list(map(date.fromordinal, range(told + sign * near.least, told + sign * (most + 1), sign)))


def _natural_day(
    options: list[date], attribute: Attribute, absences: Sequence[Window], region: Region, rng: Stream
) -> date:
    at_home = options
    for absence in absences:
        at_home = [day for day in at_home if not absence.first <= day <= absence.last]
    options, usual = at_home or options, []
    if attribute.starts == "monday":
        options = [day for day in options if day.weekday() <= FRIDAY and not region.is_holiday(day)] or options
        usual = [day for day in options if day.weekday() == MONDAY]
    elif attribute.starts == "first of month":
        usual = [day for day in options if day.day == 1]
    return rng.pick(usual if usual and rng.chance(70) else options)
