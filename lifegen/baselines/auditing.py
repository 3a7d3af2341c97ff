"""Run every baseline over some stories, holding one story at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from os import PathLike

from lifegen.baselines.bounds import PLAIN, Cell, RunningScore, luck_limit
from lifegen.baselines.ceilings import ALL, ceilings_of, is_one_sided, narrowness
from lifegen.baselines.findings import Audit, Figure, Finding, Verdict
from lifegen.baselines.learners import TRAINING_STORIES, Training, training_for
from lifegen.baselines.origins import Origin
from lifegen.baselines.parts import Part, parts_of_check, parts_of_question
from lifegen.baselines.registry import BASELINES, Baseline, Sitting, baselines_of
from lifegen.baselines.search import evidence_found
from lifegen.dataset.sequence import Dataset
from lifegen.schema.arguments import checked
from lifegen.schema.cases import Case
from lifegen.schema.errors import LifegenError, unknown
from lifegen.schema.reads import Read
from lifegen.schema.rows import Probe
from lifegen.schema.story import Story
from lifegen.scoring.grading import grade
from lifegen.scoring.write import judge_story

MOST_TRAINING_STORIES = 1000
# A ceiling is not checked in earnest when luck could hide more than this above it.
_WIDEST_ALLOWANCE = 0.3

Mark = tuple[Sequence[Part], bool]
"""The figures to which an answer counts, and whether it passed."""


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
    names = _tasks(tasks)
    train = _training_size(train, len(data) if isinstance(data, Sequence) else 0)
    stories = iter(data)
    first = list(islice(stories, 1))
    if isinstance(data, Dataset):
        origin = Origin.of_options(data.config)
    else:
        origin = Origin.of_story(first[0]) if first and isinstance(first[0], Story) else Origin()
    baselines = [baseline for task in names for baseline in baselines_of(task, origin.edition)]
    auditor = Auditor(baselines, origin, training_for(origin, train))
    for story in chain(first, stories):
        auditor.add(story)
        if progress is not None:
            progress(1)
    return auditor.result(trained_on=train)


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
    def __init__(self, baselines: Sequence[Baseline], origin: Origin, training: Training) -> None:
        self._baselines = baselines
        self._origin = origin
        self._training = training
        self._scores: dict[Baseline, defaultdict[str, RunningScore]] = {b: defaultdict(RunningScore) for b in baselines}
        self._lone_twins: dict[str, dict[Baseline, list[Mark]]] = {}
        # Edition 1's audit was released without this figure.
        self._searches = any(baseline.task == "ask" and baseline.since > 1 for baseline in baselines)
        self._found = RunningScore()
        self._plotlines: set[str] = set()
        self._story_ids: set[str] = set()

    def add(self, story: Story) -> None:
        if not isinstance(story, Story):
            raise LifegenError(f"data must hold stories, not {type(story).__name__}")
        if story.story_id in self._story_ids:
            raise LifegenError(f"the story {story.story_id} is in the data twice")
        if story.probes and (edition := Origin.of_story(story).edition) > self._origin.edition:
            raise LifegenError(f"the story {story.story_id} is of edition {edition}; audit one edition at a time")
        self._story_ids.add(story.story_id)
        self._plotlines.update(story.plotlines)
        sitting = Sitting(story, self._training)
        marks = dict(self._marks(sitting))
        if self._searches:
            self._found.add((PLAIN, found) for found in evidence_found(story, sitting.views))
        if story.twin_story_id is None:
            self._add_unit(marks)
        elif twin := self._lone_twins.pop(story.twin_story_id, None):
            self._add_unit({baseline: twin[baseline] + marks[baseline] for baseline in marks})
        else:
            self._lone_twins[story.story_id] = marks

    def result(self, trained_on: int = TRAINING_STORIES) -> Audit:
        if not self._story_ids:
            raise LifegenError("there is no story to audit")
        while self._lone_twins:
            self._add_unit(self._lone_twins.popitem()[1])
        narrow = {
            baseline.task: reason
            for baseline, scores in self._scores.items()
            if baseline.sort != "leak" and (reason := narrowness(baseline.task, scores, self._plotlines))
        }
        findings = tuple(self._finding(each, each.task in narrow) for each in self._baselines)
        found = _figure(self._found, None, is_narrow=False) if self._found.total else None
        return Audit(len(self._story_ids), findings, narrow, trained_on, self._origin.split, self._origin, found)

    def _marks(self, sitting: Sitting) -> Iterator[tuple[Baseline, list[Mark]]]:
        story = sitting.story
        asked: dict[str, Probe | Read | Case] = {
            **{probe.probe_id: probe for probe in story.probes},
            **{read.read_id: read for read in story.reads},
            **{case.case_id: case for case in story.cases},
        }

        # The baselines give few different replies between them.
        @cache
        def passes(key: str, reply: str) -> bool:
            return grade(asked[key], reply).verdict == "pass"

        for baseline in self._baselines:
            rows = baseline.answer(sitting)
            if baseline.task == "write":
                outcomes = judge_story(story, {row["id"]: row for row in rows}).outcomes
                yield baseline, [(parts_of_check(baseline, each), each.verdict == "pass") for each in outcomes]
            else:
                counted = ((parts_of_question(baseline, asked[row["id"]], story, self._origin), row) for row in rows)
                yield baseline, [(parts, passes(row["id"], row["reply"])) for parts, row in counted if parts]

    def _add_unit(self, unit: dict[Baseline, list[Mark]]) -> None:
        for baseline, marks in unit.items():
            by_part: defaultdict[str, list[tuple[Cell, bool]]] = defaultdict(list)
            for parts, is_pass in marks:
                for part, cell in parts:
                    by_part[part].append((cell, is_pass))
            for part, verdicts in by_part.items():
                self._scores[baseline][part].add(verdicts)

    def _finding(self, baseline: Baseline, is_narrow: bool) -> Finding:
        scores, ceilings = self._scores[baseline], ceilings_of(baseline, self._origin)
        figures = {
            part: _figure(scores[part], ceilings.get(part), (is_narrow and part == ALL) or is_one_sided(part, scores))
            for part in sorted(scores)
        }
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
