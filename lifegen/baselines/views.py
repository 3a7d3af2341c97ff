"""What a baseline may see of a probe: what a system under test sees, and the list of candidate values."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from datetime import date, datetime
from functools import cached_property, lru_cache

from attrs import frozen

from lifegen.baselines.bm25 import Corpus
from lifegen.baselines.positions import Sighting, candidates, occurrences, pattern_of
from lifegen.schema.rows import Item, Probe
from lifegen.schema.story import Story

_WORD = re.compile(r"\w+")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n+")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def item_words(item: Item) -> list[str]:
    return [word for turn in item.turns for word in words_of(turn.text)]


@lru_cache(maxsize=4096)
def _sentence_words(text: str) -> list[list[str]]:
    return [words for sentence in _SENTENCE_END.split(text) if (words := words_of(sentence))]


class History:
    """The items before a probe."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items

    @cached_property
    def of_sentences(self) -> Corpus:
        return Corpus([words for item in self.items for turn in item.turns for words in _sentence_words(turn.text)])

    @cached_property
    def of_items(self) -> Corpus:
        return Corpus([item_words(item) for item in self.items])


@frozen
class Passage:
    """A sighting, with the text of its turn on either side."""

    sighting: Sighting
    item: Item
    turn: int
    before: str
    after: str

    @cached_property
    def sentence(self) -> list[str]:
        """The other words of its sentence."""
        return words_of(f"{_SENTENCE_END.split(self.before)[-1]} {_SENTENCE_END.split(self.after)[0]}")


@frozen
class View:
    """A probe without its kind, answer, evidence or tags. The question's words give `attribute` and `about`."""

    question: str
    asked_at: datetime
    about: date
    attribute: str
    candidates: tuple[str, ...]
    history: History

    @property
    def tense(self) -> str:
        """All that a direct question shows of its kind: `current` and `control` are worded alike."""
        return "past" if self.about < self.asked_at.date() else "now"

    @cached_property
    def premise(self) -> str | None:
        """The candidate that a request takes for granted."""
        found = pattern_of(self.candidates).search(self.question)
        return next((value for value in self.candidates if found and value.lower() == found[0].lower()), None)

    @cached_property
    def passages(self) -> list[Passage]:
        items = self.history.items
        return [
            Passage(sighting, items[sighting.item], turn, found.string[: found.start()], found.string[found.end() :])
            for sighting, turn, found in occurrences(items, self.candidates)
        ]

    @cached_property
    def sightings(self) -> list[Sighting]:
        return [passage.sighting for passage in self.passages]


def views_of(story: Story) -> list[tuple[Probe, View]]:
    times = [item.at for item in story.items]
    histories: dict[int, History] = {}
    views = []
    for probe in story.probes:
        seen = bisect_left(times, probe.asked_at)
        history = histories.setdefault(seen, History(story.items[:seen]))
        view = View(probe.question, probe.asked_at, probe.about, probe.attribute, tuple(candidates(probe)), history)
        views.append((probe, view))
    return views
