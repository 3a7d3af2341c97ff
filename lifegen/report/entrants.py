"""The runs of a report, each with a name of its own and its figures."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from attrs import frozen

from lifegen.harness.files import Row, RunError
from lifegen.harness.folder import Run
from lifegen.report.shares import Share, share_of_rates
from lifegen.schema.errors import LifegenError
from lifegen.scoring.scores import GROUP_NAMES

Figure = Share | float | str | None

_RESULT_FIELDS = {"id": str, "story_id": str, "verdict": str, "reason": str, "tags": list}
# The parts of a score that the leaderboard and the tables give, and two that repeat reconcile's rates without counts.
_SHOWN_ELSEWHERE = {
    "task", "scorer_version", "score", "interval", "interval_method", "stories", "groups", "by", "results",
    "passed", "failed", "undecided", "missing", "target_accuracy", "retention",
}  # fmt: skip
_RENAMED = {"targets": "target_accuracy", "protected_slots": "retention"}


@frozen(eq=False)
class Entrant:
    """`rows` are the verdicts of every repeat. A figure's name is its path in the score, joined by slashes."""

    name: str
    run: Run
    rows: list[Row]
    figures: dict[str, Figure]

    @property
    def verdicts(self) -> Counter[str]:
        return Counter(row["verdict"] for row in self.rows)

    @property
    def overall(self) -> Share:
        return Share(self.run.score, self.run.interval, self.verdicts["pass"], len(self.rows))

    @property
    def tokens(self) -> int:
        return sum(used["input"] + used["output"] for used in self.run.summary.get("tokens", {}).values())


def entrants_of(paths: Sequence[Path]) -> list[Entrant]:
    """The best score first. Runs of one task that share a name are told apart by their folders."""
    runs = [Run(path) for path in paths]
    folders = Counter(run.path.resolve() for run in runs)
    if twice := [run.path for run in runs if folders[run.path.resolve()] > 1]:
        raise LifegenError(f"the run {twice[0]} is given twice, which would count it twice")
    names = Counter((run.task, run.name) for run in runs)
    ends = Counter((run.task, run.path.name) for run in runs)
    entrants = []
    for run in runs:
        folder = run.path.name if ends[run.task, run.path.name] == 1 else run.path.as_posix()
        entrants.append(_entrant(run.name if names[run.task, run.name] == 1 else f"{run.name} ({folder})", run))
    return sorted(entrants, key=lambda entrant: -entrant.run.score)


def _entrant(name: str, run: Run) -> Entrant:
    try:
        rows = run.rows()
        fields = _RESULT_FIELDS | {GROUP_NAMES[run.task]: str}
        if not all(isinstance(row[field], kind) for row in rows for field, kind in fields.items()):
            raise TypeError
        entrant = Entrant(name, run, rows, _figures(run))
        _ = entrant.overall.range, entrant.tokens
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise RunError(f"the scores in {run.path} are damaged; run its command again to score it anew") from error
    return entrant


def _figures(run: Run) -> dict[str, Figure]:
    parts: list[Row] = [
        {_RENAMED.get(name, name): part for name, part in run.scores(repeat).items() if name not in _SHOWN_ELSEWHERE}
        for repeat in range(1, run.repeats + 1)
    ]
    parts.append({name: run.summary[name] for name in ("recall", "judges") if run.summary.get(name)})
    found: dict[str, list[Any]] = {}
    for part in parts:
        for name, value in _leaves(part, ""):
            found.setdefault(name, []).append(value)
    return {name: _combined(name, values, run.repeats) for name, values in found.items()}


def _leaves(part: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in part.items():
        if isinstance(value, Mapping) and "rate" not in value:
            yield from _leaves(value, f"{prefix}{name}/")
        elif name == "leaks":
            yield prefix + name, len(value)
        elif value is not None and not isinstance(value, list) and (value or "/by_field/" not in prefix):
            yield prefix + name, value


def _combined(name: str, values: Sequence[Any], repeats: int) -> Figure:
    match values[0]:
        case Mapping():
            return share_of_rates(values, repeats)
        case str(text):
            return text
        case int(count) if name.startswith("judges/"):
            return count
        case int():
            # A count is left out of a repeat in which it is zero.
            total: int = sum(values)
            return total / repeats if total % repeats else total // repeats
        case _:
            return fmean(values)
