"""A report's tables, in one shape for the terminal and the page."""

from collections.abc import Iterator

from attrs import frozen

from lifegen.report.board import Board, Report
from lifegen.report.crossing import Crossing
from lifegen.report.entrants import Entrant, Figure
from lifegen.report.page import words

POOLED = "pooled"


@frozen
class Table:
    """Each line has a value for each of `heads`, and then a figure for each of `columns`."""

    title: str
    heads: list[str]
    columns: list[str]
    lines: list[tuple[list[str], list[Figure]]]


def across_tasks(report: Report) -> Table:
    lines = [([name], scores) for name, scores in report.across_tasks.items()]
    return Table("All tasks", ["run"], [board.task for board in report.boards], lines)


def leaderboard(board: Board) -> Table:
    facts = [_facts(entrant) for entrant in board.entrants]
    columns = [name for name in facts[0] if any(each[name] is not None for each in facts)]
    lines = [([e.name], [each[name] for name in columns]) for e, each in zip(board.entrants, facts, strict=True)]
    return Table("Scores", ["run"], columns, lines)


def splits(board: Board) -> Iterator[Table]:
    """The kinds, families or modes, and then each crossing."""
    groups = _crossed(board, board.groups)
    if len(groups.lines) < len(groups.columns):
        figures = zip(*(figures for _, figures in groups.lines), strict=True)
        lines = [([name], list(each)) for name, each in zip(groups.columns, figures, strict=False)]
        groups = Table(groups.title, ["run"], [values[0] for values, _ in groups.lines], lines)
    yield groups
    yield from (_crossed(board, crossing) for crossing in board.crossings)


def other_figures(board: Board) -> Table:
    lines = [
        ([words(name).replace("traps/", "fell for trap/").replace("/", ": ")], figures)
        for name, figures in board.figures.items()
    ]
    if board.survival:
        found = [board.survival.get(entrant.name) for entrant in board.entrants]
        lines.append((["facts lost once stored"], [f"{s.lost:,} of {s.stored:,}" if s else None for s in found]))
    return Table("Other figures", ["figure"], [entrant.name for entrant in board.entrants], lines)


def plain(figure: float | str | None) -> str:
    if isinstance(figure, int | float):
        return f"{figure:,}" if isinstance(figure, int) else f"{figure:,.3f}"
    return "-" if figure is None else figure


def _crossed(board: Board, crossing: Crossing) -> Table:
    is_pooled = len(board.entrants) > 1
    columns = [entrant.name for entrant in board.entrants] + [POOLED] * is_pooled
    lines: list[tuple[list[str], list[Figure]]] = [
        (list(line.values), [*line.runs.values(), *[line.pooled] * is_pooled]) for line in crossing.lines
    ]
    return Table(f"By {' and '.join(crossing.fields)}", list(crossing.fields), columns, lines)


def _facts(entrant: Entrant) -> dict[str, Figure]:
    run, verdicts = entrant.run, entrant.verdicts
    spread, cost = run.summary.get("spread"), run.summary.get("cost")
    return {
        "score": entrant.overall,
        "failed": verdicts["fail"],
        "undecided": verdicts["undecided"],
        "missing": verdicts["missing"],
        "stories": run.dataset["stories"],
        "repeats": f"{run.repeats}: {spread['lowest']:.3f}-{spread['highest']:.3f}" if spread else None,
        "tokens": entrant.tokens or None,
        "cost": None if cost is None else f"{cost:,.4f}",
    }
