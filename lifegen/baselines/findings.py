"""The result of an audit."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, get_args

from attrs import asdict, field, frozen

from lifegen.baselines.ceilings import ALL, CHANGED, DIRECT, KNOWN_OR_NOT, OTHERS, OWN, REQUESTS, TOUCHED, VEILED
from lifegen.baselines.origins import FEWEST_SAFE_DECOYS, Origin
from lifegen.baselines.search import ITEMS_FOUND
from lifegen.schema.cases import MODES
from lifegen.schema.errors import LifegenError, unknown
from lifegen.schema.reads import READ_KINDS
from lifegen.schema.rows import Family, ProbeKind

Verdict = Literal["ok", "over", "too_small", "too_narrow"]

_COLUMNS: dict[str, tuple[str, ...]] = {
    "ask": (ALL, DIRECT, OWN, OTHERS, VEILED, *get_args(ProbeKind), REQUESTS, CHANGED, KNOWN_OR_NOT),
    "write": (ALL, *get_args(Family), TOUCHED),
    "read": (ALL, *READ_KINDS),
    "reconcile": (ALL, *MODES),
}
_WIDTH = 124


@frozen
class Figure:
    """A baseline's score on one part of a task. It is over `ceiling` only above `limit`, which allows for luck."""

    score: float
    passed: int
    total: int
    ceiling: float | None = None
    limit: float | None = None
    verdict: Verdict | None = None


@frozen
class Finding:
    """One baseline's figures, by part. It has no verdict if it has no ceiling."""

    task: str
    name: str
    sort: str
    figures: Mapping[str, Figure]
    verdict: Verdict | None


