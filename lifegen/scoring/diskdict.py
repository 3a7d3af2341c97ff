"""A mapping that overflows to a temporary file, so that scoring needs the same memory for any number of stories."""

import heapq
import pickle
import sqlite3
import weakref
from collections.abc import Iterator, MutableMapping
from threading import Lock
from typing import Any, TypeVar, cast

from lifegen.schema.errors import LifegenError

T = TypeVar("T")


class DiskDict(MutableMapping[str, T]):
    """Holds up to `room` values in memory, and later ones on disk. Iterates in the order of the keys.

    A value from disk is a copy, so a changed one must be put back.
    """

    def __init__(self, room: int) -> None:
        self._room, self._lock = room, Lock()
        self._held: dict[str, T] = {}
        self._disk: sqlite3.Connection | None = None

    def __getitem__(self, key: str) -> T:
        if key not in self._held and (pickled := self._run("SELECT value FROM entries WHERE key = ?", key)):
            return cast(T, pickle.loads(pickled))
        return self._held[key]

    def __setitem__(self, key: str, value: T) -> None:
        if key in self._held or (not self._disk and len(self._held) < self._room):
            self._held[key] = value
            return
        if not self._disk:
            # With no name, SQLite makes a file only once its cache is full, and the file goes however the process ends.
            self._disk = sqlite3.connect("", check_same_thread=False)
            self._disk.executescript("PRAGMA journal_mode = OFF; CREATE TABLE entries (key BLOB PRIMARY KEY, value)")
            weakref.finalize(self, self._disk.close)
        try:
            self._run("REPLACE INTO entries VALUES (?, ?)", key, pickle.dumps(value))
        except (pickle.PickleError, TypeError, AttributeError):
            # An answer from Python may be any object, such as a read-only mapping.
            self.pop(key, None)
            self._held[key] = value

    def __delitem__(self, key: str) -> None:
        if key not in self._held and key in self:
            self._run("DELETE FROM entries WHERE key = ?", key)
        else:
            del self._held[key]

    def __iter__(self) -> Iterator[str]:
        return heapq.merge(sorted(self._held), self._keys_on_disk())

    def __len__(self) -> int:
        return len(self._held) + (self._run("SELECT count(*) FROM entries") or 0)

    def _keys_on_disk(self) -> Iterator[str]:
        # One at a time, since a cursor that stayed open would have to keep the lock.
        lowest = b""
        while (found := self._run("SELECT min(key) FROM entries WHERE key >= ?", lowest)) is not None:
            yield found.decode("utf-8", "surrogatepass")
            lowest = found + b"\0"

    def _run(self, statement: str, *values: str | bytes) -> Any:
        """The first value of the result. None if it has none, or if nothing has gone to disk."""
        if not self._disk:
            return None
        # An id from JSON may hold half a surrogate pair, which SQLite refuses as text.
        blobs = [each.encode("utf-8", "surrogatepass") if isinstance(each, str) else each for each in values]
        try:
            with self._lock:
                row = self._disk.execute(statement, blobs).fetchone()
        except sqlite3.OperationalError as error:
            raise no_temporary_room(error) from None
        return row[0] if row else None


def no_temporary_room(cause: object) -> LifegenError:
    return LifegenError(
        f"scoring cannot write to the temporary folder ({cause}); set TMPDIR (TMP on Windows) to a folder with room"
    )
