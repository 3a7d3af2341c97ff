"""Run every baseline over some stories, holding one story at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from os import PathLike

from lifegen.baselines.bounds import PLAIN, Cell, RunningScore, luck_limit
from lifegen.baselines.ceilings import ALL, DIRECT, TOUCHED, ceilings_of, narrowness
from lifegen.baselines.findings import Audit, Figure, Finding, Verdict
from lifegen.baselines.learners import TRAINING_SEED, TRAINING_STORIES, Training, trained
from lifegen.baselines.registry import BASELINES, Baseline, Sitting
from lifegen.baselines.write import FLAWS
from lifegen.dataset.sequence import Dataset
from lifegen.schema.arguments import checked
from lifegen.schema.cases import Case
from lifegen.schema.errors import LifegenError, unknown
from lifegen.schema.reads import Read
from lifegen.schema.rows import DIRECT_KINDS, Probe
from lifegen.schema.story import Story
from lifegen.scoring.grading import grade
from lifegen.scoring.write import judge_story

MOST_TRAINING_STORIES = 1000
# A ceiling is not checked in earnest when luck could hide more than this above it.
_WIDEST_ALLOWANCE = 0.3

Mark = tuple[str, str, bool]
"""A group, a category, and whether the answer passed."""


@checked
def audit(
    data: Iterable[Story] | Story,
    *,
    tasks: str | Iterable[str] | None = None,
    train: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> Audit:
    """Score every baseline on a dataset, some stories or one story, and hold each against its ceiling.

    The learners train on `train` stories of another seed: by default twice the dataset's, from 32 to 1,000.
    `progress` is called with 1 after each story.
    """
    if isinstance(data, Story):
        data = [data]
    if isinstance(data, str | PathLike) or not isinstance(data, Iterable):
        raise LifegenError("data must be a dataset or a story; lifegen.load(folder) opens a saved one")
    baselines = [baseline for task in _tasks(tasks) for baseline in BASELINES[task].values()]
    options = data.config if isinstance(data, Dataset) else {}
    train = _training_size(train, len(data) if isinstance(data, Sequence) else 0)
    # The other presets have the default's layouts, or none to learn from.
    preset = "stale-facts" if options.get("preset") == "stale-facts" else "default"
    auditor = Auditor(
        baselines, partial(trained, preset, train, TRAINING_SEED - (options.get("seed") == TRAINING_SEED))
    )
    for story in data:
        auditor.add(story)
        if progress is not None:
            progress(1)
    return auditor.result(trained_on=train, split=options.get("split"))


def _tasks(tasks: str | Iterable[str] | None) -> list[str]:
    if tasks is None:
        return list(BASELINES)
    given = tasks.split(",") if isinstance(tasks, str) else tasks if isinstance(tasks, Iterable) else [tasks]
    names = [str(name).strip() for name in given] or [""]
    for name in names:
        if name not in BASELINES:
            raise LifegenError(unknown("task", name, BASELINES))
    return [task for task in BASELINES if task in names]


def _training_size(train: int | None, stories: int) -> int:
    if train is None:
        return min(max(2 * stories, TRAINING_STORIES), MOST_TRAINING_STORIES)
    if isinstance(train, bool) or not isinstance(train, int) or train < 1:
        raise LifegenError(f"train must be a number of stories, 1 or more, not {train!r}")
    return train


class Auditor:
    def __init__(self, baselines: Sequence[Baseline], training: Training = trained) -> None:
        self._baselines = baselines
        self._training = training
        self._scores: dict[Baseline, defaultdict[str, RunningScore]] = {b: defaultdict(RunningScore) for b in baselines}
        self._lone_twins: dict[str, dict[Baseline, list[Mark]]] = {}
        self._plotlines: set[str] = set()
        self._story_ids: set[str] = set()

    def add(self, story: Story) -> None:
        if not isinstance(story, Story):
            raise LifegenError(f"data must hold stories, not {type(story).__name__}")
        if story.story_id in self._story_ids:
            raise LifegenError(f"the story {story.story_id} is in the data twice")
        self._story_ids.add(story.story_id)
        self._plotlines.update(story.plotlines)
        marks = dict(self._marks(story))
        if story.twin_story_id is None:
            self._add_unit(marks)
        elif twin := self._lone_twins.pop(story.twin_story_id, None):
            self._add_unit({baseline: twin[baseline] + marks[baseline] for baseline in marks})
        else:
            self._lone_twins[story.story_id] = marks

    def result(self, trained_on: int = TRAINING_STORIES, split: str | None = None) -> Audit:
        if not self._story_ids:
            raise LifegenError("there is no story to audit")
        while self._lone_twins:
            self._add_unit(self._lone_twins.popitem()[1])
        narrow = {
            baseline.task: reason
            for baseline, scores in self._scores.items()
            if (reason := narrowness(baseline.task, scores, self._plotlines))
        }
        findings = tuple(_finding(each, scores, each.task in narrow) for each, scores in self._scores.items())
        return Audit(len(self._story_ids), findings, narrow, trained_on, split)

    def _marks(self, story: Story) -> Iterator[tuple[Baseline, list[Mark]]]:
        sitting = Sitting(story, self._training)

        asked: dict[str, tuple[Probe | Read | Case, str]] = {
            **{probe.probe_id: (probe, probe.kind) for probe in story.probes},
            **{read.read_id: (read, read.kind) for read in story.reads},
            **{case.case_id: (case, case.mode) for case in story.cases},
        }

        # The baselines give few different replies between them.
        @cache
        def mark(key: str, reply: str) -> Mark:
            question, group = asked[key]
            return group, "", grade(question, reply).verdict == "pass"

        for baseline in self._baselines:
            rows = baseline.answer(sitting)
            if baseline.task == "write":
                outcomes = judge_story(story, {row["id"]: row for row in rows}).outcomes
                yield baseline, [(each.group, each.labels["category"], each.verdict == "pass") for each in outcomes]
            else:
                yield baseline, [mark(row["id"], row["reply"]) for row in rows]

    def _add_unit(self, unit: dict[Baseline, list[Mark]]) -> None:
        for baseline, marks in unit.items():
            parts: defaultdict[str, list[tuple[Cell, bool]]] = defaultdict(list)
            for group, category, is_pass in marks:
                for part, cell in _parts(baseline, group, category):
                    parts[part].append((cell, is_pass))
            for part, verdicts in parts.items():
                self._scores[baseline][part].add(verdicts)


def _parts(baseline: Baseline, group: str, category: str) -> Iterator[tuple[str, Cell]]:
    """The figures to which one verdict counts. The headline and the groups are weighted as `lifegen.score` does."""
    cell = (group, category) if baseline.task == "write" else PLAIN
    yield from ((ALL, cell), (group, cell))
    if baseline.task == "ask" and group in DIRECT_KINDS:
        yield DIRECT, PLAIN
    if baseline.sort == "flawed_key" and category in FLAWS[baseline.name].touches:
        yield from ((TOUCHED, PLAIN), (category, PLAIN))


def _finding(baseline: Baseline, scores: dict[str, RunningScore], is_narrow: bool) -> Finding:
    ceilings = ceilings_of(baseline)
    figures = {part: _figure(scores[part], ceilings.get(part), is_narrow and part == ALL) for part in sorted(scores)}
    verdicts = [figures[part].verdict if part in figures else "too_narrow" for part in ceilings]
    verdict = "over" if "over" in verdicts else next(iter(verdicts), None)
    return Finding(baseline.task, baseline.name, baseline.sort, figures, verdict)


def _figure(running: RunningScore, ceiling: float | None, is_narrow: bool) -> Figure:
    if ceiling is None:
        return Figure(running.score, running.passed, running.total)
    limit = luck_limit(ceiling, running.trials)
    verdict: Verdict = "ok"
    if is_narrow:
        verdict = "too_narrow"
    elif running.score > limit:
        verdict = "over"
    elif limit > ceiling + _WIDEST_ALLOWANCE or limit == 1:
        verdict = "too_small"
    return Figure(running.score, running.passed, running.total, ceiling, limit, verdict)
