"""Named random streams and opaque ids, the same on every machine."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from random import Random
from typing import TypeVar

T = TypeVar("T")


def opaque_id(*path: object) -> str:
    return blake2b("\x1f".join(map(str, path)).encode(), digest_size=8).hexdigest()


class Stream:
    """Random draws that depend on nothing but the stream's path.

    Every draw is built on `Random.random`, the one method whose output Python promises to keep.
    """

    def __init__(self, *path: object) -> None:
        self._path = path
        self._unit = Random(int(opaque_id(*path), 16)).random

    def fork(self, *names: object) -> "Stream":
        """An independent stream, however much of this one has been drawn."""
        return Stream(*self._path, *names)

    def between(self, least: int, most: int) -> int:
        return least + int(self._unit() * (most - least + 1))

    def chance(self, percent: int) -> bool:
        return self._unit() * 100 < percent

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._unit() * len(options))]

    def weighted(self, weights: Mapping[T, int]) -> T:
        ticket = self.between(1, sum(weights.values()))
        for option, weight in weights.items():
            ticket -= weight
            if ticket <= 0:
                return option
        raise ValueError("no option has any weight")

    def shuffled(self, options: Iterable[T]) -> list[T]:
        unit = self._unit
        return sorted(options, key=lambda _: unit())
