"""Beats with their values and days settled."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from attrs import field, frozen

from lifegen.planning.beats import Claim, Detail, Known, Near, When, Window
from lifegen.planning.layout import Slot, Track
from lifegen.planning.roles import Role
from lifegen.schema.rows import USER, Channel, Person, Speaker
from lifegen.world.attributes import Attribute
from lifegen.world.regions import Region
from lifegen.world.stream import Stream


@frozen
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

    @property
    def aliases(self) -> tuple[str, ...]:
        return (*self.attribute.aliases(self.value), *self.own_aliases)

    @property
    def subject(self) -> str:
        return USER if self.who is None else self.who.name


@frozen
class Place:
    """The item that a slot was given."""

    item_id: str
    day: date


@frozen(eq=False)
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


def settle(
    track: Track, take: int, places: Mapping[Slot, Place], absences: Sequence[Window], region: Region
) -> dict[Slot, Telling]:
    """The tellings of one take, by slot, in order."""
    script = track.script
    position = {slot.beats[take]: index for index, slot in enumerate(track.slots) if take in slot.beats}
    days: dict[Near, date] = {}

    def day_of(when: When | None, attribute: Attribute) -> date | None:
        if not isinstance(when, Near):
            return when
        if when not in days:
            options = _options(when, track.slots, position[when.beat], places)
            # Where the values stay put, so do the days: an item that every take tells must be the same in each.
            rng = script.rng.fork(take, len(days)) if track.columns is None else script.rng.fork(position[when.beat])
            days[when] = _natural_day(options, attribute, absences, region, rng)
        return days[when]

    def told(claim: Claim) -> Told:
        attribute = claim.value.attribute
        day, until, due = day_of(claim.day, attribute), day_of(claim.until, attribute), day_of(claim.due, attribute)
        aliases = claim.value.aliases if isinstance(claim.value, Known) else ()
        return Told(claim.role, attribute, track.text(claim.value, take), claim.who, day, until, due, aliases)

    slot_of = {script.beats[number]: track.slots[index] for number, index in position.items()}
    return {
        slot: Telling(
            script.plotline,
            places[slot],
            beat.wording,
            {name: told(claim) for name, claim in beat.claims.items()},
            beat.details,
            beat.channel,
            beat.speaker,
            featured=True,
            silent=beat.silent,
            tags=(*script.tags, *beat.tags),
            category=beat.category,
            basis=None if beat.basis is None else places[slot_of[beat.basis]].item_id,
            sources=tuple(places[slot_of[source]].item_id for source in beat.sources),
            miscounts=beat.miscounts,
        )
        for beat, slot in slot_of.items()
    }


def _options(near: Near, slots: Sequence[Slot], index: int, places: Mapping[Slot, Place]) -> list[date]:
    """The days that `near` allows short of the neighbouring slot, so that no decoy falls inside a change."""
    slot, neighbour = slots[index], index + near.sign
    day = places[slot].day
    most = min(near.most, abs((slot.window.last if near.sign > 0 else slot.window.first) - day).days)
    if 0 <= neighbour < len(slots):
        most = min(most, abs(places[slots[neighbour]].day - day).days - 1)
    return [day + timedelta(near.sign * distance) for distance in range(near.least, most + 1)]


def _natural_day(
    options: list[date], attribute: Attribute, absences: Sequence[Window], region: Region, rng: Stream
) -> date:
    if absences:
        options = [day for day in options if not any(day in absence for absence in absences)] or options
    if attribute.starts == "monday":
        options = [day for day in options if day.weekday() < 5 and not region.is_holiday(day)] or options
        usual = [day for day in options if day.weekday() == 0]
    else:
        usual = [day for day in options if attribute.starts == "first of month" and day.day == 1]
    return rng.pick(usual if usual and rng.chance(70) else options)
