"""What a baseline may see of a probe: what a system under test sees, and the list of candidate values."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from datetime import date, datetime
from functools import cached_property

from attrs import frozen

from lifegen.baselines.bm25 import Corpus
from lifegen.baselines.positions import Sighting, candidates, occurrences, pattern_of
from lifegen.schema.rows import COMPOUND_KINDS, USER, Item, Probe
from lifegen.schema.story import Story

_WORD = re.compile(r"\w+")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n+")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def item_words(item: Item) -> list[str]:
    return [word for turn in item.turns for word in words_of(turn.text)]


def sentences_of(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def _sentence_words(item: Item) -> list[list[str]]:
    return [words for turn in item.turns for sentence in sentences_of(turn.text) if (words := words_of(sentence))]


class _Corpora:
    """A story's word statistics at each point where a probe is asked, all made in one pass."""

    def __init__(self, items: Sequence[Item], stops: Collection[int]) -> None:
        self._items, self._stops = items, stops

    @cached_property
    def of_sentences(self) -> dict[int, Corpus]:
        return self._growing(_sentence_words)

    @cached_property
    def of_items(self) -> dict[int, Corpus]:
        return self._growing(lambda item: [item_words(item)])

    def _growing(self, documents_of: Callable[[Item], list[list[str]]]) -> dict[int, Corpus]:
        corpus, corpora = Corpus(), {0: Corpus()}
        for seen, item in enumerate(self._items, start=1):
            for document in documents_of(item):
                corpus.add(document)
            if seen in self._stops:
                corpora[seen] = corpus.copy()
        return corpora


class History:
    """The items before a probe."""

    def __init__(self, items: Sequence[Item], corpora: _Corpora) -> None:
        self.items, self._corpora = items, corpora

    @property
    def of_sentences(self) -> Corpus:
        return self._corpora.of_sentences[len(self.items)]

    @property
    def of_items(self) -> Corpus:
        return self._corpora.of_items[len(self.items)]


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
    """A probe without its kind, answer, evidence or tags. The question's words give the other fields."""

    question: str
    asked_at: datetime
    about: date
    attribute: str
    candidates: tuple[str, ...]
    history: History
    person: str = ""  # Who is asked about, if not the user.
    is_compound: bool = False

    @property
    def tense(self) -> str:
        """All that a direct question shows of its kind: `current` and `control` are worded alike."""
        return "past" if self.about < self.asked_at.date() else "now"

    @cached_property
    def premise(self) -> str | None:
        """The candidate that a request takes for granted."""
        found = None if self.is_compound else pattern_of(self.candidates).search(self.question)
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
    stops = [bisect_left(times, probe.asked_at) for probe in story.probes]
    corpora = _Corpora(story.items, set(stops))
    return [
        (probe, _view(probe, History(story.items[:stop], corpora)))
        for probe, stop in zip(story.probes, stops, strict=True)
    ]


def _view(probe: Probe, history: History) -> View:
    # Edition 1's baselines were released without the person, and its probes have no query.
    person = probe.subject if probe.query and probe.subject != USER else ""
    values, is_compound = tuple(_named_values(probe)), probe.kind in COMPOUND_KINDS
    return View(probe.question, probe.asked_at, probe.about, probe.attribute, values, history, person, is_compound)


def _named_values(probe: Probe) -> list[str]:
    """A day, a number or a call is worked out. To offer it among its traps would hand over what no search finds."""
    if probe.kind == "list":
        return sorted({member for each in candidates(probe) for member in each.split("; ")})
    return [] if probe.kind in COMPOUND_KINDS and probe.kind != "linked" else candidates(probe)
