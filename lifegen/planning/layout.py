"""Lay out where a thread's values appear, before any of them is true.

A script is cast several times over one row of values: with parts (old, new), as (A, B), (B, C) and (C, D). Each
casting is a take, and the layout is one sequence of slots that holds them all. Whichever take is drawn, the same values
stand in the same places, and the slots that it leaves over become decoys. So a rule that sees only positions is right
for at most one take in three.
"""

from collections.abc import Iterator, Mapping, Sequence

from attrs import define, field

from lifegen.planning.beats import Beat, Follows, Known, Near, Part, Thread, Value, Window
from lifegen.planning.script import Script
from lifegen.planning.stage import DoesNotFit
from lifegen.schema.rows import Channel, Person
from lifegen.world.values import Supply

_DAYS_BETWEEN_MENTIONS = 4


@define(eq=False)
class Slot:
    """A place where something is told. `beats` maps each take that uses it to a beat's number."""

    channel: Channel
    window: Window
    value: str | None
    beats: dict[int, int] = field(factory=dict)
    room_before: int = 0
    room_after: int = 0
    pause: int = 1
    within: int | None = None  # The most days after the slot before, where there is a choice.


@define(eq=False)
class Track:
    """A script with its values drawn and its slots in order."""

    script: Script
    values: Mapping[Thread, list[str]]
    thread: Thread | None
    takes: int
    slots: list[Slot]
    candidates: tuple[str, ...] = ()  # Every value of `thread` that any take tells.
    columns: Mapping[Part, Sequence[str]] | None = None  # If the values stay put: each part's value, by take.
    holders: tuple[Person, ...] = ()  # The people whose thread it is, unless it is the user's.

    @property
    def beats(self) -> list[Beat]:
        """Those that some take tells."""
        return [self.script.beats[number] for slot in self.slots for number in dict.fromkeys(slot.beats.values())]

    def text(self, value: Value, take: int) -> str:
        if isinstance(value, Known):
            return value.text
        if isinstance(value, Follows):
            return value.derive(self.text(value.parent, take))
        if self.columns is not None and value.thread is self.thread:
            return self.columns[value][take]
        return self.values[value.thread][value.index + (take if value.thread is self.thread else 0)]


def lay_out(script: Script, supply: Supply, decoys: int | None = None, *, asked: bool = True) -> Track:
    thread = next((each for each in script.threads if each.laid_out and each.size and asked), None)
    takes = 1
    if thread is not None:
        # Four candidates at least: with three, some rule is always right half the time.
        takes = max(3, 5 - thread.size) if decoys is None else max(1, decoys + 2 - thread.size)
    values = {each: _draw(each, (takes - 1) * (each is thread), script, supply) for each in script.threads}
    track = Track(script, values, thread, takes, [], tuple(values[thread]) if thread else ())

    run: list[tuple[int, Beat]] = []  # Beats of one window whose value varies.
    for number, beat in enumerate(script.beats):
        varies = _varies(beat, thread)
        if run and not (varies and beat.window == run[0][1].window):
            track.slots += _staircase(track, run)
            run = []
        if varies:
            run.append((number, beat))
        else:
            track.slots.append(Slot(beat.channel, beat.window, None, dict.fromkeys(range(takes), number)))
    if run:
        track.slots += _staircase(track, run)
    if thread is not None and thread.size == 1 and script.rng.chance(60):
        _repeat_one(track)
    _make_room(track)
    return track


def finish(
    script: Script,
    supply: Supply,
    thread: Thread,
    takes: int,
    slots: list[Slot],
    columns: Mapping[Part, Sequence[str]],
    named: Sequence[str],
    holders: tuple[Person, ...] = (),
) -> Track:
    """The track of slots that are in order already, and in which `thread` has its values."""
    values = {each: _draw(each, 0, script, supply) for each in script.threads if each is not thread}
    candidates = tuple(dict.fromkeys([*named, *(value for column in columns.values() for value in column)]))
    track = Track(script, values, thread, takes, slots, candidates, columns, holders)
    _make_room(track)
    return track


def _draw(thread: Thread, spare: int, script: Script, supply: Supply) -> list[str]:
    values = supply.take(thread.pool, script.rng, thread.size + spare)
    if len(values) < thread.size + spare:
        raise DoesNotFit
    return values


def _varies(beat: Beat, thread: Thread | None) -> bool:
    value = beat.claims["value"].value
    return isinstance(value, Part) and value.thread is thread and not beat.silent


def _staircase(track: Track, run: list[tuple[int, Beat]]) -> Iterator[Slot]:
    """Start each take one step after the last, so that one take's new value shares a slot with the next one's old."""
    for step in range(len(run) + track.takes - 1):
        slots: dict[tuple[str, Channel], Slot] = {}
        for take in track.script.rng.shuffled(range(track.takes)):
            if 0 <= step - take < len(run):
                number, beat = run[step - take]
                text = track.text(beat.claims["value"].value, take)
                if (text, beat.channel) not in slots:
                    slots[text, beat.channel] = Slot(beat.channel, beat.window, text)
                slots[text, beat.channel].beats[take] = number
        # The user speaks of a value before any third party does.
        yield from sorted(slots.values(), key=lambda slot: slot.channel != "chat")


def _repeat_one(track: Track) -> None:
    """Mention some value of a steady thread twice: it is restated if it turns out true."""
    rng, slots = track.script.rng, track.slots
    source = rng.pick([index for index, slot in enumerate(slots) if slot.value is not None])
    place = rng.between(source + 1, len(slots))
    slots.insert(place, Slot("chat", slots[place - 1].window, slots[source].value))


def _make_room(track: Track) -> None:
    """Keep the days that a beat speaks of free of other slots, in every take."""
    beats, leeway = track.script.beats, track.script.conventions.leeway
    rooms: dict[int, list[tuple[int, int]]] = {}  # By beat: which side of it, and how many days.
    for beat in beats:
        for claim in beat.claims.values():
            for when in filter(None, (claim.day, claim.until, claim.due)):
                if isinstance(when, Near):
                    room = min(when.most, when.least + leeway * (claim.value.attribute.starts == "monday")) + 1
                    rooms.setdefault(when.beat, []).append((when.sign, room))
    for slot in track.slots:
        slot.pause = _DAYS_BETWEEN_MENTIONS if track.thread else 1
        for number in {*slot.beats.values()}:
            if beats[number].pause > slot.pause:
                slot.pause = beats[number].pause
            for sign, room in rooms.get(number, ()):
                if sign < 0:
                    slot.room_before = max(slot.room_before, room)
                else:
                    slot.room_after = max(slot.room_after, room)
