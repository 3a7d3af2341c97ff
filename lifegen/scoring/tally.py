"""From verdicts to a score: a plain share, or for `write` a mean of means."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from math import fsum

from attrs import frozen

from lifegen.scoring.diskdict import DiskDict
from lifegen.scoring.intervals import Interval, bootstrap, wilson
from lifegen.scoring.outcome import Outcome, StoryOutcome
from lifegen.scoring.spool import spooled

Cell = tuple[str, str]
"""A family and a category. Cells weigh the same in their family, and families weigh the same in the score."""

Verdicts = Counter[tuple[Cell, str]]
"""How many outcomes of each cell have each verdict."""

_ONLY_CELL = ("", "")
_UNITS_IN_MEMORY = 256
_ROWS_IN_MEMORY = 1_000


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


def tally(outcomes: Iterable[Outcome], *, by_category: bool = False) -> Tally:
    return tally_of(_verdicts(outcomes, by_category))


def verdicts_by_field(outcomes: Iterable[Outcome], *, by_category: bool) -> Mapping[str, Mapping[str, Verdicts]]:
    """The verdicts under each value of "group", of "tag" and of every label. Only a group's are weighted."""
    fields: defaultdict[str, defaultdict[str, Verdicts]] = defaultdict(lambda: defaultdict(Counter))
    for outcome in outcomes:
        fields["group"][outcome.group][_cell_of(outcome, by_category), outcome.verdict] += 1
        for field, value in (*outcome.labels.items(), *(("tag", tag) for tag in outcome.tags)):
            fields[field][value][_ONLY_CELL, outcome.verdict] += 1
    return fields


def verdicts_by_unit(
    stories: Iterable[StoryOutcome], twins: Mapping[str, str], *, by_category: bool
) -> Collection[Verdicts]:
    """The verdicts of each story that has any, or of each pair of twins."""
    units: DiskDict[Verdicts] = DiskDict(_UNITS_IN_MEMORY)
    for story in stories:
        if verdicts := _verdicts(story.outcomes, by_category):
            unit = min(story.story_id, twins.get(story.story_id, story.story_id))
            units[unit] = verdicts + units.get(unit, Counter())
    return units.values()


def tally_of(verdicts: Verdicts) -> Tally:
    """The score of `verdicts`, with a Wilson interval."""
    counts: Counter[str] = Counter()
    for (_, verdict), count in verdicts.items():
        counts[verdict] += count
    totals = _totals(verdicts)
    score = _mean_of_means({cell: verdicts[cell, "pass"] / total for cell, total in totals.items()})
    size = effective_size(totals)
    interval = wilson(score * size, size)
    return Tally(score, interval, counts["pass"], counts["fail"], counts["undecided"], counts["missing"])


def resampled_interval(units: Collection[Verdicts]) -> Interval:
    """The interval of the score when whole units, such as stories, are drawn again."""
    cells = sorted({cell for unit in units for cell, _ in unit})
    rows = spooled((_sums(cells, unit) for unit in units), _ROWS_IN_MEMORY)
    return bootstrap(rows, partial(score_of_sums, cells))


def score_of_sums(cells: Sequence[Cell], sums: Sequence[int]) -> float:
    """`sums` holds, for each cell in turn, how many passed and how many there were."""
    pairs = zip(cells, sums[::2], sums[1::2], strict=True)
    return _mean_of_means({cell: passed / total for cell, passed, total in pairs if total})


def _cell_of(outcome: Outcome, by_category: bool) -> Cell:
    return (outcome.group, outcome.labels["category"]) if by_category else _ONLY_CELL


def _verdicts(outcomes: Iterable[Outcome], by_category: bool) -> Verdicts:
    return Counter((_cell_of(outcome, by_category), outcome.verdict) for outcome in outcomes)


def _sums(cells: Sequence[Cell], verdicts: Verdicts) -> list[int]:
    totals = _totals(verdicts)
    return [count for cell in cells for count in (verdicts[cell, "pass"], totals[cell])]


def _totals(verdicts: Verdicts) -> Counter[Cell]:
    totals: Counter[Cell] = Counter()
    for (cell, _), count in verdicts.items():
        totals[cell] += count
    return totals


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
