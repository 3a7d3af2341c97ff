"""What the exports of one file share."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from attrs import frozen

from lifegen.dataset.manifest import MANIFEST
from lifegen.dataset.tables import FILES
from lifegen.schema.errors import LifegenError


class ExportError(LifegenError):
    """An export cannot be written."""


@frozen
class Written:
    """What a format's writer reports. A warning is about this file, where a limit holds for the format."""

    counts: Mapping[str, int]
    warnings: tuple[str, ...] = ()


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
    """Write one JSON array a row at a time, and count the rows.

    It is ASCII, since its readers open it in their platform's encoding.
    """
    count = 0
    with path.open("wb") as file:
        file.write(b"[")
        for count, row in enumerate(rows, 1):
            file.write((b",\n" if count > 1 else b"\n") + json.dumps(row, separators=(",", ":")).encode())
        file.write(b"\n]\n")
    return count
