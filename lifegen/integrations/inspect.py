"""The four tasks for Inspect, which finds them as `lifegen/ask`, `lifegen/write` and so on."""

from collections import defaultdict
from math import nan
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lifegen.schema.errors import LifegenError
from lifegen.schema.extras import needs_extra

with needs_extra("inspect", "the Inspect integration"):
    from inspect_ai import Task, task
    from inspect_ai.dataset import MemoryDataset, Sample
    from inspect_ai.event import ModelEvent
    from inspect_ai.log import transcript
    from inspect_ai.model import ChatMessage, ChatMessageSystem, ChatMessageUser, ModelOutput
    from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
    from inspect_ai.solver import Generate, Solver, TaskState, solver

# Inspect imports this module whenever it starts, so the rest of lifegen is imported only once a task is made.
if TYPE_CHECKING:
    from lifegen.dataset.sequence import Dataset
    from lifegen.harness.prompts import Messages
    from lifegen.integrations.exercises import Exercises
    from lifegen.schema.story import Story

__all__ = ["ask", "read", "reconcile", "write"]

_ANSWERS = "lifegen:answers"
_ENDED_EARLY = ("max_tokens", "model_length", "content_filter")


@task
def ask(data: str | None = None, system: str | None = None, premises: bool = False, **options: Any) -> Task:
    """Reply to each probe from the items before it.

    `data` is a dataset's folder. With none, `options` go to `lifegen.generate`, and the seed defaults to 0.
    """
    return _task({"task": "ask", "system": system, "premises": premises}, data, options)


@task
def write(data: str | None = None, system: str | None = None, **options: Any) -> Task:
    """Keep a memory through each story, three items at a time."""
    return _task({"task": "write", "system": system}, data, options)


@task
def read(data: str | None = None, system: str | None = None, **options: Any) -> Task:
    """Answer each question from a correct memory."""
    return _task({"task": "read", "system": system}, data, options)


@task
def reconcile(
    data: str | None = None, system: str | None = None, protocol: str = "independent", **options: Any
) -> Task:
    """Bring a profile up to date. Under the "sequential" protocol each case starts from the model's last profile."""
    return _task({"task": "reconcile", "system": system, "protocol": protocol}, data, options)


def _task(settings: dict[str, Any], data: str | None, options: dict[str, Any]) -> Task:
    from lifegen.harness.prompts import prompts_digest
    from lifegen.integrations.exercises import following
    from lifegen.scoring.scores import SCORER_VERSION

    if data is not None and options:
        raise LifegenError(f"data names a saved dataset, so {next(iter(options))} cannot be given too")
    if not isinstance(data, str | Path | None):
        raise LifegenError(f"data must be a dataset's folder, not {type(data).__name__}")
    # Plain JSON, since Inspect logs the arguments from which the solver and the scorer find the stories.
    generated = options if "config" in options else {"seed": 0, **options}
    source = generated if data is None else {"folder": str(Path(data).resolve())}
    exercises, stories = _opened(settings, source)
    samples = [
        Sample(
            id=key,
            input=_chat(following(exercises.dialogue(story, key, [])) or []),
            target=target,
            metadata={"story_id": story.story_id, "twin_story_id": story.twin_story_id},
        )
        for story in stories
        for key, target in exercises.targets(story).items()
    ]
    manifest = stories.manifest
    return Task(
        dataset=MemoryDataset(samples, name=f"lifegen-{stories.digest[:12]}"),
        solver=dialogue(settings, source),
        scorer=graded(settings, source, stories.digest),
        version=manifest["edition"],
        metadata={
            **{name: manifest[name] for name in ("digest", "edition", "config", "versions")},
            "prompts": prompts_digest(),
            "scorer_version": SCORER_VERSION,
        },
    )


@solver
def dialogue(settings: dict[str, Any], source: dict[str, Any]) -> Solver:
    from lifegen.integrations.exercises import following

    exercises, stories = _opened(settings, source)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        answers: list[dict[str, Any]] = []
        story, key = stories[str(state.metadata["story_id"])], str(state.sample_id)
        steps = exercises.dialogue(story, key, answers)
        # Empty until the end, so that a sample stopped by a limit is not scored on whatever it said last.
        state.store.set(_ANSWERS, [])
        prompt = following(steps)
        while prompt is not None:
            # A fresh chat each time: the memory in the prompt is all that the model may carry over.
            state.messages = _chat(prompt)
            state = await generate(state)
            _check_prompt(_chat(prompt), state.output)
            prompt = following(steps, _reply(state.output, exercises, story, key))
        state.store.set(_ANSWERS, answers)
        return state

    return solve


