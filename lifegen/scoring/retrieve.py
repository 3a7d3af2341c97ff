"""Score the `retrieve` task: the items that a search finds for each probe. docs/tasks.md has the rules."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import log2
from typing import Any

from lifegen.schema.arguments import whole
from lifegen.schema.errors import warn
from lifegen.schema.rows import Probe
from lifegen.schema.story import Story
from lifegen.scoring.outcome import Answers, Outcome, StoryOutcome, total_tallies

DEPTH = 10
_MEANS = ("recall", "mrr", "ndcg")


def judge_story(story: Story, answers: Answers, k: int = DEPTH) -> StoryOutcome:
    """A probe passes if all its evidence is among the first `k` items. One with no evidence is left out."""
    k = whole(k, "k", 1)
    items = {item.item_id for item in story.items}
    tallies: Counter[str] = Counter({f"k\t{k}": 1})
    outcomes = []
    for probe in (each for each in story.probes if each.evidence):
        found = _ids(answers[probe.probe_id]["reply"])[:k] if probe.probe_id in answers else None
        ranks = [rank for rank, item_id in enumerate(found or (), 1) if item_id in probe.evidence]
        # Tallies are whole numbers, so that their sums do not depend on the order of the stories.
        tallies.update(
            {name: round(10**12 * each) for name, each in _merits(ranks, len(set(probe.evidence)), k).items()}
        )
        tallies.update(probes=1, unknown_items=len(set(found or ()) - items))
        outcomes.append(_outcome(probe, found, k))
    return StoryOutcome(story.story_id, tuple(outcomes), tallies)


def extras(stories: Iterable[StoryOutcome]) -> dict[str, Any]:
    """Means over the probes, in which one with no answer counts as 0."""
    tallies, tables = total_tallies(stories)
    if count := tallies["unknown_items"]:
        warn(f"Ids that are no item of the probe's story, counted as misses: {count:,}.")
    return {
        "k": next(map(int, tables["k"]), DEPTH),
        **{name: tallies[name] / 10**12 / tallies["probes"] if tallies["probes"] else None for name in _MEANS},
        "unknown_items": tallies["unknown_items"],
    }


def _ids(text: str) -> list[str]:
    """From a JSON list, or a cell with commas or spaces. An index of pieces may find one item twice."""
    return list(dict.fromkeys(re.findall(r"""[^\s,;|'"\[\]]+""", text.lower())))


def _merits(ranks: Sequence[int], needed: int, k: int) -> dict[str, float]:
    gain, best = (sum(1 / log2(rank + 1) for rank in each) for each in (ranks, range(1, min(needed, k) + 1)))
    return {"recall": len(ranks) / needed, "mrr": 1 / ranks[0] if ranks else 0, "ndcg": gain / best}


def _outcome(probe: Probe, found: list[str] | None, k: int) -> Outcome:
    labels = {"kind": probe.kind, "plotline": probe.plotline, "attribute": probe.attribute}
    if probe.hops:
        labels["hops"] = str(probe.hops)
    if found is None:
        return Outcome(probe.probe_id, "missing", "There is no answer.", probe.kind, labels, probe.tags)
    lost = [item_id for item_id in probe.evidence if item_id not in found]
    reason = f"The first {k} lack {', '.join(lost)}." if lost else f"All the evidence is in the first {k}."
    return Outcome(probe.probe_id, "fail" if lost else "pass", reason, probe.kind, labels, probe.tags)
