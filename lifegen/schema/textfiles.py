"""The one place where the bytes of a user's file become text."""

import io
import json
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import IO, TextIO

from lifegen.schema.errors import LifegenError, warn


def decoded(file: IO[bytes], path: Path, note: Callable[[str], None] = warn) -> TextIO:
    """A seekable file as text, with plain line feeds. One that is not Unicode is Windows-1252, and `note` is told."""
    # Tells UTF-8, UTF-16 and UTF-32 apart, with or without a byte order mark, in JSON or any other text.
    text = io.TextIOWrapper(file, json.detect_encoding(file.read(4)))
    text.seek(0)
    try:
        deque(iter(lambda: text.read(2**16), ""), maxlen=0)
    except UnicodeDecodeError as error:
        if text.encoding != "utf-8":
            raise LifegenError(f"{path}: the text is damaged ({error.reason}); save the file as UTF-8") from None
        note(f"{path} is not Unicode, so it was read as Windows-1252. If its accents are wrong, save it as UTF-8.")
        text = io.TextIOWrapper(text.detach(), "cp1252", errors="replace")
    text.seek(0)
    return text


def read_text(path: Path, what: str, error: type[LifegenError]) -> str:
    """The whole of a small file or a pipe. `what` names it in an error."""
    try:
        return decoded(io.BytesIO(path.read_bytes()), path).read()
    except OSError as cause:
        raise error(f"cannot read the {what} {path}: {cause.strerror}") from cause
