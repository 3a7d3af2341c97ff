"""A mapping that overflows to a temporary file, so that scoring needs the same memory for any number of stories."""

import heapq
import pickle
import sqlite3
import weakref
from collections.abc import Iterator, MutableMapping
from threading import Lock
from typing import Any, TypeVar

from lifegen.schema.errors import LifegenError

T = TypeVar("T")

_KEYS_A_PAGE = 500


class DiskDict(MutableMapping[str, T]):
    """Holds up to `room` values in memory, and later ones on disk. Iterates in the order of the keys.

    A value from disk is a copy, so a changed one must be put back.
    """

    def __init__(self, room: int) -> None:
        self._room = room
        self._held: dict[str, T] = {}
        self._overflow: _TemporaryTable | None = None

    def __getitem__(self, key: str) -> T:
        if self._overflow is None or key in self._held:
            return self._held[key]
        found = self._overflow.run("SELECT value FROM entries WHERE key = ?", _encoded(key))
        if not found:
            raise KeyError(key)
        value: T = pickle.loads(found[0])
        return value

    def __setitem__(self, key: str, value: T) -> None:
        if key in self._held or (self._overflow is None and len(self._held) < self._room):
            self._held[key] = value
            return
        self._overflow = self._overflow or _TemporaryTable()
        try:
            pickled = pickle.dumps(value)
        except (pickle.PickleError, TypeError, AttributeError):
            # An answer from Python may be any object, such as a read-only mapping.
            self.pop(key, None)
            self._held[key] = value
        else:
            self._overflow.run("REPLACE INTO entries VALUES (?, ?)", _encoded(key), pickled)

    def __delitem__(self, key: str) -> None:
        if self._overflow is None or key in self._held:
            del self._held[key]
        elif key in self:
            self._overflow.run("DELETE FROM entries WHERE key = ?", _encoded(key))
        else:
            raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        held = sorted(self._held)
        return heapq.merge(held, self._overflow.sorted_keys()) if self._overflow else iter(held)

    def __len__(self) -> int:
        on_disk: int = self._overflow.run("SELECT count(*) FROM entries")[0] if self._overflow else 0
        return len(self._held) + on_disk


class _TemporaryTable:
    """Given no name, SQLite makes a file only when its cache is full, and the file goes however the process ends."""

    def __init__(self) -> None:
        self._connection = sqlite3.connect("", check_same_thread=False)
        self._lock = Lock()
        weakref.finalize(self, self._connection.close)
        self.run("PRAGMA journal_mode = OFF")
        self.run("CREATE TABLE entries (key BLOB PRIMARY KEY, value BLOB)")

    def run(self, statement: str, *values: object) -> list[Any]:
        """The first column of the result."""
        try:
            with self._lock:
                return [row[0] for row in self._connection.execute(statement, values)]
        except sqlite3.OperationalError as error:
            raise no_temporary_room(error) from None

    def sorted_keys(self) -> Iterator[str]:
        # In pages, since a cursor that stayed open would have to keep the lock.
        first = b""
        while page := self.run("SELECT key FROM entries WHERE key >= ? ORDER BY key LIMIT ?", first, _KEYS_A_PAGE):
            yield from (key.decode("utf-8", "surrogatepass") for key in page)
            first = page[-1] + b"\0"


def no_temporary_room(cause: object) -> LifegenError:
    return LifegenError(
        f"scoring cannot write to the temporary folder ({cause}); set TMPDIR (TMP on Windows) to a folder with room"
    )


def _encoded(key: str) -> bytes:
    """An id from JSON may hold half a surrogate pair, which SQLite refuses as text."""
    return key.encode("utf-8", "surrogatepass")
