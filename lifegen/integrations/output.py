"""What the exports of one file share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import orjson

from lifegen.dataset.manifest import MANIFEST
from lifegen.dataset.tables import FILES
from lifegen.schema.errors import LifegenError


class ExportError(LifegenError):
    """An export cannot be written."""


def check_file(out: Path, force: bool) -> None:
    if not out.exists():
        return
    if not out.is_file():
        raise ExportError(f"{out} is not a plain file, and this format is one file; choose another name")
    real = out.resolve()
    if real.name in (MANIFEST, *FILES.values()) and (real.parent / MANIFEST).exists():
        raise ExportError(f"{out} is part of a dataset, so even --force will not replace it; choose another name")
    if not force:
        raise ExportError(f"{out} already exists; choose another name, or replace it with --force")


def write_array(path: Path, rows: Iterable[dict[str, Any]]) -> int:
    """Write one JSON array a row at a time, and count the rows."""
    count = 0
    with path.open("wb") as file:
        file.write(b"[")
        for count, row in enumerate(rows, 1):
            file.write((b",\n" if count > 1 else b"\n") + orjson.dumps(row))
        file.write(b"\n]\n")
    return count
