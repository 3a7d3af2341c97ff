"""Count the verdicts of any number of stories in one pass, in every way that a score is split or resampled."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from attrs import frozen

from lifegen.scoring.diskdict import DiskDict
from lifegen.scoring.outcome import StoryOutcome
from lifegen.scoring.tally import ONLY_CELL, Verdicts, cell_of

_UNITS_IN_MEMORY = 256

Split = defaultdict[str, Verdicts]
"""The verdicts under each value of a field."""


@frozen
class Counts:
    groups: Split
    tags: Split
    labels: defaultdict[str, Split]
    units: DiskDict[Verdicts]
    """The verdicts of each story that has any, or of each pair of twins."""


def count_stories(stories: Iterable[StoryOutcome], twins: Mapping[str, str], *, by_category: bool) -> Counts:
    counts = Counts(_split(), _split(), defaultdict(_split), DiskDict(_UNITS_IN_MEMORY))
    for story in stories:
        verdicts: Verdicts = Counter()
        for outcome in story.outcomes:
            weighted, unweighted = (cell_of(outcome, by_category), outcome.verdict), (ONLY_CELL, outcome.verdict)
            verdicts[weighted] += 1
            counts.groups[outcome.group][weighted] += 1
            for tag in outcome.tags:
                counts.tags[tag][unweighted] += 1
            for label, value in outcome.labels.items():
                counts.labels[label][value][unweighted] += 1
        if verdicts:
            unit = min(story.story_id, twins.get(story.story_id, story.story_id))
            verdicts.update(counts.units.get(unit, ()))
            counts.units[unit] = verdicts
    return counts


def _split() -> Split:
    return defaultdict(Counter)
