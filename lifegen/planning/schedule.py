"""Give every slot an item, and every item a time. Days are ordinals here, since most of the work is arithmetic."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime, time
from itertools import pairwise
from operator import attrgetter

from attrs import define, field

from lifegen.planning.beats import Window
from lifegen.planning.conventions import Conventions
from lifegen.planning.layout import Slot, Track
from lifegen.planning.shape import Shape
from lifegen.planning.stage import DoesNotFit, Stage
from lifegen.schema.rows import Channel
from lifegen.world.stream import Stream

_SHARE_WOVEN = 25


@define(eq=False)
class Booking:
    """An item as the schedule sees it: a time, and room for `parts` tellings."""

    day: int
    at: datetime
    channel: Channel
    parts: int
    slots: list[tuple[Track, Slot]] = field(factory=list)


class Diary:
    """Hands out times and item shapes. Both are drawn before anything is put in them, so they reveal nothing."""

    def __init__(
        self,
        chapters: Sequence[Window],
        absences: Sequence[Window],
        shape: Shape,
        conventions: Conventions,
        rng: Stream,
    ) -> None:
        self._channels = conventions.filler_channels
        self.taken: set[datetime] = set()
        self._shape = shape
        self._rng = rng
        self._chapters = [_days_of(chapter) for chapter in chapters]
        self.away = _days_in(absences)

    def book(self, day: int, channel: Channel) -> Booking:
        rng, on = self._rng, date.fromordinal(day)
        while True:
            at = datetime.combine(on, time(rng.between(7, 22), rng.between(0, 59), rng.between(0, 59)))
            if at not in self.taken:
                self.taken.add(at)
                parts = 2 if channel == "chat" and rng.chance(self._shape.two_part_chats) else 1
                return Booking(day, at, channel, parts)

    def book_filler(self) -> Booking:
        rng = self._rng
        while True:
            day = rng.pick(rng.pick(self._chapters))
            if day not in self.away:
                return self.book(day, rng.weighted(self._channels) if self._shape.documents else "chat")


def schedule(tracks: Sequence[Track], stage: Stage, count: int, shape: Shape, rng: Stream) -> list[Booking]:
    """Exactly `count` items in time order, holding every slot of every track."""
    absences = [absence for track in tracks for absence in track.script.absences]
    diary = Diary(stage.chapters, absences, shape, stage.conventions, rng)
    items: list[Booking] = []
    open_chats: list[Booking] = []  # Those with room for another slot.
    waiting = sum(len(track.slots) for track in tracks)
    for_slots = count - count * shape.filler_items // 100

    for track in sorted(tracks, key=_tight_first):
        own = track.script.absences
        blocked = _days_in(absence for absence in absences if absence not in own) if own else diary.away
        gaps = _gaps(track.slots)
        deadlines = _deadlines(track.slots, gaps)
        previous = 0  # The day of the slot before.
        for index, slot in enumerate(track.slots):
            first, last = (
                max(slot.window.first.toordinal() + slot.room_before, previous + gaps[index]),
                deadlines[index],
            )
            if first > last:
                raise DoesNotFit
            rivals = bisect_right(deadlines, slot.window.last.toordinal(), index) - index
            reach = 2 * (last - first) // (rivals + 1)
            if previous and slot.within is not None:
                reach = min(reach, max(0, slot.within - (first - previous)))
            target = first + rng.between(0, reach)

            # A chat is shared more readily as the spare items run out.
            crowded = 100 - 100 * (for_slots - len(items)) // waiting
            item = None
            if slot.channel == "chat" and rng.chance(max(_SHARE_WOVEN, crowded)):
                until = last if len(items) == count else min(last, first + 2 * reach)
                item = _shared_chat(open_chats, first, until, target, blocked)
            if item is not None:
                open_chats.remove(item)
            elif len(items) == count:
                raise DoesNotFit
            else:
                item = diary.book(_nearest_free(target, first, last, blocked), slot.channel)
                items.append(item)
                if item.parts > 1:
                    open_chats.append(item)
            item.slots.append((track, slot))
            previous = item.day
            waiting -= 1

    items += [diary.book_filler() for _ in range(count - len(items))]
    return sorted(items, key=attrgetter("at"))


def _days_of(window: Window) -> range:
    return range(window.first.toordinal(), window.last.toordinal() + 1)


def _days_in(windows: Iterable[Window]) -> set[int]:
    return {day for window in windows for day in _days_of(window)}


def _tight_first(track: Track) -> tuple[bool, int]:
    """Tight windows go first, so that the slots with a choice are the ones that share an item."""
    return min([slot.window.days for slot in track.slots] or [0]) > 60, -len(track.slots)


def _gaps(slots: Sequence[Slot]) -> list[int]:
    """The fewest days to each slot from the one before."""
    return [0, *[max(earlier.room_after, later.room_before, later.pause) for earlier, later in pairwise(slots)]]


def _deadlines(slots: Sequence[Slot], gaps: Sequence[int]) -> list[int]:
    """The last day for each slot that leaves room for the rest. Each is later than the one before."""
    deadlines = [slot.window.last.toordinal() - slot.room_after for slot in slots]
    for index in range(len(slots) - 1, 0, -1):
        deadlines[index - 1] = min(deadlines[index - 1], deadlines[index] - gaps[index])
    return deadlines


def _shared_chat(
    chats: Sequence[Booking], first: int, last: int, target: int, blocked: Collection[int]
) -> Booking | None:
    near = [item for item in chats if first <= item.day <= last and item.day not in blocked]
    return min(near, key=lambda item: abs(item.day - target)) if near else None


def _nearest_free(target: int, first: int, last: int, blocked: Collection[int]) -> int:
    for distance in range(last - first + 1):
        for day in (target - distance, target + distance):
            if first <= day <= last and day not in blocked:
                return day
    raise DoesNotFit
