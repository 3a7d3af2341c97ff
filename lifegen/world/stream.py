"""Named random streams and opaque ids, the same on every machine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2b
from math import trunc
from random import Random
from typing import TypeVar

T = TypeVar("T")
_BETWEEN_NAMES = "\x1f"


def opaque_id(*path: object) -> str:
    return blake2b(_BETWEEN_NAMES.join(map(str, path)).encode(), digest_size=8).hexdigest()


def ids_under(*path: object) -> Callable[[object], str]:
    """Gives `opaque_id(*path, name)` for each of many names, and hashes the path only once."""
    opening = blake2b(_BETWEEN_NAMES.join(map(str, (*path, ""))).encode(), digest_size=8)

    def id_of(name: object) -> str:
        digest = opening.copy()
        digest.update(str(name).encode())
        return digest.hexdigest()

    return id_of


class Stream:
    """Random draws that depend on nothing but the stream's path.

    Every draw is built on `Random.random`, the one method whose output Python promises to keep.
    """

    __slots__ = ("_path", "_unit")

    def __init__(self, *path: object) -> None:
        self._path = (_BETWEEN_NAMES.join(map(str, path)),) if path else ()  # Joined once, for all its forks.
        self._unit: Callable[[], float] | None = None

    def units(self) -> Callable[[], float]:
        """What draws the next number from 0 up to 1. Seeding is dear, and many a stream is only ever forked."""
        if self._unit is None:
            # The number that `opaque_id` writes in hexadecimal.
            self._unit = Random(int.from_bytes(blake2b("".join(self._path).encode(), digest_size=8).digest())).random
        return self._unit

    def fork(self, *names: object) -> "Stream":
        """An independent stream, however much of this one has been drawn."""
        return Stream(*self._path, *names)

    def between(self, least: int, most: int) -> int:
        return least + trunc((self._unit or self.units())() * (most - least + 1))

    def chance(self, percent: int) -> bool:
        return (self._unit or self.units())() * 100 < percent

    def pick(self, options: Sequence[T]) -> T:
        return options[trunc((self._unit or self.units())() * len(options))]

    def weighted(self, weights: Mapping[T, int]) -> T:
        ticket = self.between(1, sum(weights.values()))
        for option, weight in weights.items():
            ticket -= weight
            if ticket <= 0:
                return option
        raise ValueError("no option has any weight")

    def shuffled(self, options: Iterable[T]) -> list[T]:
        unit = self._unit or self.units()
        return sorted(options, key=lambda _: unit())
