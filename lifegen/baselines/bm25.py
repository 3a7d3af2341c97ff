"""BM25, for the baselines and the memory of that name. The libraries index a fixed set, and a memory's grows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log

_SATURATION = 1.2
_LENGTH_WEIGHT = 0.75


class Corpus:
    """The word statistics of some documents."""

    def __init__(self, documents: Iterable[Sequence[str]] = ()) -> None:
        self._size = self._words = 0
        self._holding: Counter[str] = Counter()
        for document in documents:
            self.add(document)

    def add(self, document: Sequence[str]) -> None:
        self._size += 1
        self._words += len(document)
        self._holding.update(set(document))

    def copy(self) -> "Corpus":
        other = Corpus()
        other._size, other._words, other._holding = self._size, self._words, self._holding.copy()
        return other

    def rarity(self, word: str) -> float:
        """The inverse document frequency."""
        holding = self._holding[word]
        return log(1 + (self._size - holding + 0.5) / (holding + 0.5))

    def match(self, question: Iterable[str], document: Counter[str]) -> float:
        """0 if they share no word."""
        mean_length = self._words / self._size if self._words else 1.0
        damping = _SATURATION * (1 + _LENGTH_WEIGHT * (document.total() / mean_length - 1))
        shared = [word for word in dict.fromkeys(question) if word in document]
        return sum(self.rarity(word) * document[word] / (document[word] + damping) for word in shared)
