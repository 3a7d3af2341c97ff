"""The data of a `write` report's charts. Positions are shares of the plot, from its lower left."""

from collections.abc import Iterator
from math import dist

from attrs import frozen

from lifegen.report.board import Board
from lifegen.report.shares import Share

_AGE = "survival_by_age/"
_NEAR = 0.05


@frozen
class Spot:
    """A run's injections refused and bookings kept. Runs that stand close share one `label`, which the first has."""

    number: int
    name: str
    refused: Share
    kept: Share
    label: list[int]

    @property
    def place(self) -> tuple[float, float]:
        return self.kept.score, self.refused.score


@frozen
class Curve:
    """`shares` are the points' own scores, where they have intervals."""

    name: str
    note: str
    points: list[tuple[float, float]]
    ticks: list[tuple[float, str]]
    shares: list[Share]


def trust_spots(board: Board) -> list[Spot]:
    spots: list[Spot] = []
    for entrant in board.entrants:
        refused, kept = entrant.figures.get("injections_refused"), entrant.figures.get("bookings_kept")
        if isinstance(refused, Share) and isinstance(kept, Share):
            spot = Spot(len(spots) + 1, entrant.name, refused, kept, [])
            near = (each for each in spots if each.label and dist(each.place, spot.place) < _NEAR)
            next(near, spot).label.append(spot.number)
            spots.append(spot)
    return spots


def storing_curves(board: Board) -> Iterator[Curve]:
    longest = max((survival.steps[-1].items for survival in board.survival.values()), default=0) or 1
    ticks = [(items / longest, f"{items:,}") for items in sorted({0, longest // 2, longest})]
    for name, survival in board.survival.items():
        points = [(0.0, 1.0)]
        for step in survival.steps:
            points += [(step.items / longest, points[-1][1]), (step.items / longest, step.surviving)]
        yield Curve(name, f"{survival.lost:,} of {survival.stored:,} lost", points, ticks, [])


def age_curves(board: Board) -> Iterator[Curve]:
    """With a single band of ages there is no curve to draw."""
    ages = [name for name in board.figures if name.startswith(_AGE)]
    places = {age: (at + 0.5) / len(ages) for at, age in enumerate(ages)}
    ticks = [(x, age.removeprefix(_AGE).removesuffix(" days").replace("over ", ">")) for age, x in places.items()]
    for entrant in board.entrants:
        shares = {x: share for age, x in places.items() if isinstance(share := entrant.figures.get(age), Share)}
        if len(shares) > 1:
            yield Curve(entrant.name, "", [(x, share.score) for x, share in shares.items()], ticks, [*shares.values()])
