"""A dry run: the calls and tokens that a run would take, with the correct replies standing in for the model's."""

import json
from collections.abc import Iterator, Sequence
from math import ceil

from attrs import asdict, frozen

from lifegen.harness import prompts
from lifegen.harness.files import Row
from lifegen.harness.prompts import Messages
from lifegen.harness.settings import Prices, Settings
from lifegen.schema.story import Story
from lifegen.scoring.write import batches

CHARACTERS_A_TOKEN = 4
_MEMORIES_WITH_NO_CALLS = (None, "full", "bm25")

Place = tuple[int, str, int]
"""A call's repeat, id and step."""


@frozen
class Estimate:
    """The calls that are still to be made. `cost` is None without prices.

    `has_uncounted_calls` is true where a memory system makes calls of its own, which no dry run can foresee.
    """

    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    notes: tuple[str, ...] = ()
    has_uncounted_calls: bool = False

    def __str__(self) -> str:
        cost = "" if self.cost is None else f", at a cost of about {self.cost:,.4f}"
        counts = f"{self.calls:,} calls, about {self.input_tokens:,} tokens in and {self.output_tokens:,} out{cost}"
        if self.has_uncounted_calls:
            counts = "An unknown number of calls for the memory" + (f", and {counts}" if self.calls else "")
        return "\n".join((counts, *self.notes))

    def as_dict(self) -> Row:
        return asdict(self)


def estimate(
    stories: Sequence[Story], settings: Settings, prices: Prices | None, saved: set[Place], has_judges: bool
) -> Estimate:
    calls = into = out_of = 0
    for story in stories:
        for id, step, messages, reply in _calls(story, settings):
            times = sum((repeat, id, step) not in saved for repeat in range(1, settings.repeats + 1))
            calls += times
            into += times * sum(_tokens(message["content"]) for message in messages)
            out_of += times * _tokens(reply)
    notes = ["Output is the length of the correct replies. Reasoning can make it many times longer."]
    has_uncounted_calls = settings.memory not in _MEMORIES_WITH_NO_CALLS
    if has_uncounted_calls:
        notes.append("A memory's own calls are not counted, and may be most of the cost. Run one story to see them.")
    if settings.memory and settings.task == "ask":
        notes.append("A recall is taken as the whole history.")
    if has_judges:
        notes.append("Judges add two or three calls for each undecided reply.")
    cost = prices.cost(into, out_of) if prices else None
    return Estimate(calls, into, out_of, cost, tuple(notes), has_uncounted_calls)


def _calls(story: Story, settings: Settings) -> Iterator[tuple[str, int, Messages, str]]:
    system = settings.system
    if settings.task == "ask":
        for probe in story.probes:
            yield probe.probe_id, 0, prompts.ask_messages(story, probe, system=system), probe.reference
    elif settings.task == "read":
        for read in story.reads:
            yield read.read_id, 0, prompts.read_messages(read, system=system), read.answer
    elif settings.task == "reconcile":
        for case in story.cases:
            yield case.case_id, 0, prompts.reconcile_messages(story, case, system=system), json.dumps(case.after)
    elif settings.task == "write" and not settings.memory:
        for batch in batches(story, settings.batch_size):
            messages = prompts.write_messages(batch.before, batch.items, system=system, sources=settings.sources)
            yield story.story_id, batch.index, messages, json.dumps(batch.operations)


def _tokens(text: str) -> int:
    return ceil(len(text) / CHARACTERS_A_TOKEN)
