"""A report for the terminal."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from lifegen.report import tables
from lifegen.report.board import Report
from lifegen.report.entrants import Figure
from lifegen.report.shares import Share
from lifegen.schema.text import on_one_line

_GAP = "   "


def report_text(report: Report, width: int) -> str:
    blocks = list(_blocks("", tables.across_tasks(report), width))
    for board in report.boards:
        for table in (tables.leaderboard(board), *tables.splits(board), tables.other_figures(board)):
            blocks += _blocks(f"{board.task}: ", table, width)
    return "\n\n".join([*blocks, "A score is followed by its 95% interval and its count."])


def _blocks(prefix: str, table: tables.Table, width: int) -> Iterator[str]:
    """Columns that do not fit go into a further block, under the same heads."""
    if not table.lines:
        return
    heads = [_column(name, [values[at] for values, _ in table.lines]) for at, name in enumerate(table.heads)]
    blocks: list[list[list[str]]] = []
    for at, name in enumerate(table.columns):
        column = _column(name, [_cell(figures[at]) for _, figures in table.lines])
        if not blocks or cell_len(_GAP.join(each[0] for each in (*blocks[-1], column))) > width:
            blocks.append(list(heads))
        blocks[-1].append(column)
    for number, block in enumerate(blocks):
        title = on_one_line(prefix + table.title) + (", continued" if number else "")
        yield "\n".join([title, *(_GAP.join(cells).rstrip() for cells in zip(*block, strict=True))])


def _column(name: str, cells: list[str]) -> list[str]:
    texts = [on_one_line(text) for text in (name, *cells)]
    width = max(map(cell_len, texts))
    return [set_cell_size(text, width) for text in texts]


def _cell(figure: Figure) -> str:
    if isinstance(figure, Share):
        return f"{figure.score:.3f} ({figure.range}) {figure.fraction}"
    return tables.plain(figure)
