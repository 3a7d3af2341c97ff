"""Scores as plain text."""

from collections.abc import Iterator, Mapping

from lifegen.schema.notebook import as_html, card, table
from lifegen.schema.text import on_one_line
from lifegen.scoring.intervals import Interval
from lifegen.scoring.spool import Spool
from lifegen.scoring.tally import Tally

_COUNTS = ("passed", "failed", "undecided", "missing")
_HEADINGS = ("score", "95% interval", *_COUNTS)


def headline(task: str, overall: Tally, interval: Interval, stories: int) -> str:
    counts = ", ".join(f"{getattr(overall, name):,} {name}" for name in _COUNTS)
    of_stories = "1 story" if stories == 1 else f"{stories:,} stories"
    if not overall.total:
        return f"{task}: nothing to score in {of_stories}"
    return f"{task}: {overall.score:.3f} (95% interval {_range(interval)}) on {of_stories}; {counts}"


def summary(opening: list[str], tables: Mapping[str, Mapping[str, Tally]], extras: Mapping[str, object]) -> str:
    blocks = [opening, *(_table(name, parts) for name, parts in tables.items() if parts), _figures(extras, "")]
    return "\n\n".join(filter(None, ("\n".join(map(on_one_line, block)) for block in blocks)))


def summary_html(opening: str, name: str, parts: Mapping[str, Tally], extras: Mapping[str, object]) -> str:
    rows = ([as_html(value), *_cells(part)] for value, part in parts.items())
    figures = as_html("\n".join(_figures(extras, "")))
    others = f"<details><summary>Other figures</summary><pre>{figures}</pre></details>" if figures else ""
    return card(opening, table((name, *_HEADINGS), rows), others)


def _range(interval: Interval) -> str:
    return f"{interval[0]:.3f} to {interval[1]:.3f}"


def _cells(part: Tally) -> list[str]:
    return [f"{part.score:.3f}", _range(part.interval), *(f"{getattr(part, count):,}" for count in _COUNTS)]


def _table(name: str, parts: Mapping[str, Tally]) -> Iterator[str]:
    line = f"{{:<{max(map(len, (name, *parts)))}}}  {{}}  {{:<14}}" + "{:>11}" * len(_COUNTS)
    yield line.format(name, *_HEADINGS)
    yield from (line.format(value, *_cells(part)) for value, part in parts.items())


def _figures(figures: Mapping[str, object], indent: str) -> Iterator[str]:
    for key, figure in figures.items():
        name = indent + str(key).replace("_", " ")
        match figure:
            case {"rate": None} | None:
                yield f"{name}: does not apply"
            case {"rate": float(share), "count": count, "of": total, "interval": [low, high]}:
                yield f"{name}: {share:.3f} ({count:,} of {total:,}; {_range((low, high))})"
            case Mapping() if not figure:
                yield f"{name}: none"
            case Mapping():
                yield f"{name}:"
                yield from _figures(figure, f"{indent}  ")
            case [float(low), float(high)]:
                yield f"{name}: {_range((low, high))}"
            case list() | tuple() | Spool():
                yield f"{name}: {len(figure):,}"
            case float():
                yield f"{name}: {figure:.3f}"
            case _:
                yield f"{name}: {figure}"
