"""Put a plan into words."""

from calendar import SUNDAY
from collections.abc import Iterator

from lifegen.planning.padding import padding
from lifegen.planning.plan import Plan, PlannedItem
from lifegen.planning.shape import Shape
from lifegen.render.chat import Line, write_chat
from lifegen.render.documents import write_document
from lifegen.render.marks import plain
from lifegen.render.pen import Pen
from lifegen.schema.rows import Item, Mention, Turn
from lifegen.world.pools import STEMS
from lifegen.world.stream import Stream

_SENDERS = 16
_OPENING_HOURS = range(9, 18)


def write_items(plan: Plan, shape: Shape, pen: Pen, filler: int, rng: Stream) -> tuple[list[Item], list[Mention]]:
    """The story's items in time order, padded to at least `filler` words, and the mentions in them."""
    spare = plan.supply.copy()
    senders = spare.take(lambda _, rng: rng.shuffled(STEMS), rng.fork("senders"), _SENDERS)
    circumstances = plan.circumstances()
    pen.reserved = {told.value for telling in plan.tellings for told in telling.claims.values()}

    def write(item: PlannedItem) -> tuple[Item, list[Mention]]:
        if item.channel == "chat":
            day = item.at.date()
            states = [state for state, days in circumstances if day in days]
            if len(item.parts) > 1:
                states.append("two_subjects")
            if item.at.weekday() == SUNDAY or item.at.hour not in _OPENING_HOURS:
                states.append("out_of_hours")
            unfit = {need for state in states for need in pen.bank.language["unfit"].get(state, ())}
            lines = write_chat(item.parts, shape.exchanges, unfit, pen)
        else:
            lines = [("third_party", write_document(item, plan.people[0], senders, pen))]
        turns = tuple(Turn(speaker, plain(text)) for speaker, text in lines)
        row = Item(plan.story_id, item.item_id, item.at, item.channel, turns)
        return row, list(_mentions(row, lines, pen))

    written = [write(item) for item in plan.items]
    if filler:
        # Padding is written last and from its own stream, so it leaves every other item as it was.
        pen.avoids_repeats = False
        words = sum(_words(item) for item, _ in written)
        extra = padding(plan, shape, spare, rng.fork("padding"))
        while words < filler:
            written.append(write(next(extra)))
            words += _words(written[-1][0])
        written.sort(key=lambda pair: pair[0].at)
    return [item for item, _ in written], [mention for _, mentions in written for mention in mentions]


def _words(item: Item) -> int:
    return sum(len(turn.text.split()) for turn in item.turns)


def _mentions(item: Item, lines: list[Line], pen: Pen) -> Iterator[Mention]:
    for number, (_, marked) in enumerate(lines):
        for start, end, mark in pen.marks.spans(marked):
            text = item.turns[number].text[start:end]
            yield Mention(
                item.story_id,
                item.item_id,
                number,
                start,
                end,
                text,
                mark.subject,
                mark.attribute,
                mark.value,
                mark.role,
            )
