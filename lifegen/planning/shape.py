"""The size and mix of a story."""

from collections.abc import Mapping

from attrs import field, frozen

Range = tuple[int, int]


@frozen
class Pick:
    """One plot line out of `names`, in the given variant if it has that one."""

    names: tuple[str, ...]
    variant: str | None = None


@frozen(kw_only=True)
class Shape:
    stories: int = 16
    items: Range = (46, 54)
    days: Range = (186, 362)
    chapters: int = 1
    plotlines: Range = (8, 12)
    changes: Range = (2, 3)  # Plot lines that replace a standing value, at the least.
    layouts: Range = (4, 6)
    two_part_chats: int = 30  # per cent
    filler_items: int = 18  # per cent, where there is room
    documents: bool = True
    exchanges: Mapping[int, int] = field(factory=lambda: {1: 30, 2: 38, 3: 22, 4: 10})  # weights
    lineups: tuple[tuple[Pick, ...], ...] = ()  # If given, stories take these in turn, in place of a free draw.
    may_drop_layouts: bool = False  # When the user sets the item count, decoys give way before plot lines do.
    anchors: tuple[Pick, ...] = ()  # The first of the plot lines that change something.
    veiled: int = 0  # per cent of the asked threads. At 100, no other is asked about.
    manners: tuple[str, ...] = ()  # If given, the only ways in which a change is told.
    decoys: int | None = None  # Wrong values in the way of each asked fact.
    rounds: int = 0  # of news of the cast
    episodes: Mapping[str, Range] = field(
        factory=dict
    )  # By plot line that repeats: how often, in a chapter that has it.
    words: int = 0  # Filler pads a story to this many, unless the user gives a number.
    probes: Range = (0, 32)  # A story that cannot give the first number is drawn again. The second is aimed at.
    kinds: tuple[str, ...] = ()  # If given, the only kinds of probe.
    needed_kinds: tuple[str, ...] = ()  # A story that lacks one is drawn again.
    least_hops: int = 1  # for a probe with evidence
    most_hops: int | None = None
