"""What every edition's writer is given, and the rows that it returns."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from lifegen.planning.plan import Plan, PlannedItem
from lifegen.planning.shape import Shape
from lifegen.render.bank import Bank
from lifegen.render.chat import Line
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
    turns, mentions = [], []
    for number, (speaker, marked) in enumerate(lines):
        text, spans = (marked, []) if marked.isascii() else pen.marks.located(marked)
        turns.append(Turn(speaker, text))
        for start, end, mark in spans:
            mentions.append(Mention(plan.story_id, item.item_id, number, start, end, text[start:end], *mark))
    return Item(plan.story_id, item.item_id, item.at, item.channel, tuple(turns)), mentions


def _word_count(item: Item) -> int:
    return sum(len(turn.text.split()) for turn in item.turns)


def padded_text(
    written: Sequence[tuple[Item, list[Mention]]],
    extra: Iterator[tuple[Item, list[Mention]]],
    least_words: int,
    notes: Sequence[Note] = (),
) -> Text:
    """The items with as many of `extra` as it takes to reach `least_words`, in time order."""
    every = list(written)
    words = sum(_word_count(item) for item, _ in every) if least_words else 0
    while words < least_words:
        every.append(next(extra))
        words += _word_count(every[-1][0])
    every.sort(key=lambda pair: pair[0].at)
    return Text([item for item, _ in every], [mention for _, mentions in every for mention in mentions], notes)