@metric(scores="unreduced")
def headline() -> Metric:
    """The score and interval that `lifegen score` gives. A mean of the samples would weigh `write` otherwise."""
    from lifegen.scoring.outcome import Outcome, StoryOutcome
    from lifegen.scoring.scores import Scores

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        if not scores:  # Inspect asks before the first sample has ended.
            return dict.fromkeys(("score", "ci_low", "ci_high", "undecided", "missing"), nan)
        outcomes: defaultdict[str, list[Outcome]] = defaultdict(list)
        name, twins = "", {}
        for sample in scores:
            about, found = sample.sample_metadata or {}, sample.score.metadata or {}
            name = found["task"]
            outcomes[about["story_id"]] += [Outcome(**row) for row in found["outcomes"]]
            if about["twin_story_id"]:
                twins[about["story_id"]] = about["twin_story_id"]
        result = Scores(name, tuple(StoryOutcome(key, tuple(each)) for key, each in outcomes.items()), {}, twins)
        total = result.overall.total or 1
        return {
            "score": result.score,
            "ci_low": result.interval[0],
            "ci_high": result.interval[1],
            "undecided": result.overall.undecided / total,
            "missing": result.overall.missing / total,
            **{group: part.score for group, part in result.groups.items()},
        }

    return compute


@scorer(metrics=[headline()])
def graded(settings: dict[str, Any], source: dict[str, Any], digest: str) -> Scorer:
    from attrs import asdict

    from lifegen.scoring.tally import tally

    exercises, stories = _opened(settings, source)
    if stories.digest != digest:
        raise LifegenError("the stories have changed since this task was made, so its replies cannot be scored on them")

    async def grade(state: TaskState, target: Target) -> Score:
        story, key = stories[str(state.metadata["story_id"])], str(state.sample_id)
        answers = state.store.get(_ANSWERS)
        if answers is None:
            if key == story.story_id:
                raise LifegenError("this task takes several prompts a sample, so it needs its own solver")
            # Another solver may have sent anything, and only the transcript says what.
            for event in transcript().events:
                if isinstance(event, ModelEvent):
                    _check_prompt(event.input, event.output)
            answers = [{"id": key, "reply": _reply(state.output, exercises, story, key)}]
        outcomes = exercises.outcomes(story, key, answers)
        shown = outcomes if len(outcomes) == 1 else [each for each in outcomes if each.verdict != "pass"]
        return Score(
            value=tally(outcomes, exercises.task).score,
            explanation="\n".join(f"{each.verdict} ({each.group}): {each.reason}" for each in shown),
            metadata={"task": exercises.task, "outcomes": [asdict(each) for each in outcomes], "answers": answers},
        )

    return grade


def _opened(settings: dict[str, Any], source: dict[str, Any]) -> tuple["Exercises", "Dataset"]:
    from lifegen.dataset.api import generate, load
    from lifegen.integrations.exercises import Exercises

    return Exercises(**settings), load(source["folder"]) if "folder" in source else generate(**source)


def _chat(messages: "Messages") -> list[ChatMessage]:
    return [
        ChatMessageSystem(content=each["content"])
        if each["role"] == "system"
        else ChatMessageUser(content=each["content"])
        for each in messages
    ]


def _check_prompt(sent: list[ChatMessage], output: ModelOutput) -> None:
    from lifegen.harness.faults import prompt_cut

    if usage := output.usage:
        counted = usage.input_tokens + (usage.input_tokens_cache_read or 0) + (usage.input_tokens_cache_write or 0)
        if problem := prompt_cut((message.text for message in sent), counted):
            raise LifegenError(problem)


def _reply(output: ModelOutput, exercises: "Exercises", story: "Story", key: str) -> str | None:
    """A reply that the server did not finish is missing, not wrong."""
    from lifegen.harness.faults import is_blank

    if not output.choices or output.error or output.stop_reason in _ENDED_EARLY or is_blank(output.completion):
        return None
    # Inspect calls a server's "error" and "abort" unknown, as it does a harmless "eos_token". A local model has no id.
    is_doubtful = output.stop_reason == "unknown" and output.response_id
    return None if is_doubtful and not exercises.is_whole(story, key, output.completion) else output.completion
