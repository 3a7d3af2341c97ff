"""Whether one search with the question's words finds all that its answer needs."""

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import nlargest

from lifegen.baselines.views import View, item_words, words_of
from lifegen.schema.rows import Probe
from lifegen.schema.story import Story

ITEMS_FOUND = 5


def evidence_found(story: Story, views: Iterable[tuple[Probe, View]]) -> Iterator[bool]:
    """For each probe with evidence, whether BM25's first items hold all of it."""
    counts = {item.item_id: Counter(item_words(item)) for item in story.items}
    for probe, view in views:
        if probe.evidence:
            question, corpus = words_of(view.question), view.history.of_items
            merits = {
                item.item_id: round(corpus.match(question, counts[item.item_id]), 9)
                for item in reversed(view.history.items)
            }
            yield set(probe.evidence) <= set(nlargest(ITEMS_FOUND, merits, key=merits.__getitem__))
