"""Replacing a file or a folder whole or not at all, and never one that the user did not give up."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from lifegen.schema.errors import LifegenError

_LITTER = re.compile(r"\.DS_Store|\._.+|\.localized|\.directory|Icon\r|Thumbs\.db|desktop\.ini", re.IGNORECASE)
"""File browsers drop these into any folder that they show."""

_LOCK, _NEW, _OLD = "lock", "new", "old"


@contextmanager
def staged(out: Path, error: type[LifegenError], check: Callable[[], None] = lambda: None) -> Iterator[Path]:
    """Yield a free path, hidden beside `out`. What is made there takes the place of `out` if the block ends well.

    `check` raises if `out` must not be replaced. A fault of the disk is raised as `error`.
    """
    try:
        # Resolved, so that a link keeps pointing at the result.
        target = Path(os.path.realpath(out))
        _clear_up_after_killed_runs(target)
        if target == Path.cwd() or os.path.ismount(target):
            raise error(
                f"{target} is the working folder or a mount point, which cannot be swapped for a finished one; "
                f"name a folder inside it, such as {out / 'data'}"
            )
        check()
        target.parent.mkdir(parents=True, exist_ok=True)
        stage = Path(mkdtemp(prefix=_prefix(target), dir=target.parent))
        with ExitStack() as stack:
            stack.callback(_dismantle, stage, target)
            with suppress(OSError):  # Some network file systems have no locks.
                stack.enter_context(locked(stage / _LOCK))
            yield stage / _NEW
            _sync(stage / _NEW)
            # Again, since files may have arrived during a long run.
            check()
            _swap(stage, target)
    except OSError as fault:
        raise error(f"cannot write {out}: {fault.strerror or fault}. Nothing there was changed") from fault


def locked(path: Path) -> AbstractContextManager[object]:
    """A lock that ends with this process, however it ends. Entering it raises TimeoutError if another holds it."""
    from filelock import FileLock  # Slow to import, and only writers need it.

    return FileLock(path, timeout=0)


def is_vacant(folder: Path) -> bool:
    return not folder.exists() or (folder.is_dir() and all(map(is_litter, folder.iterdir())))


def is_litter(path: Path) -> bool:
    return bool(_LITTER.fullmatch(path.name)) and path.is_file()


def check_folder(
    folder: Path, force: bool, what: str, stranger: Callable[[Path], Path | None], error: type[LifegenError]
) -> None:
    """Refuse unless replacing `folder` loses nothing, or loses just `what` ("a dataset") and `force` gives that up.

    `stranger` finds something in a folder that lifegen did not write.
    """
    if is_vacant(folder):
        return
    if not folder.is_dir():
        raise error(f"{folder} is a file, and {what} is a folder; choose another name")
    if found := stranger(folder):
        raise error(
            f"{folder} holds {found.relative_to(folder)}, which is not part of {what} that lifegen wrote, so even "
            "--force will not replace it; choose another folder"
        )
    if not force:
        raise error(f"{folder} already holds {what}; choose another folder, or replace it with --force")


def _prefix(target: Path) -> str:
    return f".{target.name}.unfinished-"


def _sync(new: Path) -> None:
    # Some file systems report a full disk only now.
    for path in filter(Path.is_file, (new, *new.rglob("*"))):
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def _swap(stage: Path, target: Path) -> None:
    if target.exists():
        shutil.copymode(target, stage / _NEW)
    if target.is_dir() and (stage / _NEW).is_dir():
        # One rename can replace a file, but not a folder.
        target.rename(stage / _OLD)
        (stage / _NEW).rename(target)
    else:
        (stage / _NEW).replace(target)


def _dismantle(stage: Path, target: Path) -> None:
    if (stage / _OLD).exists() and (stage / _NEW).exists() and not target.exists():
        # Stopped between the two renames.
        (stage / _OLD).rename(target)
    shutil.rmtree(stage, ignore_errors=True)


def _clear_up_after_killed_runs(target: Path) -> None:
    for stage in target.parent.iterdir() if target.parent.is_dir() else ():
        # A run writes only once it holds its lock, so one that is just starting is left alone.
        if stage.name.startswith(_prefix(target)) and ((stage / _NEW).exists() or (stage / _OLD).exists()):
            with suppress(OSError):
                with locked(stage / _LOCK):
                    pass
                _dismantle(stage, target)
