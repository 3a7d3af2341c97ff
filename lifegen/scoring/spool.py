"""Sequences that may be too long for memory."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from operator import eq
from typing import Any, TypeVar

from lifegen.scoring.diskdict import DiskDict

T = TypeVar("T")


class Spool(Sequence[T]):
    """A read-only sequence on disk. It equals a list or tuple of the same items."""

    def __init__(self, items: Iterable[T]) -> None:
        self._items: DiskDict[T] = DiskDict()
        self._items.update((str(position), item) for position, item in enumerate(items))
        self._positions = range(len(self._items))

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return tuple(self[position] for position in self._positions[index])
        return self._items[str(self._positions[index])]

    def __len__(self) -> int:
        return len(self._positions)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Spool | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __reduce__(self) -> tuple[Any, ...]:
        # The temporary file cannot travel, so the items do.
        return Spool, (tuple(self),)

    def __repr__(self) -> str:
        return f"<Spool of {len(self):,} items>"


def spooled(items: Iterable[T], room: int, plain: Callable[[Iterable[T]], Sequence[T]] = tuple) -> Sequence[T]:
    """A `plain` sequence if there are at most `room` items, and otherwise a spool."""
    first = list(islice(rest := iter(items), room + 1))
    return plain(first) if len(first) <= room else Spool(chain(first, rest))
