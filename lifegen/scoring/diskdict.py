"""A mapping that overflows to a temporary file, so that scoring needs the same memory for any number of stories."""

import pickle
import sqlite3
import weakref
from collections.abc import Iterator, MutableMapping
from threading import Lock
from typing import Any, TypeVar

from lifegen.schema.errors import LifegenError

T = TypeVar("T")


class DiskDict(MutableMapping[str, T]):
    """Iterates in the order of the keys. A value that is read is a copy, so a changed one must be put back."""

    def __init__(self) -> None:
        self._unpicklable: dict[str, T] = {}
        # With no name, SQLite makes a file only once its cache is full, and the file goes however the process ends.
        self._disk, self._lock = sqlite3.connect("", check_same_thread=False), Lock()
        self._disk.executescript("PRAGMA journal_mode = OFF; CREATE TABLE entries (key BLOB PRIMARY KEY, value)")
        weakref.finalize(self, self._disk.close)

    def __getitem__(self, key: str) -> T:
        if (pickled := self._run("SELECT value FROM entries WHERE key = ?", key)) is None:
            raise KeyError(key)
        return pickle.loads(pickled) if pickled else self._unpicklable[key]

    def __setitem__(self, key: str, value: T) -> None:
        try:
            pickled = pickle.dumps(value)
        except (pickle.PickleError, TypeError, AttributeError):
            # An answer from Python may be any object, such as a read-only mapping.
            pickled, self._unpicklable[key] = b"", value
        self._run("REPLACE INTO entries VALUES (?, ?)", key, pickled)

    def __delitem__(self, key: str) -> None:
        if key not in self:
            raise KeyError(key)
        self._run("DELETE FROM entries WHERE key = ?", key)

    def __len__(self) -> int:
        return int(self._run("SELECT count(*) FROM entries"))

    def __iter__(self) -> Iterator[str]:
        # One at a time, since a cursor that stayed open would have to keep the lock.
        lowest = b""
        while (found := self._run("SELECT min(key) FROM entries WHERE key >= ?", lowest)) is not None:
            yield found.decode("utf-8", "surrogatepass")
            lowest = found + b"\0"

    def _run(self, statement: str, *values: str | bytes) -> Any:
        """The first value of the result. None if it has none."""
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
