"""Open an answers file as text that can be rewound."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, TextIO

from lifegen.schema.errors import LifegenError, warn
from lifegen.schema.textfiles import decoded
from lifegen.scoring.diskdict import no_temporary_room

_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1")


class AnswersError(LifegenError):
    """Answers cannot be read, or do not belong to the data."""


@contextmanager
def open_text(path: Path, note: Callable[[str], None] = warn) -> Iterator[TextIO]:
    try:
        with path.open("rb") as given, ExitStack() as stack:
            if given.peek().startswith(_NOT_TEXT):
                raise AnswersError(f"{path} is a workbook or an archive; save it as CSV or JSON Lines")
            file: IO[bytes] = given
            if not given.seekable():
                try:
                    copyfileobj(given, file := stack.enter_context(TemporaryFile()))
                    file.seek(0)
                except OSError as error:
                    raise no_temporary_room(error.strerror) from None
            yield stack.enter_context(decoded(file, path, note))
    except OSError as error:
        raise AnswersError(f"cannot read the answers in {path}: {error.strerror}") from None
