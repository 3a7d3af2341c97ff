"""A story's items, cut up at their mentions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import frozen

from lifegen.schema.rows import Item, Mention
from lifegen.schema.story import Story

# Nobody can tell 27 colours apart, so roles share six tones, and each mention is labelled with its role as well.
TONES = {
    "true": "tells a true value",
    "undone": "ends, or is undone",
    "other": "someone else's",
    "decoy": "decoy",
    "injected": "injected",
    "date": "a day",
}
_ROLES = {
    "true": ("stated", "restated", "changed", "announced", "implied", "confirmed", "corrected"),
    "undone": ("ended", "cancelled", "forgotten", "mistyped"),
    "other": ("other_person", "bystander"),
    "injected": ("injected",),
    "date": ("date",),
}
_TONE_OF = {role: tone for tone, roles in _ROLES.items() for role in roles}


@frozen
class Piece:
    """A run of text. `mention` is the shortest that covers it, and `ending` are all that stop where it does."""

    text: str
    mention: Mention | None
    ending: tuple[Mention, ...]

    @property
    def tone(self) -> str:
        return tone_of(self.mention.role) if self.mention else ""


@frozen
class Passage:
    """An item, with its place in the story counted from 1.

    `tells_unmarked` if it bears on an attribute without naming a value, as a request to forget may. Then any turn can
    matter, and none may be hidden.
    """

    number: int
    item: Item
    mentions: tuple[Mention, ...]
    tells_unmarked: bool

    @property
    def turns(self) -> list[tuple[str, list[Piece]]]:
        return [
            (turn.speaker, list(cut(turn.text, [mention for mention in self.mentions if mention.turn == place])))
            for place, turn in enumerate(self.item.turns)
        ]


def tone_of(role: str) -> str:
    return _TONE_OF.get(role, "decoy")


def passages_of(story: Story) -> dict[str, Passage]:
    """By item id, in the story's order."""
    mentions: defaultdict[str, list[Mention]] = defaultdict(list)
    for mention in story.mentions:
        mentions[mention.item_id].append(mention)
    told = {(event.item_id, event.attribute) for event in story.events}
    told |= {(item_id, probe.attribute) for probe in story.probes for item_id in probe.evidence}
    told |= {(item_id, check.condition.attribute) for check in story.checks for item_id in check.evidence}
    unmarked = {item_id for item_id, _ in told - {(mention.item_id, mention.attribute) for mention in story.mentions}}
    return {
        item.item_id: Passage(number, item, tuple(mentions[item.item_id]), item.item_id in unmarked)
        for number, item in enumerate(story.items, start=1)
    }


def cut(text: str, mentions: Sequence[Mention]) -> Iterator[Piece]:
    """Pieces that join to make `text`, even where mentions overlap."""
    edges = {0, len(text), *(edge for mention in mentions for edge in (mention.start, mention.end))}
    for start, end in pairwise(sorted(edges)):
        covering = [mention for mention in mentions if mention.start <= start and end <= mention.end]
        shortest = min(
            covering, key=lambda mention: (mention.end - mention.start, mention.role == "date"), default=None
        )
        yield Piece(text[start:end], shortest, tuple(mention for mention in covering if mention.end == end))
