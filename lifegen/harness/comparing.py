"""`lifegen.compare`: did a change make things worse?"""

from collections import Counter
from collections.abc import Iterator
from os import PathLike

from attrs import asdict, frozen

from lifegen.harness.files import Row, RunError
from lifegen.harness.folder import Run
from lifegen.harness.repeats import paired_interval, score_of
from lifegen.harness.results import score_repeat
from lifegen.harness.settings import amount
from lifegen.schema.arguments import checked
from lifegen.schema.errors import ConfigError
from lifegen.schema.text import on_one_line

_SHOWN = 50
# Less than any real difference, and more than rounding can make.
_SLACK = 1e-9


@frozen(repr=False)
class Comparison:
    """`difference` is the new score less the old. `passed` is the gate, which an incomplete run never passes."""

    task: str
    old_score: float
    new_score: float
    difference: float
    interval: tuple[float, float]
    newly_failing: tuple[str, ...]
    newly_passing: tuple[str, ...]
    reasons: dict[str, str]
    """Why each of `newly_failing` does not pass."""
    max_drop: float | None
    complete: bool
    passed: bool
    notes: tuple[str, ...]

    def as_dict(self) -> Row:
        return asdict(self)

    def __repr__(self) -> str:
        return f"<Comparison {next(self._lines())}>"

    def __str__(self) -> str:
        return "\n".join(map(on_one_line, self._lines()))

    def _lines(self) -> Iterator[str]:
        low, high = self.interval
        yield (
            f"{self.task}: {self.old_score:.3f} to {self.new_score:.3f}, a difference of {self.difference:+.3f} "
            f"(95% interval {low:+.3f} to {high:+.3f})"
        )
        yield from self.notes
        yield f"{len(self.newly_failing):,} newly failing, {len(self.newly_passing):,} newly passing"
        for number, id in enumerate(self.newly_failing):
            yield f"  {id}  {' '.join(self.reasons[id].split())}" if number < _SHOWN else f"  {id}"


@checked
def compare(
    old: Run | str | PathLike[str], new: Run | str | PathLike[str], max_drop: float | None = None
) -> Comparison:
    """Compare two runs of one task on the same data, story by story.

    The gate fails if the score fell by more than `max_drop` or, without one, if the whole interval is below zero.
    """
    max_drop = amount(max_drop, "max_drop")
    if max_drop is not None and max_drop > 1:
        raise ConfigError(f"scores run from 0 to 1, so max_drop cannot be {max_drop:g}")
    old, new = Run(old), Run(new)
    if old.task != new.task:
        raise RunError(f"the runs are of different tasks: {old.task} and {new.task}")
    if old.dataset["digest"] != new.dataset["digest"]:
        raise RunError("the runs were made on different data, so their results cannot be paired")

    changed = [name for name, value in new.settings.items() if old.settings.get(name) != value]
    notes = [f"Settings that differ: {', '.join(changed)}."] if changed else []
    notes += [f"{run.path} is incomplete, and a missing answer is no pass." for run in (old, new) if not run.complete]
    if _grading(old) == _grading(new):
        before, after = old.rows(), new.rows()
    else:
        notes.append("The runs were graded differently, so both were scored again, by code alone.")
        before, after = _rescored(old, new), _rescored(new, new)
    if not after or {row["id"] for row in before} != {row["id"] for row in after}:
        raise RunError("the runs have no results that can be paired")

    old_score, new_score = score_of(new.task, before), score_of(new.task, after)
    interval = paired_interval(new.task, new.summary["twins"], after, before)
    has_fallen = interval[1] < -_SLACK if max_drop is None else old_score - new_score > max_drop + _SLACK
    did_pass, does_pass = _passing(before, old.repeats), _passing(after, new.repeats)
    lost = did_pass - does_pass
    reasons = {row["id"]: row["reason"] for row in after if row["id"] in lost and row["verdict"] != "pass"}
    complete = old.complete and new.complete
    return Comparison(
        task=new.task,
        old_score=old_score,
        new_score=new_score,
        difference=new_score - old_score,
        interval=interval,
        newly_failing=tuple(reasons),
        newly_passing=tuple(sorted(does_pass - did_pass)),
        reasons=reasons,
        max_drop=max_drop,
        complete=complete,
        passed=complete and not has_fallen,
        notes=tuple(notes),
    )


def _grading(run: Run) -> tuple[object, ...]:
    return run.summary["scorer_version"], (run.summary.get("judges") or {}).get("models")


def _rescored(run: Run, with_data: Run) -> list[Row]:
    stories = with_data.data()
    return [row for repeat in range(1, run.repeats + 1) for row in score_repeat(run, stories, repeat).rows()]


def _passing(rows: list[Row], repeats: int) -> set[str]:
    """The ids that pass in most repeats."""
    passes = Counter(row["id"] for row in rows if row["verdict"] == "pass")
    return {id for id, count in passes.items() if 2 * count > repeats}
