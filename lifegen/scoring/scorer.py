"""Score a task over any number of stories, holding one story at a time."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from inspect import signature
from os import PathLike
from pathlib import Path
from typing import Any, Literal, get_args

from lifegen.dataset.selecting import narrowed, saved_filters
from lifegen.dataset.sequence import Dataset
from lifegen.schema.arguments import checked
from lifegen.schema.errors import LifegenError, unknown, warn
from lifegen.schema.passport import DAY_FORM, ENTRY_FORM
from lifegen.schema.story import Story
from lifegen.scoring.answerfile import saved_selection, saved_setting
from lifegen.scoring.answers import AnswerSource, read_answers, unknown_ids
from lifegen.scoring.outcome import StoryOutcome
from lifegen.scoring.pairs import TwinPairs
from lifegen.scoring.scores import Scores
from lifegen.scoring.spool import spooled

PromptedTask = Literal["ask", "write", "read", "reconcile"]
"""The tasks that can be put to a model as a prompt."""
Task = Literal[PromptedTask, "retrieve"]
TASKS: tuple[PromptedTask, ...] = get_args(PromptedTask)
ALL_TASKS: tuple[Task, ...] = get_args(Task)

_STORIES_IN_MEMORY = 256


@checked
def score(
    data: Iterable[Story] | Story,
    task: Task,
    answers: AnswerSource,
    *,
    progress: Callable[[int], None] | None = None,
    **options: Any,
) -> Scores:
    """Score `answers` to "ask", "write", "read", "reconcile" or "retrieve" on a dataset, some stories, or one story.

    `answers` is the path of a file or a run folder, rows such as `{"id": ..., "reply": ...}`, or a mapping of id to
    reply. `reconcile` takes the option `protocol`: "independent" or "sequential". `retrieve` takes `k`, the number
    of items that count. Both default to a run's own, as does the selection of probes. `progress` is called with 1
    for each story.
    """
    scores = score_quietly(data, task, answers, progress=progress, **options)
    for note in scores.notes:
        warn(note)
    return scores


def score_quietly(
    data: Iterable[Story] | Story,
    task: str,
    answers: AnswerSource,
    *,
    progress: Callable[[int], None] | None = None,
    **options: Any,
) -> Scores:
    """`score` without logging its notes, for a caller that scores once for each sample."""
    if task not in ALL_TASKS:
        raise LifegenError(unknown("task", str(task), ALL_TASKS))
    judge = import_module(f"lifegen.scoring.{task}")
    defaults = {each.name: each.default for each in list(signature(judge.judge_story).parameters.values())[2:]}
    for option in options:
        if option not in defaults:
            raise LifegenError(f"the task {task!r} takes no option {option!r}")
    filters = data._filters if isinstance(data, Dataset) else ()
    stories = _stories(data._unselected if isinstance(data, Dataset) else data)
    sheet = read_answers(answers, task)
    options = {name: value for name, value in options.items() if value is not None}
    if isinstance(answers, str | PathLike):
        options |= {name: saved_setting(Path(answers), name) or defaults[name] for name in defaults.keys() - options}
        filters = filters or saved_filters(saved_selection(Path(answers)))

    other_task = None
    twins: dict[str, str] = {}
    pairs = TwinPairs()

    def judged(story: Story) -> StoryOutcome:
        nonlocal other_task
        ids = _answer_ids(story)
        # Answers to the probes that a selection leaves out are claimed too, so that they are no unknown ids.
        claimed, story = sheet.claim(ids.pop(task)), narrowed(story, filters)
        outcome: StoryOutcome = judge.judge_story(story, claimed, **options)
        if not sheet.is_any_claimed:
            other_task = next((name for name in ids if any(key in sheet.unclaimed for key in ids[name])), other_task)
        if story.twin_story_id:
            twins[story.story_id] = story.twin_story_id
        if task == "ask":
            pairs.add(story, outcome)
        if progress:
            progress(1)
        return outcome

    outcomes = spooled(map(judged, stories), _STORIES_IN_MEMORY)
    if sheet.unclaimed:
        raise unknown_ids(sheet, task, other_task)
    extras, notes = judge.extras(outcomes) | pairs.extras(), sheet.notes
    if not any(story.outcomes for story in outcomes):
        notes.append(f"This data has no question for {task}, so its score means nothing.")
    if unread := sum(story.tallies.get("unread", 0) for story in outcomes):
        notes.append(f"Passports that could not be read, in whole or in part: {unread:,}. {ENTRY_FORM}")
    if skipped := sum(story.tallies.get("bad_operations/hits", 0) for story in outcomes):
        notes.append(f"Operations that were skipped: {skipped:,}; lifegen.apply_operations says why. {DAY_FORM}")
    return Scores(task, outcomes, extras, twins, notes=tuple(notes))


def _stories(data: Iterable[Story] | Story) -> Iterable[Story]:
    if isinstance(data, str | PathLike) or not isinstance(data, Iterable | Story):
        raise LifegenError("data must be a dataset or a story; lifegen.load(folder) opens a saved one")
    return [data] if isinstance(data, Story) else _checked(data)


def _checked(stories: Iterable[object]) -> Iterator[Story]:
    seen: set[str] = set()
    for story in stories:
        if not isinstance(story, Story):
            raise LifegenError(f"data must hold stories, not {type(story).__name__}")
        if story.story_id in seen:
            raise LifegenError(f"the story {story.story_id} is in the data twice")
        seen.add(story.story_id)
        yield story


def _answer_ids(story: Story) -> dict[str, list[str]]:
    return {
        "ask": [probe.probe_id for probe in story.probes],
        "write": [story.story_id],
        "read": [read.read_id for read in story.reads],
        "reconcile": [case.case_id for case in story.cases],
        "retrieve": [probe.probe_id for probe in story.probes],
    }
