"""A score with its interval and counts: the cell of every table in a report."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from attrs import frozen

from lifegen.harness.files import Row
from lifegen.harness.repeats import score_of
from lifegen.scoring.intervals import Interval, wilson
from lifegen.scoring.tally import effective_size


@frozen
class Share:
    score: float
    interval: Interval
    count: int
    of: int

    @property
    def range(self) -> str:
        return f"{self.interval[0]:.2f}-{self.interval[1]:.2f}"

    @property
    def fraction(self) -> str:
        return f"{self.count:,}/{self.of:,}"


def share_of(runs: Sequence[Sequence[Row]], *, by_category: bool = False) -> Share:
    """The mean score of some runs' verdicts. `by_category` weighs a family's categories alike, as `write` does.

    Answers to one question are not independent, so the interval counts it once, however often it was asked.
    """
    rows = [row for run in runs for row in run]
    score = fmean(score_of("write" if by_category else "ask", run) for run in runs)
    cells = {row["id"]: ("", row["category"] if by_category else "") for row in rows}
    size = effective_size(Counter(cells.values()))
    return Share(score, wilson(score * size, size), sum(row["verdict"] == "pass" for row in rows), len(rows))


def share_of_rates(rates: Sequence[Row], repeats: int) -> Share | None:
    """One of the scorer's rates, over all repeats. None if there was nothing to count."""
    count, total = sum(rate["count"] for rate in rates), sum(rate["of"] for rate in rates)
    return Share(count / total, wilson(count / repeats, total / repeats), count, total) if total else None
