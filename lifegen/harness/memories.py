"""The protocol for a memory system, and the simple ones."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime
from math import log
from typing import Any, Protocol

from lifegen.harness.prompts import Messages, items_text, messages, words
from lifegen.schema.passport import BATCH_SIZE
from lifegen.schema.rows import Item
from lifegen.scoring.jsontext import without_reasoning
from lifegen.scoring.matching import Text

Chat = Callable[[Messages], str]
Embed = Callable[[str], list[float]]


class Memory(Protocol):
    """One instance serves one story. It may also have `flush()`, `dump()` and `close()`, and any may be async."""

    def add(self, item: Item) -> Any:
        """Take in the next item. They come in time order."""

    def recall(self, question: str, at: datetime) -> str | Iterable[str]:
        """What the model should be shown for a question that is asked at this time."""


class FullHistory:
    """Recalls every item, which is the same as running with no memory system."""

    def __init__(self) -> None:
        self._items: list[Item] = []

    def add(self, item: Item) -> None:
        self._items.append(item)

    def recall(self, question: str, at: datetime) -> str:
        return items_text(self._items)


class BM25:
    """Recalls the `top` items that best match the question's words, in time order."""

    _SATURATION = 1.2
    _LENGTH_WEIGHT = 0.75

    def __init__(self, top: int = 5) -> None:
        self._top = top
        self._items: list[Item] = []
        self._lengths: list[int] = []
        # Kept as items come, since the libraries index a fixed set and this one grows between questions.
        self._counts: dict[str, dict[int, int]] = {}

    def add(self, item: Item) -> None:
        terms = _terms("\n".join(turn.text for turn in item.turns))
        for term, count in Counter(terms).items():
            self._counts.setdefault(term, {})[len(self._items)] = count
        self._items.append(item)
        self._lengths.append(len(terms))

    def recall(self, question: str, at: datetime) -> str:
        scores: dict[int, float] = {}
        usual_length = sum(self._lengths) / max(len(self._items), 1)
        for term in dict.fromkeys(_terms(question)):
            counts = self._counts.get(term, {})
            rarity = log(1 + (len(self._items) - len(counts) + 0.5) / (len(counts) + 0.5))
            for index, count in counts.items():
                length = 1 + self._LENGTH_WEIGHT * (self._lengths[index] / usual_length - 1)
                scores[index] = scores.get(index, 0) + rarity * count / (count + self._SATURATION * length)
        best = sorted(scores, key=lambda index: (scores[index], index), reverse=True)[: self._top]
        return items_text(self._items[index] for index in sorted(best))


class RollingSummary:
    """Has the model rewrite one page of notes after every few items."""

    def __init__(self, chat: Chat, length: int = 400) -> None:
        self._chat, self._system = chat, words("summary.default", words=length)
        self._notes = ""
        self._waiting: list[Item] = []

    def add(self, item: Item) -> None:
        self._waiting.append(item)
        if len(self._waiting) == BATCH_SIZE:
            self.flush()

    def flush(self) -> None:
        if self._waiting:
            text = words("summary", notes=self._notes, items=items_text(self._waiting))
            self._notes, self._waiting = without_reasoning(self._chat(messages(self._system, text))).strip(), []

    def recall(self, question: str, at: datetime) -> str:
        return self._notes

    def dump(self) -> list[str]:
        return [fact for line in self._notes.splitlines() if (fact := line.strip(" \t-*"))]


def _terms(text: str) -> list[str]:
    return [word for _, word in Text(text).words]
