"""Open an answers file as text, in whichever encoding it was saved."""

import codecs
import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, TextIO

from lifegen.schema.errors import LifegenError
from lifegen.scoring.diskdict import no_temporary_room

_CHUNK_BYTES = 2**16
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1")


class AnswersError(LifegenError):
    """Answers cannot be read, or do not belong to the data."""


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """The text can be rewound, and every line ends in a plain line feed."""
    try:
        with path.open("rb") as given, ExitStack() as stack:
            file = given if given.seekable() else stack.enter_context(_copy_of(given))
            encoding = _encoding(file, path)
            file.seek(0)
            # Only Windows-1252 has bytes left to replace: the five that it does not define.
            yield stack.enter_context(io.TextIOWrapper(file, encoding, errors="replace"))
    except OSError as error:
        raise AnswersError(f"cannot read the answers in {path}: {error.strerror}") from None


@contextmanager
def _copy_of(pipe: IO[bytes]) -> Iterator[IO[bytes]]:
    """A pipe can be read only once, and the encoding is known only at the end."""
    try:
        with TemporaryFile() as copy:
            copyfileobj(pipe, copy)
            copy.seek(0)
            yield copy
    except OSError as error:
        raise no_temporary_room(error.strerror) from None


def _encoding(file: IO[bytes], path: Path) -> str:
    opening = file.read(4)
    if opening.startswith(_NOT_TEXT):
        raise AnswersError(f"{path} is a workbook or an archive; save it as CSV or JSON Lines")
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if opening.startswith(mark)), "utf-8")
    if encoding == "utf-8" and 0 in opening[:2]:
        encoding = "utf-16-le" if opening[0] else "utf-16-be"
    line = _damaged_line(file, encoding)
    if line is None:
        return "utf-8-sig" if encoding == "utf-8" else encoding
    # Excel's plain "CSV" is Windows-1252. A file with any UTF-8 in it is damaged UTF-8 instead.
    if encoding == "utf-8" and all(map(str.isascii, codecs.iterdecode(_chunks(file), "utf-8", "ignore"))):
        return "cp1252"
    raise AnswersError(f"{path}, line {line}: the text is damaged; save the file as UTF-8")


def _damaged_line(file: IO[bytes], encoding: str) -> int | None:
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    try:
        for chunk in _chunks(file):
            line += chunk.count(b"\n")
            decoder.decode(chunk)
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        return line - error.object.count(b"\n", error.start)
    return None


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, _CHUNK_BYTES), b"")
