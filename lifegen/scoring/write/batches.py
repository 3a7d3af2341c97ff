"""A story as batches of items, and the reward for the operations on one of them."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from math import ceil
from typing import Any

from attrs import evolve, frozen

from lifegen.schema.arguments import checked, whole
from lifegen.schema.errors import LifegenError
from lifegen.schema.passport import BATCH_SIZE, Edit, PassportEntry, apply_operations
from lifegen.schema.rows import USER, Condition, Item
from lifegen.schema.story import Story
from lifegen.schema.timeline import Record, replay
from lifegen.scoring.write.answers import apply_batch
from lifegen.scoring.write.holders import Holders
from lifegen.scoring.write.memory import Memory
from lifegen.scoring.write.reader import Reader
from lifegen.scoring.write.support import support_of

# Memories differ on whether the day of a change belongs to the old value too.
_SLACK = timedelta(2)


@frozen
class Batch:
    """Some items in a row, the correct passport before them, and the correct edits for them."""

    story_id: str
    index: int
    items: tuple[Item, ...]
    before: tuple[PassportEntry, ...]
    edits: tuple[Edit, ...]

    @property
    def operations(self) -> list[dict[str, str | None]]:
        """The correct reply, as plain JSON."""
        return [edit.operation() for edit in self.edits]


@frozen
class Reward:
    """`score` is the share of demands met, from 0 to 1, and `failures` has a reason for each of the others.

    `reward` is the number to train on: 1 for the right operations, and below 0 for none where some are needed.
    """

    score: float
    passed: int
    failures: tuple[str, ...]
    reward: float = 0.0


@checked
def batches(story: Story, size: int = BATCH_SIZE) -> list[Batch]:
    """The story's items, `size` at a time."""
    size = whole(size, "size", 1)
    edits: dict[int, list[Edit]] = {}
    for edit in story.edits:
        edits.setdefault(story.timeline.position(edit.item_id) // size, []).append(edit)
    found = []
    passport: tuple[PassportEntry, ...] = ()
    for index, start in enumerate(range(0, len(story.items), size)):
        batch = Batch(story.story_id, index, story.items[start : start + size], passport, tuple(edits.get(index, ())))
        found.append(batch)
        passport = apply_operations(passport, batch.edits).passport if batch.edits else passport
    return found


@checked
def score_batch(story: Story, batch: Batch | int, operations: Any) -> Reward:
    """Score the operations for one batch alone, applied to the correct passport before it.

    They earn a share for each thing that the batch calls for, and lose one for each bad operation and for each
    earlier fact that they damage. `operations` is a list, or a reply that holds one as JSON.
    """
    if not isinstance(batch, Batch):
        every = batches(story)
        batch = every[whole(batch, "batch, unless it is one of batches(story),", 0, len(every) - 1)]
    elif batch.story_id != story.story_id:
        raise LifegenError(f"the batch is from story {batch.story_id}, not {story.story_id}")
    first, last = (story.timeline.position(batch.items[end].item_id) for end in (0, -1))
    applied, _ = apply_batch(batch.before, operations)
    # Judged as the story stood then, since a later item may end or correct what this batch tells.
    events = tuple(event for event in story.events if story.timeline.position(event.item_id) <= last)
    facts = tuple(record.fact for record in replay(events))
    so_far = evolve(story, events=events, facts=facts, today=batch.items[-1].at.date())
    reader = Reader(story)
    memory, idle = (Memory(so_far, reader, passport) for passport in (applied.passport, batch.before))

    demands = _demands(story, so_far, first, last)
    faults = {condition: fault for condition in demands if (fault := memory.fault(condition))}
    failures = (*applied.skipped, *(f"{_worded(condition)}. {fault}" for condition, fault in faults.items()))
    passed = sum(is_new for condition, is_new in demands.items() if condition not in faults)

    needs = set(filter(idle.fault, demands))
    edited, wasted = _edits_made(memory, batch, {condition.value for condition in needs})
    met = [*(condition not in faults for condition in needs), *edited]
    harms = len(applied.skipped) + len(faults.keys() - needs) + wasted
    share = (sum(met) - harms) / (len(met) + harms) if met or harms else 1.0
    reward = share - (1 - share) * _cost_of_a_miss(story, first // batch.index if batch.index else len(batch.items))
    return Reward(passed / (passed + len(failures)) if failures else 1.0, passed, failures, reward)


def _worded(condition: Condition) -> str:
    day = f" on {condition.on}" if condition.on else ""
    return f"{condition.subject}, {condition.attribute}, {condition.value}: {condition.test}{day}"


def _edits_made(memory: Memory, batch: Batch, demanded: set[str]) -> tuple[list[bool], int]:
    """Whether each edit that no demand covers was made, and how many entries were added or dropped for no reason."""

    def topics(entries: Collection[PassportEntry]) -> set[tuple[Holders, str]]:
        unread = {(Holders(), entry.value) for entry in entries if not memory.reader.read(entry)}
        return unread | {(each.holders, each.value) for entry in entries for each in memory.reader.read(entry)}

    before, right = set(batch.before), set(apply_operations(batch.before, batch.edits).passport)
    touched = topics(set(memory.entries) ^ before)
    wanted = {frozenset(topics([entry])) for entry in right ^ before}
    made = [bool(each & touched) for each in wanted if demanded.isdisjoint(value for _, value in each)]
    dropped = topics(right & before) - topics(memory.entries)
    return made, sum(each != "supported" for each in support_of(memory, right | before)) + len(dropped)


def _cost_of_a_miss(story: Story, size: int) -> float:
    """Where most batches need nothing, a miss costs more, so that doing nothing all through a story never pays."""
    busy = len({story.timeline.position(edit.item_id) // size for edit in story.edits})
    return max(1.0, ceil(len(story.items) / size) / max(busy, 1) - 1)


def _demands(story: Story, so_far: Story, first: int, last: int) -> dict[Condition, bool]:
    """What must hold after the batch, and whether the batch is what calls for it."""
    position = story.timeline.position
    demands = {
        check.condition: position(check.from_item) >= first
        for check in story.checks
        if position(check.from_item) <= last
    }
    # The story's checks say nothing yet of a fact that will change later, and this batch may be the one that tells it.
    aliases = {check.condition.value: check.condition.aliases for check in story.checks}
    covered = {(each.subject, each.attribute, each.value, each.test) for each in demands}
    for record in replay(so_far.events):
        fact = record.fact
        if fact.subject == USER and not fact.forgotten_in and not fact.attribute.endswith("_rumour"):
            base = Condition("holds", USER, fact.attribute, fact.value, aliases.get(fact.value, ()), None)
            for condition, item_id in _conditions_of(record, base, so_far):
                if (USER, fact.attribute, fact.value, condition.test) not in covered:
                    demands[condition] = position(item_id) >= first
    return demands


def _conditions_of(record: Record, base: Condition, so_far: Story) -> Iterator[tuple[Condition, str]]:
    opened, closed = record.opened, record.closed
    told_on = so_far.items[so_far.timeline.position(record.told_in[0])].at.date()
    if record.surely_holds(day := max(told_on, opened.latest or told_on)):
        yield evolve(base, on=day), record.told_in[0]
    if opened.earliest is not None and opened.earliest == opened.latest:
        yield evolve(base, test="starts", on=opened.latest), record.told_in[0]
    if closed is not None and closed.latest is not None:
        others = so_far.timeline.records(USER, base.attribute)
        if all(other.surely_not(closed.latest + _SLACK) for other in others if other.last.value == base.value):
            yield evolve(base, test="not_holds", on=closed.latest + _SLACK), closed.item_id