@frozen(repr=False)
class Audit:
    """Every baseline's scores. `narrow` gives the reason for each task whose headline could not be judged.

    From edition 2, `evidence_found` is the share of probes whose whole evidence is in BM25's first five items.
    """

    stories: int
    findings: tuple[Finding, ...]
    narrow: Mapping[str, str]
    trained_on: int
    split: str | None
    _origin: Origin = field(factory=Origin)
    evidence_found: Figure | None = None

    @property
    def ok(self) -> bool:
        """Whether no baseline is over a ceiling. `notes` says what could not be judged."""
        return not self.over

    @property
    def over(self) -> list[str]:
        return [
            f"{finding.task} {finding.name} scores {figure.score:.1%} on {part} ({figure.total:,} asked), over its "
            f"ceiling of {figure.ceiling:.0%}; luck explains {figure.limit:.1%} at most."
            for finding in self.findings
            for part, figure in finding.figures.items()
            if figure.verdict == "over"
        ]

    @property
    def notes(self) -> list[str]:
        return [*(note for task in self.tasks for note in self._notes(task)), *self._decoy_notes()]

    @property
    def tasks(self) -> list[str]:
        return list(dict.fromkeys(finding.task for finding in self.findings))

    def figures(self, task: str, name: str) -> Mapping[str, Figure]:
        """One baseline's figures: "all", each kind, family or mode, and the other columns of its table."""
        if task not in self.tasks:
            raise LifegenError(unknown("audited task", task, self.tasks))
        by_name = {finding.name: finding for finding in self._of(task)}
        if name not in by_name:
            raise LifegenError(unknown(f"{task} baseline", name, by_name))
        return by_name[name].figures

    def rows(self) -> list[dict[str, Any]]:
        """A plain dict for each figure, all with the same keys."""
        return [
            {"task": finding.task, "baseline": finding.name, "sort": finding.sort, "part": part, **asdict(figure)}
            for finding in self.findings
            for part, figure in finding.figures.items()
        ]

    def as_dict(self) -> dict[str, Any]:
        """What `lifegen audit --json` prints."""
        return {
            "ok": self.ok,
            "stories": self.stories,
            "trained_on": self.trained_on,
            "over": self.over,
            "notes": self.notes,
            "baselines": [asdict(finding) for finding in self.findings],
            **({"evidence_found": asdict(self.evidence_found)} if self.evidence_found else {}),
        }

    def table(self, task: str) -> list[list[str]]:
        """A heading, the number asked, and each baseline's scores in per cent."""
        findings = self._of(task)
        totals = {part: figure.total for finding in findings for part, figure in finding.figures.items()}
        parts = [part for part in _COLUMNS[task] if part in totals]
        table = [[task, *parts], ["(asked)", *("" if part == TOUCHED else f"{totals[part]:,}" for part in parts)]]
        for finding in findings:
            figures = finding.figures
            table.append([finding.name, *(f"{figures[p].score * 100:.0f}" if p in figures else "" for p in parts)])
        return table

    def __repr__(self) -> str:
        return f"<Audit of {self._size}: {self._conclusion}>"

    def __str__(self) -> str:
        lines = [f"Audit of {self._size}. Scores are per cent; oracle is the answer key.", ""]
        for task in self.tasks:
            verdicts = ["verdict", "", *((each.verdict or "").replace("_", " ") for each in self._of(task))]
            lines += [*_aligned(self.table(task), verdicts), ""]
        return "\n".join([*lines, *self.notes, *self.over, f"Result: {self._conclusion}."])

    @property
    def _size(self) -> str:
        return f"{self.stories:,} {'story' if self.stories == 1 else 'stories'}"

    @property
    def _conclusion(self) -> str:
        verdicts = [finding.verdict for finding in self.findings if finding.verdict]
        if over := verdicts.count("over"):
            return f"{over} of {len(verdicts)} baselines over a ceiling"
        judged = verdicts.count("ok")
        return f"no baseline is over its ceiling ({judged} of {len(verdicts)} could be judged)"

    def _of(self, task: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.task == task]

    def _notes(self, task: str) -> Iterator[str]:
        findings = self._of(task)
        gated = [finding for finding in findings if finding.verdict]
        if task in self.narrow:
            yield f"The set is too narrow to judge the headline of {task}: {self.narrow[task]}."
        if small := [finding.name for finding in gated if finding.verdict == "too_small"]:
            which = task if len(small) == len(gated) or len(small) > 3 else f"{task} {', '.join(small)}"
            yield f"The set is too small to judge {which}: luck could hide a shortcut. Audit more stories."
        for finding in findings:
            if finding.name == "oracle" and (whole := finding.figures.get(ALL)) and whole.passed < whole.total:
                yield f"The answer key itself misses {whole.total - whole.passed:,} of {whole.total:,} on {task}."
            if finding.name == "word_learner" and DIRECT in finding.figures:
                yield self._training_note()
        if task == "ask" and (found := self.evidence_found):
            yield (
                f"BM25's first {ITEMS_FOUND} items hold the whole evidence for {found.score:.0%} of the "
                f"{found.total:,} probes that have any."
            )

    def _training_note(self) -> str:
        origin = self._origin
        if origin.edition == 1:
            shared = "" if self.split == "test" else " Outside the test split, they meet wordings that they know."
            return (
                f"word_learner and combined_learner have no ceiling. They trained on {self.trained_on:,} stories "
                f"of the train split.{shared}"
            )
        note = (
            f"The learners trained on {self.trained_on:,} stories of the {origin.other_split} split, and "
            f"word_learner_seen on as many of {origin.own_split}. combined_learner has no ceiling."
        )
        if origin.split is None:
            return f"{note} Loose stories do not show their options, so the defaults were used."
        return f"{note} Only a train or test split has its wordings held out." if origin.split == "all" else note

    def _decoy_notes(self) -> Iterator[str]:
        decoys = self._origin.decoys
        if decoys is not None and decoys < FEWEST_SAFE_DECOYS:
            odds = f"right 1 time in {decoys + 1}" if decoys else "the answer, unless the fact has changed"
            yield (
                f"decoys={decoys} leaves a shortcut: any value mentioned is {odds}. "
                f"The ceilings are set for {FEWEST_SAFE_DECOYS} decoys or more."
            )


def _aligned(table: Sequence[Sequence[str]], verdicts: Sequence[str]) -> Iterator[str]:
    """The rows as lines. Columns that do not fit go in a further block."""
    names, *columns = zip(*table, strict=True)
    margin = max(map(len, names))
    room = _WIDTH - margin - len("  too narrow")
    blocks = [[""] * len(names)]
    for column in columns:
        width = max(map(len, column)) + 2
        if len(blocks[-1][0]) + width > room:
            blocks.append([""] * len(names))
        blocks[-1] = [line + cell.rjust(width) for line, cell in zip(blocks[-1], column, strict=True)]
    for number, block in enumerate(blocks):
        if number:
            yield ""
        for name, line, verdict in zip(names, block, verdicts, strict=True):
            yield f"{name:<{margin}}{line}  {'' if number else verdict}".rstrip()
