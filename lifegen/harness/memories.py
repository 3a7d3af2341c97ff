"""The protocol for a memory system, and the simple ones."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, Protocol

from lifegen.baselines.bm25 import Corpus
from lifegen.harness.prompts import Messages, items_text, messages, words
from lifegen.schema.passport import BATCH_SIZE
from lifegen.schema.rows import Item
from lifegen.scoring.jsontext import without_reasoning
from lifegen.scoring.matching import Text

Chat = Callable[[Messages], str]
Embed = Callable[[str], list[float]]


class Memory(Protocol):
    """One instance serves one story. It may also have `flush`, `search`, `dump` and `close`, and any may be async."""

    def add(self, item: Item) -> Any:
        """Take in the next item. They come in time order."""

    def recall(self, question: str, at: datetime) -> str | Iterable[str]:
        """What the model should be shown for a question that is asked at this time."""


class Index:
    """Keeps every item, and recalls the `top` that rank best, in time order."""

    def __init__(self, top: int | None) -> None:
        self._top = top
        self.items: list[Item] = []

    def add(self, item: Item) -> None:
        self.items.append(item)

    def ranked(self, question: str) -> list[int]:
        """Places in `items`, the best first. Here that is the newest."""
        return list(reversed(range(len(self.items))))

    def search(self, question: str, at: datetime, k: int) -> list[str]:
        return [self.items[index].item_id for index in self.ranked(question)[:k]]

    def recall(self, question: str, at: datetime) -> str:
        return items_text(self.items[index] for index in sorted(self.ranked(question)[: self._top]))

    def dump(self) -> list[str]:
        return [turn.text for item in self.items for turn in item.turns]


class FullHistory(Index):
    """Recalls every item, which is the same as running with no memory system."""

    def __init__(self) -> None:
        super().__init__(None)


class BM25(Index):
    """Ranks the items by how well they match the question's words."""

    def __init__(self, top: int = 5) -> None:
        super().__init__(top)
        self._counts: list[Counter[str]] = []
        self._corpus = Corpus()

    def add(self, item: Item) -> None:
        super().add(item)
        terms = _terms("\n".join(turn.text for turn in item.turns))
        self._counts.append(Counter(terms))
        self._corpus.add(terms)

    def ranked(self, question: str) -> list[int]:
        terms = _terms(question)
        scores = {index: score for index, each in enumerate(self._counts) if (score := self._corpus.match(terms, each))}
        return sorted(scores, key=lambda index: (scores[index], index), reverse=True)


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
