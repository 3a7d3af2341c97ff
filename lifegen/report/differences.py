"""The words in which twins differ."""

import re
from collections import defaultdict
from difflib import SequenceMatcher

from lifegen.report.blocks import Span
from lifegen.schema.rows import Item
from lifegen.schema.story import Story

Differences = dict[int, list[Span]]
"""The spans of each turn, by its place in the item."""

_WORD = re.compile(r"\w+(?:['\u2019.,:/@-]\w+)*|\S")
# Unrelated sentences share a word or two by chance, and leaving those unmarked would only speckle the text.
_SHORTEST_MATCH = 3


def differences_of(story: Story, twin: Story) -> dict[str, Differences]:
    """Each item of `story` that is not in its twin word for word, by id. Twins' items pair off by their times."""
    counterparts = defaultdict(list)
    for item in twin.items:
        counterparts[item.at].append(item)
    found = {}
    for item in story.items:
        other = counterparts[item.at].pop(0) if counterparts[item.at] else None
        if other is None or other.turns != item.turns:
            found[item.item_id] = _differences(item, other)
    return found


def _differences(item: Item, other: Item | None) -> Differences:
    turns = other.turns if other else ()
    ours = [
        (place, word)
        for place, turn in enumerate(item.turns)
        if turn not in turns
        for word in _WORD.finditer(turn.text)
    ]
    theirs = [word for turn in turns if turn not in item.turns for word in _WORD.findall(turn.text)]
    shared: set[int] = set()
    matcher = SequenceMatcher(None, [word[0] for _, word in ours], theirs, autojunk=False)
    for at, there, size in matcher.get_matching_blocks():
        is_at_an_end = at == there == 0 or (at + size, there + size) == (len(ours), len(theirs))
        if size >= _SHORTEST_MATCH or is_at_an_end:
            shared.update(range(at, at + size))
    spans: Differences = {}
    for at, (place, word) in enumerate(ours):
        if at not in shared:
            runs = spans.setdefault(place, [])
            runs.append((runs.pop()[0] if runs and at - 1 not in shared else word.start(), word.end()))
    return spans
