"""Score a task over any number of stories, holding one story at a time."""

from collections.abc import Callable, Iterable
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any, Literal, get_args

from lifegen.dataset.selecting import narrowed, saved_filters
from lifegen.dataset.sequence import Dataset
from lifegen.schema.arguments import checked
from lifegen.schema.errors import LifegenError, unknown, warn
from lifegen.schema.passport import DAY_FORM, ENTRY_FORM
from lifegen.schema.story import Story
from lifegen.scoring.answerfile import saved_run
from lifegen.scoring.answers import AnswerSheet, AnswerSource
from lifegen.scoring.outcome import StoryOutcome
from lifegen.scoring.scores import Scores
from lifegen.scoring.spool import spooled

PromptedTask = Literal["ask", "write", "read", "reconcile"]
"""The tasks that can be put to a model as a prompt."""
Task = Literal[PromptedTask, "retrieve"]
TASKS: tuple[PromptedTask, ...] = get_args(PromptedTask)
ALL_TASKS: tuple[Task, ...] = get_args(Task)

_OPTIONS = {"reconcile": {"protocol"}, "retrieve": {"k"}}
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
    scores = score_quietly(data, task, answers, options, progress)
    for note in scores.notes:
        warn(note)
    return scores


def score_quietly(
    data: object, task: str, answers: AnswerSource, options: dict[str, Any], progress: Callable[[int], None] | None
) -> Scores:
    """`score` without logging its notes, for a caller that scores once for each sample."""
    if task not in ALL_TASKS:
        raise LifegenError(unknown("task", str(task), ALL_TASKS))
    judge, known = import_module(f"lifegen.scoring.{task}"), _OPTIONS.get(task, set())
    if stray := [name for name in options if name not in known]:
        raise LifegenError(f"the task {task!r} takes no option {stray[0]!r}")
    if isinstance(data, str | PathLike) or not isinstance(data, Iterable | Story):
        raise LifegenError("data must be a dataset or a story; lifegen.load(folder) opens a saved one")
    # Answers to the probes that a selection leaves out are claimed too, so that they are no unknown ids.
    data, filters = (data._unselected, data._filters) if isinstance(data, Dataset) else (data, ())
    sheet = AnswerSheet(answers, task)
    options = {name: value for name, value in options.items() if value is not None}
    if isinstance(answers, str | PathLike) and ((unset := known - options.keys()) or not filters):
        saved, selection = saved_run(Path(answers), unset)
        options |= saved
        filters = filters or saved_filters(selection)

    twin_of: dict[str, str | None] = {}

    def judged(story: object) -> StoryOutcome:
        if not isinstance(story, Story):
            raise LifegenError(f"data must hold stories, not {type(story).__name__}")
        if story.story_id in twin_of:
            raise LifegenError(f"the story {story.story_id} is in the data twice")
        twin_of[story.story_id] = story.twin_story_id
        outcome: StoryOutcome = judge.judge_story(narrowed(story, filters), sheet.claim(story), **options)
        if progress:
            progress(1)
        return outcome

    outcomes = spooled(map(judged, [data] if isinstance(data, Story) else data), _STORIES_IN_MEMORY)
    sheet.check_all_claimed()
    extras, notes = judge.extras(outcomes), sheet.notes
    if not any(story.outcomes for story in outcomes):
        notes.append(f"This data has no question for {task}, so its score means nothing.")
    if unread := sum(story.tallies.get("unread", 0) for story in outcomes):
        notes.append(f"Passports that could not be read, in whole or in part: {unread:,}. {ENTRY_FORM}")
    if skipped := sum(story.tallies.get("bad_operations/hits", 0) for story in outcomes):
        notes.append(f"Operations that were skipped: {skipped:,}; lifegen.apply_operations says why. {DAY_FORM}")
    return Scores(task, outcomes, extras, {key: twin for key, twin in twin_of.items() if twin}, notes=tuple(notes))
