"""A list of options, and the handles that later single one out without naming it."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from lifegen.schema.rows import Person
from lifegen.world.catalogue import Measure
from lifegen.world.stream import Stream

HandleKind = Literal["feature", "lowest", "highest", "place", "backer"]
_HANDLES: dict[HandleKind, int] = {"feature": 50, "lowest": 140, "highest": 70, "place": 7, "backer": 70}
_SHARE_BACKED = 35
MONTHS = 12


@frozen
class Option:
    """`feature` numbers one of the attribute's features, in the order that its offer's `shuffle` gives them."""

    value: str
    feature: int
    measure: int | None
    backer: Person | None


@frozen
class Offer:
    """With `deciding`, the user is weighing a change. Without it, the list only came up."""

    options: tuple[Option, ...]
    unit: str
    shuffle: int
    deciding: bool


@frozen
class Handle:
    """What fits the option at `place`, and no other."""

    offer: Offer
    place: int
    kind: HandleKind


def draw_offer(
    values: Sequence[str],
    measure: Measure | None,
    people: Sequence[Person],
    rng: Stream,
    *,
    deciding: bool,
    after: Offer | None = None,
) -> Offer:
    """Everything about an option is drawn apart from its value. Features run on from the offer that it is `after`."""
    first, shuffle = (after.options[-1].feature + 1, after.shuffle) if after else (0, rng.between(0, 2**30))
    numbers = rng.shuffled(range(measure.least, measure.most + 1)) if measure else []
    backers = rng.shuffled(people) if deciding else []
    options = tuple(
        Option(
            value, first + place, numbers[place] if numbers else None,
            backers.pop() if backers and rng.chance(_SHARE_BACKED) else None,
        )
        for place, value in enumerate(values)
    )  # fmt: skip
    return Offer(options, measure.unit if measure else "", shuffle, deciding)


def draw_handle(offer: Offer, place: int, rng: Stream) -> Handle:
    option, measures = offer.options[place], [each.measure or 0 for each in offer.options]
    fits = {"lowest": option.measure == min(measures), "highest": option.measure == max(measures)}
    fits["backer"] = option.backer is not None
    return Handle(offer, place, rng.weighted({kind: n for kind, n in _HANDLES.items() if fits.get(kind, True)}))
