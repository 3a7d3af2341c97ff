"""Choose the form of each part of each chat. It looks only at what every take shares, so no form hints at the truth."""

from bisect import bisect_left, insort
from calendar import SATURDAY
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

from attrs import frozen

from lifegen.planning.beats import Window
from lifegen.planning.plan import Plan, PlannedItem
from lifegen.planning.tellings import Telling
from lifegen.scenes.scene import Place
from lifegen.world.stream import Stream

Form = Literal["errand", "remark", "letter", "scene", "advice", "storyline"]
"""An errand is a clause with its own request, a remark is one with none, and a letter is pasted in whole."""

_CARRIERS: dict[Form, int] = {"errand": 72, "remark": 6, "letter": 22}
_FILLERS: dict[Form, int] = {"scene": 60, "advice": 11, "errand": 16, "remark": 1, "letter": 18}
# There are few letters, and in a very long life each would come round many times.
_PADDING: dict[Form, int] = {**_FILLERS, "advice": 22, "errand": 12, "letter": 4}
# The attribute whose change ends a storyline of each place.
_ENDED_BY = {"home": "city", "work": "employer"}
_SETTLING = timedelta(3)
_AROUND_AN_EVENT = timedelta(28)
_SHARE_CONTINUED = 12  # per cent of padding, while a storyline runs


@frozen
class Storyline:
    """A slow thread that touches no tracked fact. Its sections are `storyline.PLACE.NAME.1` and on."""

    place: Place
    name: str
    steps: int

    def section(self, step: object) -> str:
        return f"storyline.{self.place}.{self.name}.{step}"


class Passage(NamedTuple):
    """One part of a chat. `thread` names the storyline that it belongs to, which keeps its people."""

    form: Form
    telling: Telling | None = None
    follow_ups: int = 0
    section: str = ""
    thread: str = ""


class Staging:
    def __init__(self, plan: Plan, exchanges: Mapping[int, int]) -> None:
        self._plan = plan
        self._exchanges = exchanges
        self._circumstances = [*plan.circumstances(), *(("trip", days) for days in plan.absences)]
        self._unsettled = [
            (each.attribute, Window(each.days.first, each.days.last + _SETTLING)) for each in plan.upheavals
        ]
        self._last_days: dict[str, list[date]] = defaultdict(list)  # of each attribute's upheavals, in order
        for each in plan.upheavals:
            insort(self._last_days[each.attribute], each.days.last)
        self._episodes: dict[str, Passage] = {}  # by item
        self._spare_chats = [
            (item.at.date(), item) for item in plan.items if item.channel == "chat" and not all(item.parts)
        ]
        self._running: list[tuple[Storyline, Window]] = []

    def states(self, day: date) -> set[str]:
        return {state for state, days in self._circumstances if days.first <= day <= days.last}

    def places(self, day: date) -> set[Place]:
        """What may be taken for granted on a day."""
        states = self.states(day)
        states.update([attribute for attribute, days in self._unsettled if days.first <= day <= days.last])
        places: set[Place] = {"anywhere"}
        if states.isdisjoint(("trip", "illness", "city")):
            places.add("home")
        if states.isdisjoint(("trip", "jobless", "employer")) and day.weekday() < SATURDAY:
            places.add("work")
        return places

    def era(self, attribute: str, day: date) -> int:
        """How many times the attribute may have changed by then. Each era has its own friends or colleagues."""
        return bisect_left(self._last_days[attribute], day)

    def place_events(self, sections: Container[str], rng: Stream) -> None:
        """Give each upheaval its run-up and, if it surely happened, its aftermath."""
        for each in self._plan.upheavals:
            first, last = each.days.first - _SETTLING, each.days.last + _SETTLING
            windows = {
                "before": Window(first - _AROUND_AN_EVENT, first),
                "after": Window(last, last + _AROUND_AN_EVENT),
            }
            for side, window in windows.items():
                section = f"event.{each.attribute}.{side}"
                if section in sections and (each.certain or side == "before"):
                    free = [item for item in self._free(window) if {"home", "work"} <= self.places(item.at.date())]
                    for item in rng.shuffled(free)[: 1 + (side == "after")]:
                        self._episodes[item.item_id] = Passage("storyline", section=section)

    def place_storyline(self, storyline: Storyline, chapter: Window, rng: Stream) -> None:
        """Tell its steps in order, some days apart, for as long as the life lets it go on."""
        due = chapter.first + timedelta(rng.between(0, chapter.days // 2))
        days: list[date] = []
        ends = _ENDED_BY.get(storyline.place, "")
        for item in self._free(Window(due, chapter.last)):
            day = item.at.date()
            if len(days) == storyline.steps or (days and self.era(ends, day) != self.era(ends, days[0])):
                break
            if day >= due and storyline.place in self.places(day) and self.states(day).isdisjoint(("trip", "illness")):
                days.append(day)
                self._episodes[item.item_id] = Passage(
                    "storyline", section=storyline.section(len(days)), thread=storyline.name
                )
                due = day + timedelta(rng.between(3, 14))
        if days:
            self._running.append((storyline, Window(days[0] + timedelta(1), days[-1] - timedelta(1))))

    def _free(self, days: Window) -> Iterator[PlannedItem]:
        for day, item in self._spare_chats:
            if days.first <= day <= days.last and item.item_id not in self._episodes:
                yield item

    def passages(self, item: PlannedItem, rng: Stream, *, padding: bool = False) -> Sequence[Passage]:
        episode = self._continued(item, rng) if padding else self._episodes.get(item.item_id)
        passages = []
        for telling in item.parts:
            form = rng.weighted(_CARRIERS if telling else _PADDING if padding else _FILLERS)
            if telling is None and episode is not None:
                passages.append(episode)
                episode = None
            else:
                passages.append(Passage(form, telling))
        exchanges = rng.weighted(self._exchanges)
        if passages[0].form == "remark":
            # People make a remark once they are talking, and seldom open a chat for it.
            alone = len(passages) == 1 and exchanges > 1
            passages[:1] = [Passage("scene"), passages[0]] if alone else [passages[0]._replace(form="errand")]
        spare = exchanges - len(passages)
        return [each._replace(follow_ups=spare) for each in passages] if spare > 0 else passages

    def _continued(self, item: PlannedItem, rng: Stream) -> Passage | None:
        day = item.at.date()
        running = [each for each, days in self._running if day in days and each.place in self.places(day)]
        if not running or "illness" in self.states(day) or not rng.chance(_SHARE_CONTINUED):
            return None
        storyline = rng.pick(running)
        return Passage("storyline", section=storyline.section("meanwhile"), thread=storyline.name)
