"""Put an export in its place whole or not at all, and never over something that the user did not give up."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import orjson

from lifegen.dataset.layout import is_vacant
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


def check_folder(out: Path, force: bool, stranger: Callable[[Path], Path | None]) -> None:
    """`stranger` finds something in a folder that an earlier export did not write."""
    if out.resolve() == Path.cwd() or os.path.ismount(out.resolve()):
        raise ExportError(f"{out} is the working folder or a mount point; name a folder inside it")
    if is_vacant(out):
        return
    if not out.is_dir():
        raise ExportError(f"{out} is a file, and this format is a folder; choose another name")
    if found := stranger(out):
        raise ExportError(
            f"{out} holds {found.name}, which is not part of an export, so even --force will not replace it; "
            "choose another folder"
        )
    if not force:
        raise ExportError(f"{out} already holds an export; choose another folder, or replace it with --force")


@contextmanager
def drafted(out: Path, check: Callable[[], None]) -> Iterator[Path]:
    """Yield a free path, hidden beside `out`. What is there takes the place of `out` if the block ends well."""
    try:
        check()
        # Resolved, so that a link keeps pointing at the export.
        target = Path(os.path.realpath(out))
        target.parent.mkdir(parents=True, exist_ok=True)
        stage = Path(mkdtemp(prefix=".lifegen-unfinished-", dir=target.parent))
        new, old = stage / "new", stage / "old"
        try:
            yield new
            # Again, since something may have arrived during a long export.
            check()
            if target.exists():
                shutil.copymode(target, new)
            if target.is_dir():
                target.rename(old)
            new.replace(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)
            shutil.rmtree(stage, ignore_errors=True)
    except OSError as error:
        raise ExportError(f"cannot write {out}: {error.strerror or error}") from error


def write_array(path: Path, rows: Iterable[dict[str, Any]]) -> int:
    """Write one JSON array a row at a time, and count the rows."""
    count = 0
    with path.open("wb") as file:
        file.write(b"[")
        for count, row in enumerate(rows, 1):
            file.write((b",\n" if count > 1 else b"\n") + orjson.dumps(row))
        file.write(b"\n]\n")
    return count
