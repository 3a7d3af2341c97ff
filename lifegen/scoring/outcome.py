"""What each task's scorer hands back for one story."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from attrs import field, frozen

Answers = Mapping[str, Mapping[str, Any]]
"""The rows of an answers file, by id."""


@frozen
class Outcome:
    """The verdict on one probe, check, read or case.

    `group` is its kind, family or mode. `labels` are the other fields by which scores can be split.
    """

    id: str
    verdict: Literal["pass", "fail", "undecided", "missing"]
    reason: str
    group: str
    labels: Mapping[str, str] = field(factory=dict)
    tags: tuple[str, ...] = ()


@frozen
class StoryOutcome:
    """`tallies` add up across stories, and the task turns the totals into its extra figures."""

    story_id: str
    outcomes: tuple[Outcome, ...]
    tallies: Counter[str] = field(factory=Counter)


def total_tallies(stories: Iterable[StoryOutcome]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for story in stories:
        totals.update(story.tallies)
    return totals
