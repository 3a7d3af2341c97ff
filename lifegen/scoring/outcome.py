"""What each task's scorer hands back for one story."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from attrs import field, frozen

from lifegen.scoring.diskdict import DiskDict
from lifegen.scoring.intervals import rate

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


def count(tallies: Counter[str], name: str, is_hit: bool) -> None:
    tallies.update({f"{name}/of": 1, f"{name}/hits": int(is_hit)})


def rate_of(tallies: Counter[str], name: str) -> dict[str, Any]:
    return rate(tallies[f"{name}/hits"], tallies[f"{name}/of"])


def total_tallies(stories: Iterable[StoryOutcome]) -> tuple[Counter[str], Mapping[str, Mapping[str, int]]]:
    """The totals, and the tables. A tally named TABLE, tab, ROW goes to a table, which is sorted and may be huge."""
    totals: Counter[str] = Counter()
    tables: defaultdict[str, DiskDict[int]] = defaultdict(DiskDict)
    for key, number in (tally for story in stories for tally in story.tallies.items()):
        name, tab, row = key.partition("\t")
        if tab:
            tables[name][row] = tables[name].get(row, 0) + number
        else:
            totals[name] += number
    return totals, tables
