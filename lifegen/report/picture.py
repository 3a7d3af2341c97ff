"""The geometry of a story's timeline. Widths are percentages, so that the picture fits any window."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from math import ceil

from attrs import frozen

from lifegen.report.page import words
from lifegen.report.passages import Passage, tone_of
from lifegen.schema.rows import USER, Event, Fact
from lifegen.schema.story import Story

_MOST_TICKS = 10
_DAYS_AHEAD = 90
_THINNEST = 0.6
_LETTER = 1.15  # The width of a letter, in a picture about 550 pixels wide.


@frozen
class Axis:
    first: date
    last: date

    def x(self, day: date, days_later: float = 0) -> float:
        share = ((day - self.first).days + days_later) / ((self.last - self.first).days + 1)
        return round(100 * min(max(share, 0), 1), 2)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        first, last = self.first.year * 12 + self.first.month, self.last.year * 12 + self.last.month
        least = (last - first) // _MOST_TICKS + 1
        step = next((step for step in (1, 2, 3, 6) if step >= least), 12 * ceil(least / 12))
        days = [date(month // 12, month % 12 + 1, 1) for month in range(first, last) if month % step == 0]
        years = [0, *(day.year for day in days)]
        return [
            (self.x(day), f"{day:%b}" if day.year == before else f"{day:%b %Y}")
            for day, before in zip(days, years, strict=False)
            if self.x(day) < 96
        ]


@frozen
class Bar:
    """A fact. Its label stands `inside`, `after` or `before` it."""

    x: float
    width: float
    lane: int
    label: str
    side: str
    state: str
    title: str


@frozen
class Dot:
    """A mention, or an item that moves a fact without naming its value."""

    x: float
    tone: str
    number: int
    title: str


@frozen
class Row:
    attribute: str
    bars: tuple[Bar, ...]
    dots: tuple[Dot, ...]

    @property
    def lanes(self) -> int:
        return max((bar.lane + 1 for bar in self.bars), default=0)


def axis_of(story: Story) -> Axis:
    """The story's days, with a margin for what came before, and room for what is booked soon after."""
    days = [day for event in story.events for day in (event.valid_from, event.valid_until) if day]
    last = max([story.today, *(day for day in days if (day - story.today).days <= _DAYS_AHEAD)])
    margin = timedelta(days=max(2, (last - story.start).days // 40))
    return Axis(story.start - margin, last + margin)


def rows_of(story: Story, passages: Mapping[str, Passage], axis: Axis) -> list[Row]:
    """A row for each attribute that is told of, the most mentioned first."""
    facts: dict[str, list[tuple[Fact | Event, str]]] = {}
    for fact, state in _told(story):
        facts.setdefault(fact.attribute, []).append((fact, state))
    dots: dict[str, dict[Dot, None]] = {}
    for passage in passages.values():
        day = passage.item.at.date()
        for mention in passage.mentions:
            if mention.attribute:
                title = f"#{passage.number}, {day}: {mention.value} ({words(mention.role)})"
                dot = Dot(axis.x(day, 0.5), tone_of(mention.role), passage.number, title)
                dots.setdefault(mention.attribute, {})[dot] = None
    for event in story.events:
        passage = passages[event.item_id]
        if all(mention.attribute != event.attribute for mention in passage.mentions):
            day = passage.item.at.date()
            title = f"#{passage.number}, {day}: {event.value} ({event.op}, with no value named)"
            dot = Dot(axis.x(day, 0.5), "true" if event.op == "assert" else "undone", passage.number, title)
            dots.setdefault(event.attribute, {})[dot] = None
    rows = [
        Row(
            name, tuple(_bars(facts.get(name, ()), axis)), tuple(sorted(dots.get(name, ()), key=lambda dot: dot.number))
        )
        for name in facts | dots
    ]
    return sorted(rows, key=lambda row: (-len(row.dots), row.attribute))


def _told(story: Story) -> Iterator[tuple[Fact | Event, str]]:
    for fact in story.facts:
        if fact.told_in:
            yield fact, "forgotten" if fact.forgotten_in else "true" if fact.subject == USER else "other"
    yield from ((event, "retracted") for event in story.events if event.op == "retract")


def _bars(facts: Iterable[tuple[Fact | Event, str]], axis: Axis) -> Iterator[Bar]:
    lanes: list[list[tuple[float, float]]] = []
    for fact, state in sorted(facts, key=lambda pair: (pair[0].subject != USER, pair[1] != "true", pair[0].valid_from)):
        left = min(axis.x(fact.valid_from), 100 - _THINNEST)
        right = max(axis.x(fact.valid_until or axis.last, 1), left + _THINNEST)
        label = fact.value if fact.subject == USER else f"{fact.subject}: {fact.value}"
        label += f" ({state})" if state in ("forgotten", "retracted") else ""
        room = _LETTER * (len(label) + 2)
        side, span = "inside", (left, right)
        if room > right - left and right + room <= 100:
            side, span = "after", (left, right + room)
        elif room > right - left and left >= room:
            side, span = "before", (left - room, right)
        free = (n for n, taken in enumerate(lanes) if all(span[1] <= low or high <= span[0] for low, high in taken))
        lane = next(free, len(lanes))
        if lane == len(lanes):
            lanes.append([])
        lanes[lane].append(span)
        title = f"{label}, from {fact.valid_from}" + (f" to {fact.valid_until}" if fact.valid_until else "")
        yield Bar(left, round(right - left, 2), lane, label, side, state, title)
