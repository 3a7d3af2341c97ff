"""The four tasks for kaggle-benchmarks."""

# No `from __future__ import annotations`: kaggle-benchmarks reads a task's result type from its annotation.
from inspect import signature
from os import PathLike
from typing import Any

from attrs import fields_dict

from lifegen.dataset.sequence import Dataset
from lifegen.harness.faults import is_blank
from lifegen.integrations.exercises import Exercises, Rows, following
from lifegen.integrations.exporting import open_dataset
from lifegen.schema.errors import LifegenError, unknown
from lifegen.schema.extras import needs_extra
from lifegen.scoring.scorer import PromptedTask
from lifegen.scoring.scores import Scores

with needs_extra("kaggle", "the Kaggle integration"):
    import kaggle_benchmarks as kbench
    from kaggle_benchmarks.actors.llms import GoogleGenAI

__all__ = ["evaluate", "make_task"]

# With no limit, the model proxy reserves quota for the longest reply possible, and refuses a costly model.
_MAX_TOKENS = 8192


def make_task(
    task: PromptedTask, data: Dataset | str | PathLike[str], *, name: str | None = None, **options: Any
) -> Any:
    """A task whose `run(llm)` gives the score, and the reach of its 95% interval. `options` are those of `evaluate`."""
    dataset = open_dataset(data)
    # Checked now, before a task file is written.
    known = [key for key, each in signature(evaluate).parameters.items() if each.kind is each.KEYWORD_ONLY]
    if misspelt := sorted(options.keys() - known):
        raise LifegenError(unknown("option", misspelt[0], known))
    Exercises(task, **{key: options[key] for key in options.keys() & fields_dict(Exercises)})

    def run(llm: Any) -> tuple[float, float]:
        scores = evaluate(llm, task, dataset, **options)
        low, high = scores.interval
        return scores.score, max(scores.score - low, high - scores.score)

    description = f"lifegen's {task} task on {len(dataset):,} stories (digest {dataset.digest[:12]}), graded by code."
    return kbench.task(name=name or f"lifegen-{task}", description=description)(run)


def evaluate(
    llm: Any,
    task: PromptedTask,
    data: Dataset | str | PathLike[str],
    *,
    system: str | None = None,
    premises: bool = False,
    protocol: str = "independent",
    max_tokens: int = _MAX_TOKENS,
    reasoning: str | None = None,
) -> Scores:
    """Put a task to a kaggle-benchmarks model, and return what `lifegen.score` makes of its replies."""
    exercises, dataset = Exercises(task, system, premises, protocol), open_dataset(data)
    limit = {"max_output_tokens" if isinstance(llm, GoogleGenAI) else "max_tokens": max_tokens}
    answers: Rows = []
    for story in dataset:
        for key in exercises.targets(story):
            dialogue = exercises.dialogue(story, key, answers)
            prompt = following(dialogue)
            while prompt is not None:
                texts = {message["role"]: message["content"] for message in prompt}
                # Outside a task, batch mode swallows an error in a chat. The last reply must not stand in.
                reply = None
                # A task's prompts otherwise share one history, and each would see the answers before it.
                with kbench.chats.new(key, system_instructions=texts.get("system")):
                    reply = llm.prompt(texts["user"], reasoning=reasoning, extra_api_params=dict(limit))
                prompt = following(dialogue, None if reply is None or is_blank(reply) else reply)
    return exercises.scores(dataset, answers)
