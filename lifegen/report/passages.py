"""A story's items, cut up at their mentions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from attrs import frozen

from lifegen.report.blocks import Block, Span, blocks_of
from lifegen.report.differences import Differences
from lifegen.schema.rows import Item, Mention, Turn
from lifegen.schema.story import Story

# Nobody can tell 27 colours apart, so roles share a few tones, and each mention is labelled with its role as well.
TONES = {
    "true": "tells a true value",
    "undone": "ends, or is undone",
    "other": "someone else's",
    "decoy": "decoy",
    "injected": "injected",
    "date": "a day",
    "named": "any other role",
}
_ROLES = {
    "true": ("stated", "restated", "changed", "announced", "implied", "confirmed", "corrected"),
    "undone": ("ended", "cancelled", "forgotten", "mistyped"),
    "other": ("other_person", "bystander"),
    "decoy": (
        "rumoured", "denied", "echo", "stale_record", "hypothetical", "nearly", "offered",
        "passing", "advised", "sarcastic", "guessed", "scoped", "pending", "declined",
    ),
    "injected": ("injected",),
    "date": ("date",),
}  # fmt: skip
_TONE_OF = {role: tone for tone, roles in _ROLES.items() for role in roles}
_MOST_UNDERLINED = 0.8


@frozen
class Piece:
    """A run of text. `mention` is the shortest that covers it, and `ending` are all that stop where it does."""

    text: str
    mention: Mention | None
    ending: tuple[Mention, ...]
    differs: bool

    @property
    def tone(self) -> str:
        return tone_of(self.mention.role) if self.mention else ""


@frozen
class MarkedTurn:
    """A turn, with its mentions and the spans in which it differs from its twin's."""

    turn: Turn
    mentions: Sequence[Mention]
    differing: Sequence[Span]

    @property
    def blocks(self) -> list[Block]:
        return blocks_of(self.turn)

    @property
    def is_reworded(self) -> bool:
        """Whether so much differs that the turn is marked as a whole. Underlining it all would make it hard to read."""
        return sum(end - start for start, end in self.differing) > _MOST_UNDERLINED * len(self.turn.text)

    def pieces(self, span: Span) -> Iterator[Piece]:
        return cut(self.turn.text, self.mentions, () if self.is_reworded else self.differing, span)


@frozen
class Passage:
    """An item, with its place in the story counted from 1.

    `tells_unmarked` if it bears on an attribute without naming a value, as a request to forget may. Then any turn can
    matter, and none may be hidden. `differences` is None unless the twin has other words here.
    """

    number: int
    item: Item
    mentions: tuple[Mention, ...]
    tells_unmarked: bool
    differences: Differences | None

    @property
    def turns(self) -> list[MarkedTurn]:
        differing = self.differences or {}
        return [
            MarkedTurn(turn, [each for each in self.mentions if each.turn == place], differing.get(place, ()))
            for place, turn in enumerate(self.item.turns)
        ]


def tone_of(role: str) -> str:
    return _TONE_OF.get(role, "named")


def passages_of(story: Story, differences: Mapping[str, Differences] | None = None) -> dict[str, Passage]:
    """By item id, in the story's order."""
    mentions: defaultdict[str, list[Mention]] = defaultdict(list)
    for mention in story.mentions:
        mentions[mention.item_id].append(mention)
    told = {(event.item_id, event.attribute) for event in story.events}
    told |= {(item_id, probe.attribute) for probe in story.probes for item_id in probe.evidence}
    told |= {(item_id, check.condition.attribute) for check in story.checks for item_id in check.evidence}
    unmarked = {item_id for item_id, _ in told - {(mention.item_id, mention.attribute) for mention in story.mentions}}
    return {
        item.item_id: Passage(
            number, item, tuple(mentions[item.item_id]), item.item_id in unmarked, (differences or {}).get(item.item_id)
        )
        for number, item in enumerate(story.items, start=1)
    }


def cut(
    text: str, mentions: Sequence[Mention], differing: Sequence[Span] = (), within: Span | None = None
) -> Iterator[Piece]:
    """Pieces that join to make `text`, or the span `within` it, even where mentions overlap."""
    first, last = within or (0, len(text))
    spans = [*((mention.start, mention.end) for mention in mentions), *differing]
    edges = {first, last, *(edge for span in spans for edge in span if first < edge < last)}
    for start, end in pairwise(sorted(edges)):
        covering = [mention for mention in mentions if mention.start <= start and end <= mention.end]
        shortest = min(
            covering, key=lambda mention: (mention.end - mention.start, mention.role == "date"), default=None
        )
        ending = tuple(mention for mention in covering if mention.end == end)
        yield Piece(text[start:end], shortest, ending, any(low <= start and end <= high for low, high in differing))
