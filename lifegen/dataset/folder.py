"""Reading one folder of data files, a story at a time."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from hashlib import file_digest, sha256
from pathlib import Path
from typing import BinaryIO

import orjson

from lifegen.dataset.manifest import MANIFEST, DamageError, read_manifest
from lifegen.dataset.tables import FILES, TABLES, Block


class _Cursor:
    """Hands out a file's lines story by story, and hashes them on the way."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path = path
        self.hash = sha256()
        self._file = file
        self.line = file.readline()

    def owner(self) -> str:
        """The id of the story that the next line belongs to."""
        try:
            return str(orjson.loads(self.line)["story_id"])
        except (ValueError, LookupError, TypeError) as error:
            where = self._file.tell() - len(self.line)
            raise DamageError(f"{self.path} is damaged: no row can be read at byte {where:,}") from error

    def take(self, story_id: str) -> bytes:
        # Matching the usual start of a row spares parsing it.
        start, lines = b'{"story_id":' + orjson.dumps(story_id), []
        while self.line and (self.line.startswith(start) or self.owner() == story_id):
            lines.append(self.line)
            self.line = self._file.readline()
        taken = b"".join(lines)
        self.hash.update(taken)
        return taken


class Folder:
    """A whole dataset, or one part of one."""

    def __init__(self, path: Path) -> None:
        self.manifest = read_manifest(path)
        # Absolute, since reading is lazy and the working folder may change.
        self.path = path.absolute()

    def damage(self, thorough: bool = True) -> list[str]:
        """What is wrong with each file. Unless `thorough`, a file of the right size is taken to be whole."""
        return [problem for name in FILES.values() if (problem := self._damage(name, thorough))]

    def _damage(self, name: str, thorough: bool) -> str | None:
        path, contents = self.path / name, self.manifest.contents
        try:
            size, written = path.stat().st_size, contents.sizes[name]
            if size == written and not thorough:
                return None
            with path.open("rb") as file:
                if file_digest(file, "sha256").hexdigest() == contents.files[name]:
                    return None
                file.seek(0)
                if file.readline().endswith(b"\r\n"):
                    return f"{path} is damaged: its line ends were changed to CRLF, as git can do on Windows"
        except OSError as error:
            return f"{path} is missing or cannot be read: {error.strerror}"
        if size < written:
            return f"{path} is damaged: it is truncated, with {size:,} of its {written:,} bytes"
        return f"{path} is damaged: its SHA-256 is not the one in {MANIFEST}"

    def walk(self, tables: Sequence[str] = TABLES) -> Iterator[Block]:
        """Every story in order. The hashes are checked before the last is handed out."""
        with self._open(["stories", *tables]) as files:
            cursors = {table: _Cursor(self.path / FILES[table], file) for table, file in files.items()}
            for left in reversed(range(len(self.manifest.numbers))):
                story_id = cursors["stories"].owner()
                block = {table: cursor.take(story_id) for table, cursor in cursors.items()}
                if not left:
                    self._check_ends(cursors)
                yield block

    def _check_ends(self, cursors: dict[str, _Cursor]) -> None:
        for table, cursor in cursors.items():
            if cursor.line or cursor.hash.hexdigest() != self.manifest.contents.files[FILES[table]]:
                raise DamageError(
                    self._damage(FILES[table], thorough=True)
                    or f"{cursor.path} holds rows out of order, or of more stories than {MANIFEST} counts"
                )

    def block(self, position: int, tables: Sequence[str] = TABLES) -> Block:
        block = {}
        with self._open(tables) as files:
            for table, file in files.items():
                start, end = self._offsets[table][position : position + 2]
                file.seek(start)
                block[table] = file.read(end - start)
        return block

    @cached_property
    def _offsets(self) -> dict[str, Sequence[int]]:
        """Where each story starts in each file. It costs one pass, which reading in order does without."""
        offsets = {table: array("Q", [0]) for table in TABLES}
        for block in self.walk():
            for table, lines in block.items():
                offsets[table].append(offsets[table][-1] + len(lines))
        return dict(offsets)

    @contextmanager
    def _open(self, tables: Sequence[str]) -> Iterator[dict[str, BinaryIO]]:
        if read_manifest(self.path) != self.manifest:
            raise DamageError(f"{self.path} was replaced after it was loaded; load it again")
        try:
            with ExitStack() as stack:
                yield {t: stack.enter_context((self.path / FILES[t]).open("rb")) for t in dict.fromkeys(tables)}
        except OSError as error:
            raise DamageError(f"{error.filename or self.path} cannot be read: {error.strerror}") from error
