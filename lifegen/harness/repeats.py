"""Scores and intervals from saved verdicts, over all repeats of one run or of two."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from lifegen.harness.files import Row
from lifegen.scoring.intervals import Interval, bootstrap
from lifegen.scoring.tally import Cell, score_of_sums


def paired_interval(task: str, twins: Mapping[str, str], new: Sequence[Row], old: Sequence[Row] = ()) -> Interval:
    """The 95% interval of the new score less the old, with the same stories drawn for both.

    A story's repeats, and its twin, are drawn with it. Of a lone story or pair, single results are drawn.
    """
    unit_of = {row["id"]: min(row["story_id"], twins.get(row["story_id"], row["story_id"])) for row in new}
    if len(set(unit_of.values())) < 2:
        unit_of = {id: id for id in unit_of}
    counts: defaultdict[str, Counter[tuple[int, Cell, str]]] = defaultdict(Counter)
    for side, rows in enumerate((new, old)):
        for row in rows:
            unit = counts[unit_of[row["id"]]]
            unit[side, _cell(task, row), "passed"] += row["verdict"] == "pass"
            unit[side, _cell(task, row), "of"] += 1
    cells = sorted({_cell(task, row) for row in new})
    columns = [(side, cell, count) for side in (0, 1) for cell in cells for count in ("passed", "of")]

    def difference(sums: Sequence[int]) -> float:
        half = len(sums) // 2
        return score_of_sums(cells, sums[:half]) - score_of_sums(cells, sums[half:])

    return bootstrap([[unit[column] for column in columns] for unit in counts.values()], difference)


def score_of(task: str, rows: Iterable[Row]) -> float:
    counts: defaultdict[Cell, list[int]] = defaultdict(lambda: [0, 0])
    for row in rows:
        counts[_cell(task, row)][0] += row["verdict"] == "pass"
        counts[_cell(task, row)][1] += 1
    return score_of_sums(list(counts), [count for pair in counts.values() for count in pair])


def _cell(task: str, row: Row) -> Cell:
    return (row["family"], row["category"]) if task == "write" else ("", "")
