"""Score a task over any number of stories, holding one story at a time."""

from collections import Counter
from collections.abc import Iterable
from importlib import import_module
from inspect import signature
from os import PathLike
from pathlib import Path
from typing import Any

from lifegen.schema.errors import LifegenError, unknown
from lifegen.schema.story import Story
from lifegen.scoring.answerfile import saved_protocol
from lifegen.scoring.answers import AnswerSource, read_answers, unknown_ids
from lifegen.scoring.ask import pair_accuracy
from lifegen.scoring.outcome import StoryOutcome
from lifegen.scoring.scores import Scores

TASKS = ("ask", "write", "read", "reconcile")


def score(data: Iterable[Story] | Story, task: str, answers: AnswerSource, **options: Any) -> Scores:
    """Score `answers` to `task` ("ask", "write", "read" or "reconcile") on a dataset, some stories, or one story.

    `answers` is the path of a file or a run folder, rows such as `{"id": ..., "reply": ...}`, or a mapping of id to
    reply. `reconcile` takes the option `protocol`: "independent" or "sequential". It defaults to a run's own.
    """
    if task not in TASKS:
        raise LifegenError(unknown("task", str(task), TASKS))
    judge = import_module(f"lifegen.scoring.{task}")
    for option in options:
        if option not in list(signature(judge.judge_story).parameters)[2:]:
            raise LifegenError(f"the task {task!r} takes no option {option!r}")
    stories = _stories(data)
    sheet = read_answers(answers, memories=task == "write")
    if task == "reconcile" and options.get("protocol") is None:
        saved = saved_protocol(Path(answers)) if isinstance(answers, str | PathLike) else None
        options["protocol"] = saved or judge.PROTOCOLS[0]

    unclaimed = dict(sheet.places)
    other_task = None
    judged: dict[str, StoryOutcome] = {}
    tallies: Counter[str] = Counter()
    twin_stories: dict[str, str] = {}
    twin_probes: dict[str, str] = {}
    for story in stories:
        if not isinstance(story, Story):
            raise LifegenError(f"data must hold stories, not {type(story).__name__}")
        if story.story_id in judged:
            raise LifegenError(f"the story {story.story_id} is in the data twice")
        for name, ids in _answer_ids(story).items():
            if name == task:
                for key in ids:
                    unclaimed.pop(key, None)
            elif not sheet.places.keys().isdisjoint(ids):
                other_task = name
        judged[story.story_id] = judge.judge_story(story, sheet.rows, **options)
        tallies.update(judged[story.story_id].tallies)
        if story.twin_story_id:
            twin_stories[story.story_id] = story.twin_story_id
            twin_probes |= {probe.probe_id: probe.twin_probe_id for probe in story.probes if probe.twin_probe_id}
    if unclaimed:
        raise unknown_ids(sheet, unclaimed, task, other_task)

    extras = judge.extras(tallies)
    if task == "ask" and twin_probes:
        verdicts = {outcome.id: outcome.verdict for story in judged.values() for outcome in story.outcomes}
        extras["pair_accuracy"] = pair_accuracy(twin_probes, verdicts)
    return Scores(task, tuple(judged.values()), extras, twin_stories)


def _stories(data: Iterable[Story] | Story) -> Iterable[Story]:
    if isinstance(data, Story):
        return [data]
    if isinstance(data, str | PathLike) or not isinstance(data, Iterable):
        raise LifegenError("data must be a dataset or a story; lifegen.load(folder) opens a saved one")
    return data


def _answer_ids(story: Story) -> dict[str, list[str]]:
    return {
        "ask": [probe.probe_id for probe in story.probes],
        "write": [story.story_id],
        "read": [read.read_id for read in story.reads],
        "reconcile": [case.case_id for case in story.cases],
    }
