"""From verdicts to a score: a plain share, or for `write` a mean of means."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from math import fsum
from statistics import fmean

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
_VERDICTS = ("pass", "fail", "undecided", "missing")
_UNITS_IN_MEMORY = 256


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


def tally(outcomes: Iterable[Outcome], task: str) -> Tally:
    return tally_of(Counter(_counted(outcome, task) for outcome in outcomes))


def verdicts_by_field(outcomes: Iterable[Outcome], task: str) -> Mapping[str, Mapping[str, Verdicts]]:
    """The verdicts under each value of "group", of "tag" and of every label. Only a group's are weighted."""
    fields: defaultdict[str, defaultdict[str, Verdicts]] = defaultdict(lambda: defaultdict(Counter))
    for outcome in outcomes:
        fields["group"][outcome.group][_counted(outcome, task)] += 1
        for field, value in (*outcome.labels.items(), *(("tag", tag) for tag in outcome.tags)):
            fields[field][value][_ONLY_CELL, outcome.verdict] += 1
    return fields


def tally_of(verdicts: Verdicts) -> Tally:
    """The score of `verdicts`, with a Wilson interval."""
    cells = list({cell for cell, _ in verdicts})
    sums = _sums(cells, verdicts)
    score, size = score_of_sums(cells, sums), effective_size(dict(zip(cells, sums[1::2], strict=True)))
    counts = (sum(verdicts[cell, verdict] for cell in cells) for verdict in _VERDICTS)
    return Tally(score, wilson(score * size, size), *counts)


def resampled_interval(stories: Iterable[StoryOutcome], twins: Mapping[str, str], task: str) -> Interval | None:
    """The interval of the score when whole stories, or pairs of twins, are drawn again. None for fewer than two."""
    units: DiskDict[Verdicts] = DiskDict()
    for story in stories:
        if verdicts := Counter(_counted(outcome, task) for outcome in story.outcomes):
            unit = min(story.story_id, twins.get(story.story_id, story.story_id))
            units[unit] = verdicts + units.get(unit, Counter())
    cells = sorted({cell for verdicts in units.values() for cell, _ in verdicts})
    rows = spooled((_sums(cells, verdicts) for verdicts in units.values()), _UNITS_IN_MEMORY)
    return bootstrap(rows, partial(score_of_sums, cells)) if len(rows) > 1 else None


def score_of_sums(cells: Sequence[Cell], sums: Sequence[int]) -> float:
    """`sums` holds, for each cell in turn, how many passed and how many there were."""
    families: defaultdict[str, list[float]] = defaultdict(list)
    for (family, _), passed, total in zip(cells, sums[::2], sums[1::2], strict=True):
        if total:
            families[family].append(passed / total)
    return fmean([fmean(rates) for rates in families.values()]) if families else 0.0


def _counted(outcome: Outcome, task: str) -> tuple[Cell, str]:
    cell = (outcome.group, outcome.labels["category"]) if task == "write" else _ONLY_CELL
    return cell, outcome.verdict


def _sums(cells: Sequence[Cell], verdicts: Verdicts) -> list[int]:
    pairs = ((verdicts[cell, "pass"], sum(verdicts[cell, each] for each in _VERDICTS)) for cell in cells)
    return [count for pair in pairs for count in pair]


def effective_size(totals: Mapping[Cell, int]) -> float:
    """Kish's sample size: a mean that leans on a few small categories is as uncertain as a smaller sample."""
    if len(totals) <= 1:
        return sum(totals.values())
    sizes = Counter(family for family, _ in totals)
    return 1 / fsum(1 / (len(sizes) * sizes[family]) ** 2 / total for (family, _), total in totals.items())
