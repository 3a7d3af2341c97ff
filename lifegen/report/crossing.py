"""Split verdicts by any fields, tags or settings at once."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product

from attrs import frozen

from lifegen.harness.files import Row
from lifegen.report.entrants import Entrant
from lifegen.report.shares import Share, share_of
from lifegen.scoring.scores import GROUP_NAMES

NONE = "(none)"
# These follow from the verdict, or name one question, so a split on them says nothing.
_NOT_FIELDS = {"id", "verdict", "reason", "trap", "cause", "tags"}
_LONG_SETTINGS = {"system", "prompts"}

Reader = Callable[[Entrant, Row], Sequence[str]]


@frozen
class Line:
    """One combination of values. `runs` has None for a run with no such question."""

    values: tuple[str, ...]
    runs: dict[str, Share | None]
    pooled: Share


@frozen
class Crossing:
    fields: tuple[str, ...]
    lines: list[Line]


def readers_of(entrants: Sequence[Entrant]) -> dict[str, Reader]:
    """Each name that `--by` takes for these runs of one task, and how to read its values off a verdict."""
    rows = [row for entrant in entrants for row in entrant.rows]
    tags = {tag for row in rows for tag in row["tags"]}
    settings = {name for entrant in entrants for name in entrant.run.settings}
    return {
        **{name: _setting(name) for name in settings - _LONG_SETTINGS},
        **{tag: _flag(tag) for tag in tags},
        **{tag.partition(":")[0]: _prefixed(tag.partition(":")[0]) for tag in tags if ":" in tag},
        **{name: _field(name) for name in {name for row in rows for name in row} - _NOT_FIELDS},
        "group": _field(GROUP_NAMES[entrants[0].run.task]),
        GROUP_NAMES[entrants[0].run.task]: _field(GROUP_NAMES[entrants[0].run.task]),
        "tag": lambda _, row: row["tags"] or [NONE],
    }


def cross(entrants: Sequence[Entrant], fields: Sequence[str], readers: dict[str, Reader]) -> Crossing:
    """A verdict with several values of a field, such as two tags, counts under each."""
    cells: defaultdict[tuple[str, ...], defaultdict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for entrant in entrants:
        for row in entrant.rows:
            for values in product(*(readers[field](entrant, row) for field in fields)):
                cells[values][entrant.name].append(row)
    by_category = entrants[0].run.task == "write" and set(fields) <= {"family", "group"}
    lines = []
    for values, parts in sorted(cells.items()):
        shares = {name: share_of([rows], by_category=by_category) for name, rows in parts.items()}
        runs = {entrant.name: shares.get(entrant.name) for entrant in entrants}
        lines.append(Line(values, runs, share_of(list(parts.values()), by_category=by_category)))
    return Crossing(tuple(fields), lines)


def _field(name: str) -> Reader:
    return lambda _, row: [_text(row.get(name))]


def _setting(name: str) -> Reader:
    return lambda entrant, _: [_text(entrant.run.settings.get(name))]


def _flag(tag: str) -> Reader:
    return lambda _, row: [_text(tag in row["tags"])]


def _prefixed(prefix: str) -> Reader:
    return lambda _, row: [tag.partition(":")[2] for tag in row["tags"] if tag.startswith(f"{prefix}:")] or [NONE]


def _text(value: object) -> str:
    return NONE if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)
