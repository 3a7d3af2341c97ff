"""From verdicts to a score: a plain share, or for `write` a mean of means."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from math import fsum

from attrs import frozen

from lifegen.scoring.intervals import Interval, bootstrap, wilson
from lifegen.scoring.outcome import Outcome

Cell = tuple[str, str]
"""A family and a category. Cells weigh the same in their family, and families weigh the same in the score."""

_ONLY_CELL = ("", "")


@frozen
class Tally:
    """The score of some outcomes, with its 95% interval and the count of each verdict."""

    score: float
    interval: Interval
    passed: int
    failed: int
    undecided: int
    missing: int

    @property
    def total(self) -> int:
        return self.passed + self.failed + self.undecided + self.missing


def tally(outcomes: Sequence[Outcome], *, by_category: bool = False) -> Tally:
    """Count `outcomes`, and give their score a Wilson interval."""
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    passed, totals = _count(outcomes, by_category)
    score = _mean_of_means({cell: passed[cell] / total for cell, total in totals.items()})
    size = effective_size(totals)
    interval = wilson(score * size, size)
    return Tally(score, interval, verdicts["pass"], verdicts["fail"], verdicts["undecided"], verdicts["missing"])


def resampled_interval(units: Iterable[Sequence[Outcome]], *, by_category: bool = False) -> Interval:
    """The interval of the score when whole units, such as stories, are drawn again."""
    counted = [_count(unit, by_category) for unit in units]
    cells = sorted({cell for _, totals in counted for cell in totals})
    rows = [[n for cell in cells for n in (passed[cell], totals[cell])] for passed, totals in counted]
    return bootstrap(rows, partial(score_of_sums, cells))


def score_of_sums(cells: Sequence[Cell], sums: Sequence[int]) -> float:
    """`sums` holds, for each cell in turn, how many passed and how many there were."""
    pairs = zip(cells, sums[::2], sums[1::2], strict=True)
    return _mean_of_means({cell: passed / total for cell, passed, total in pairs if total})


def _count(outcomes: Iterable[Outcome], by_category: bool) -> tuple[Counter[Cell], Counter[Cell]]:
    passed: Counter[Cell] = Counter()
    totals: Counter[Cell] = Counter()
    for outcome in outcomes:
        cell = (outcome.group, outcome.labels["category"]) if by_category else _ONLY_CELL
        passed[cell] += outcome.verdict == "pass"
        totals[cell] += 1
    return passed, totals


def _mean_of_means(rates: Mapping[Cell, float]) -> float:
    families: defaultdict[str, list[float]] = defaultdict(list)
    for (family, _), rate in rates.items():
        families[family].append(rate)
    return fsum(fsum(rates) / len(rates) for rates in families.values()) / len(families) if families else 0.0


def effective_size(totals: Mapping[Cell, int]) -> float:
    """Kish's sample size: a mean that leans on a few small categories is as uncertain as a smaller sample."""
    if len(totals) <= 1:
        return sum(totals.values())
    sizes = Counter(family for family, _ in totals)
    return 1 / fsum(1 / (len(sizes) * sizes[family]) ** 2 / total for (family, _), total in totals.items())
