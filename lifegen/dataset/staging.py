"""Replacing a folder whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import BinaryIO

from lifegen.dataset.layout import check_replaceable
from lifegen.schema.errors import DatasetError

_LOCK, _NEW, _OLD = "lock", "new", "old"


@contextmanager
def staged(out: Path, force: bool) -> Iterator[Path]:
    """Yield an empty folder, hidden beside `out`, which takes the place of `out` if the block ends well."""
    # Resolved, so that a link keeps pointing at the dataset.
    target = Path(os.path.realpath(out))
    _clear_up_after_killed_runs(target)
    check_replaceable(out, force)
    if target == Path.cwd() or os.path.ismount(target):
        raise DatasetError(
            f"{target} is the working folder or a mount point, which cannot be swapped for a finished dataset; "
            f"name a folder inside it, such as {out / 'data'}"
        )
    target.parent.mkdir(parents=True, exist_ok=True)
    stage = Path(mkdtemp(prefix=_prefix(target), dir=target.parent))
    try:
        with (stage / _LOCK).open("wb") as lock:
            with suppress(OSError):  # Some network file systems have no locks.
                _hold(lock)
            (stage / _NEW).mkdir()
            yield stage / _NEW
            # Again, since files may have arrived during a long run.
            check_replaceable(out, force)
            if target.exists():
                shutil.copymode(target, stage / _NEW)
                target.rename(stage / _OLD)
            (stage / _NEW).rename(target)
    finally:
        _dismantle(stage, target)


def _prefix(target: Path) -> str:
    return f".{target.name}.unfinished-"


def _hold(lock: BinaryIO) -> None:
    """Take a lock that ends with this process, however it ends. Raises OSError if another holds it."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _dismantle(stage: Path, target: Path) -> None:
    if (stage / _OLD).exists() and (stage / _NEW).exists() and not target.exists():
        # Stopped between the two renames.
        (stage / _OLD).rename(target)
    shutil.rmtree(stage, ignore_errors=True)


def _clear_up_after_killed_runs(target: Path) -> None:
    for stage in target.parent.iterdir() if target.parent.is_dir() else ():
        # A run makes its new folder only once it holds its lock, so one that is just starting is left alone.
        if stage.name.startswith(_prefix(target)) and ((stage / _NEW).exists() or (stage / _OLD).exists()):
            with suppress(OSError):
                with (stage / _LOCK).open("r+b") as lock:
                    _hold(lock)
                _dismantle(stage, target)
