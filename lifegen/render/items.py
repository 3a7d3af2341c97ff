"""What every edition's writer is given, and the rows that it returns."""

from collections.abc import Sequence

from attrs import frozen

from lifegen.planning.plan import Plan, PlannedItem
from lifegen.planning.shape import Shape
from lifegen.render.bank import Bank
from lifegen.render.chat import Line
from lifegen.render.marks import plain
from lifegen.render.pen import Pen
from lifegen.render.voices import Voice
from lifegen.schema.rows import Item, Mention, Turn

SENDERS = 16


@frozen
class Brief:
    """How to word story `number` of a seed. `filler` is the least number of words."""

    bank: Bank
    shape: Shape
    voice: Voice
    filler: int
    seed: int
    number: int


@frozen
class Note:
    """What an item says of an option or a condition, which a memory must keep until it is settled."""

    item_id: str
    attribute: str
    text: str


@frozen
class Text:
    """A story's items in time order, and the mentions in them."""

    items: Sequence[Item]
    mentions: Sequence[Mention]
    notes: Sequence[Note] = ()


def item_of(plan: Plan, item: PlannedItem, lines: Sequence[Line], pen: Pen) -> tuple[Item, list[Mention]]:
    turns = tuple([Turn(speaker, plain(text)) for speaker, text in lines])
    mentions = [
        Mention(
            plan.story_id, item.item_id, number, start, end, turns[number].text[start:end],
            mark.subject, mark.attribute, mark.value, mark.role,
        )
        for number, (_, marked) in enumerate(lines) if not marked.isascii()
        for start, end, mark in pen.marks.spans(marked)
    ]  # fmt: skip
    return Item(plan.story_id, item.item_id, item.at, item.channel, turns), mentions


def word_count(item: Item) -> int:
    return sum(len(turn.text.split()) for turn in item.turns)
