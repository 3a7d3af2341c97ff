"""How far a score could move on other stories."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist

RESAMPLES = 2000
_TAIL = 0.025
_Z = NormalDist().inv_cdf(1 - _TAIL)
_SEED = 0

Interval = tuple[float, float]


def wilson(count: float, total: float) -> Interval:
    """The 95% Wilson interval for `count` out of `total`. With no trials, any rate is possible."""
    if not total:
        return 0.0, 1.0
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return (middle - reach if count else 0.0), (middle + reach if count < total else 1.0)


def rate(count: int, total: int) -> dict[str, object]:
    """A share as it appears among a task's extra figures."""
    share = count / total if total else None
    return {"rate": share, "count": count, "of": total, "interval": list(wilson(count, total))}


def bootstrap(units: Sequence[Sequence[int]], statistic: Callable[[Sequence[int]], float]) -> Interval:
    """The middle 95% of `statistic` over resamples of `units`, which are rows of counts that add up by column."""
    width = (max(map(max, units)) * len(units)).bit_length() or 1
    shifts = range(0, width * len(units[0]), width)
    # With a whole row packed in one integer, a draw costs one addition however many columns there are.
    # Sorting makes the result independent of the order of the stories.
    packed = sorted(sum(count << shift for count, shift in zip(unit, shifts, strict=True)) for unit in units)
    draw, mask = Random(_SEED).choices, (1 << width) - 1
    totals = (sum(draw(packed, k=len(packed))) for _ in range(RESAMPLES))
    values = sorted(statistic([total >> shift & mask for shift in shifts]) for total in totals)
    outside = round(RESAMPLES * _TAIL)
    return values[outside], values[-1 - outside]
