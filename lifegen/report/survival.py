"""How long a fact lasts in a memory once it is stored, from the passport after each batch of a `write` run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from attrs import frozen

from lifegen.harness.folder import Run
from lifegen.schema.passport import read_entry
from lifegen.schema.story import Story
from lifegen.scoring.write.memory import Memory
from lifegen.scoring.write.reader import Reader

MOST_STORIES = 100


@frozen
class Step:
    """Of the facts still watched `items` after being stored, `lost` went then. `surviving` is the estimate after it."""

    items: int
    watched: int
    lost: int
    surviving: float


@frozen
class Survival:
    stored: int
    lost: int
    steps: list[Step]


def survival_of(run: Run, stories: Sequence[Story]) -> Survival | None:
    """None if the run saved no passports on the way, or never stored a fact."""
    first = {story.story_id: story for story in islice(stories, MOST_STORIES)}
    passports: defaultdict[tuple[str, int], dict[int, list[Any]]] = defaultdict(dict)
    for row in run.passports():
        if row["story_id"] in first:
            passports[row["story_id"], row["repeat"]][row["step"]] = row["passport"]
    size = run.settings["batch_size"]
    lives = [life for (story_id, _), steps in passports.items() for life in _lives(first[story_id], steps, size)]
    return kaplan_meier(lives) if lives else None


def kaplan_meier(lives: Iterable[tuple[int, bool]]) -> Survival:
    """A life is the number of items for which a fact was watched, and whether it was then lost."""
    ends = Counter(lives)
    stored = watched = ends.total()
    steps, surviving = [], 1.0
    for items in sorted({items for items, _ in ends}):
        surviving *= 1 - ends[items, True] / watched
        steps.append(Step(items, watched, ends[items, True], surviving))
        watched -= ends[items, True] + ends[items, False]
    return Survival(stored, sum(step.lost for step in steps), steps)


def _lives(story: Story, passports: dict[int, list[Any]], size: int) -> Iterator[tuple[int, bool]]:
    reader = Reader(story)
    memories = [
        (min((step + 1) * size, len(story.items)), Memory(story, reader, map(read_entry, passports[step])))
        for step in sorted(passports)
    ]
    for check in story.checks:
        if check.family == "keep" and check.condition.test == "holds":
            told = story.timeline.position(check.from_item)
            held = {seen: memory.fault(check.condition) is None for seen, memory in memories if seen > told}
            stored = next((seen for seen, is_held in held.items() if is_held), None)
            if stored is not None:
                lost = next((seen for seen, is_held in held.items() if seen > stored and not is_held), None)
                yield (max(held) if lost is None else lost) - stored, lost is not None
