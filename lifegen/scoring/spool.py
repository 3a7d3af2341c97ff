"""Sequences that may be too long for memory."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from operator import eq
from typing import Any, TypeVar

from lifegen.scoring.diskdict import DiskDict

T = TypeVar("T")
Group = TypeVar("Group")


class Spool(Sequence[T]):
    """A read-only sequence that fetches each item when it is asked for. It equals a list or tuple of the same items."""

    def __init__(self, length: int, item_at: Callable[[int], T]) -> None:
        self._positions, self._item_at = range(length), item_at

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return tuple(map(self._item_at, self._positions[index]))
        return self._item_at(self._positions[index])

    def __len__(self) -> int:
        return len(self._positions)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Spool | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __reduce__(self) -> tuple[Any, ...]:
        # The temporary file cannot travel, so the items do.
        return _spool_of, (tuple(self),)

    def __repr__(self) -> str:
        return f"<Spool of {len(self):,} items>"


def spooled(items: Iterable[T], room: int, plain: Callable[[Iterable[T]], Sequence[T]] = tuple) -> Sequence[T]:
    """A `plain` sequence if there are at most `room` items, and otherwise a spool with the rest on disk."""
    entries: DiskDict[T] = DiskDict(room)
    for position, item in enumerate(items):
        entries[str(position)] = item
    spool = Spool(len(entries), lambda position: entries[str(position)])
    return plain(spool) if len(spool) <= room else spool


def flattened(groups: Sequence[Group], items_of: Callable[[Group], Sequence[T]]) -> Sequence[T]:
    """The items of every group in turn: a tuple, or a spool if the groups are one."""
    if not isinstance(groups, Spool):
        return tuple(chain.from_iterable(map(items_of, groups)))
    starts = [0, *accumulate(len(items_of(group)) for group in groups)]
    items_at = lru_cache(maxsize=1)(lambda number: items_of(groups[number]))

    def item_at(position: int) -> T:
        number = bisect_right(starts, position) - 1
        return items_at(number)[position - starts[number]]

    return Spool(starts[-1], item_at)


def _spool_of(items: Sequence[T]) -> Spool[T]:
    return Spool(len(items), items.__getitem__)
