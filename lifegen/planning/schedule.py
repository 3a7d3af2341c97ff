"""Give every slot an item, and every item a time."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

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
        self._chapters = chapters
        self._absences = absences

    def book(self, day: date, channel: Channel) -> Booking:
        rng = self._rng
        while True:
            at = datetime.combine(day, time(rng.between(7, 22), rng.between(0, 59), rng.between(0, 59)))
            if at not in self.taken:
                self.taken.add(at)
                return Booking(at, channel, 2 if channel == "chat" and rng.chance(self._shape.two_part_chats) else 1)

    def book_filler(self) -> Booking:
        while True:
            chapter = self._rng.pick(self._chapters)
            day = chapter.first + timedelta(self._rng.between(0, chapter.days - 1))
            if not any(day in absence for absence in self._absences):
                return self.book(day, self._rng.weighted(self._channels) if self._shape.documents else "chat")


def schedule(tracks: Sequence[Track], stage: Stage, count: int, shape: Shape, rng: Stream) -> list[Booking]:
    """Exactly `count` items in time order, holding every slot of every track."""
    absences = [absence for track in tracks for absence in track.script.absences]
    diary = Diary(stage.chapters, absences, shape, stage.conventions, rng)
    items: list[Booking] = []
    waiting = sum(len(track.slots) for track in tracks)

    # Tight windows go first, so that the slots with a choice are the ones that share an item.
    for track in sorted(tracks, key=lambda t: (min((s.window.days for s in t.slots), default=0) > 60, -len(t.slots))):
        blocked = [absence for absence in absences if absence not in track.script.absences]
        deadlines = _deadlines(track.slots)
        previous: tuple[date, Slot] | None = None
        for index, slot in enumerate(track.slots):
            first = slot.window.first + timedelta(slot.room_before)
            if previous is not None:
                first = max(first, previous[0] + _gap(previous[1], slot))
            free = Window(first, deadlines[index])
            if free.days < 1:
                raise DoesNotFit
            rivals = sum(deadline <= slot.window.last for deadline in deadlines[index:])
            reach = 2 * (free.days - 1) // (rivals + 1)
            if previous is not None and slot.within is not None:
                reach = min(reach, max(0, slot.within - (first - previous[0]).days))
            target = first + timedelta(rng.between(0, reach))

            spare = count - count * shape.filler_items // 100 - len(items)
            crowded = 100 - 100 * max(spare, 0) // waiting
            item = None
            if slot.channel == "chat" and rng.chance(max(_SHARE_WOVEN, crowded)):
                near = free if len(items) == count else Window(first, min(free.last, first + timedelta(2 * reach)))
                item = _shared_chat(items, near, target, blocked)
            if item is None:
                if len(items) == count:
                    raise DoesNotFit
                item = diary.book(_nearest_free(target, free, blocked), slot.channel)
                items.append(item)
            item.slots.append((track, slot))
            previous = item.at.date(), slot
            waiting -= 1

    items += [diary.book_filler() for _ in range(count - len(items))]
    return sorted(items, key=lambda item: item.at)


def _gap(earlier: Slot, later: Slot) -> timedelta:
    return timedelta(max(earlier.room_after, later.room_before, later.pause))


def _deadlines(slots: Sequence[Slot]) -> list[date]:
    """The last day for each slot that leaves room for the rest."""
    deadlines = [slot.window.last - timedelta(slot.room_after) for slot in slots]
    for index in reversed(range(len(slots) - 1)):
        deadlines[index] = min(deadlines[index], deadlines[index + 1] - _gap(slots[index], slots[index + 1]))
    return deadlines


def _shared_chat(items: Sequence[Booking], near: Window, target: date, blocked: Sequence[Window]) -> Booking | None:
    open_chats = [
        item
        for item in items
        if len(item.slots) < item.parts and item.at.date() in near
        if not any(item.at.date() in absence for absence in blocked)
    ]
    return min(open_chats, key=lambda item: abs(item.at.date() - target), default=None)


def _nearest_free(target: date, free: Window, blocked: Sequence[Window]) -> date:
    for distance in range(free.days):
        for day in (target - timedelta(distance), target + timedelta(distance)):
            if day in free and not any(day in absence for absence in blocked):
                return day
    raise DoesNotFit
