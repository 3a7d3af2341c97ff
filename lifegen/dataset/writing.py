"""Streaming stories into a dataset's folder."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from lifegen.dataset.manifest import MANIFEST, Manifest, Recipe, tally
from lifegen.dataset.staging import staged
from lifegen.dataset.tables import FILES, Block
from lifegen.schema.errors import DatasetError

Progress = Callable[[int], None] | None


def write_dataset(
    out: Path, recipe: Recipe, numbers: range, blocks: Iterable[Block], force: bool, progress: Progress = None
) -> Manifest:
    try:
        with staged(out, force) as folder, ExitStack() as stack:
            files = {table: stack.enter_context((folder / name).open("wb")) for table, name in FILES.items()}
            manifest = Manifest(recipe, tally(_written(blocks, files, progress), numbers))
            for file in files.values():
                _sync(file)
            # Last, so that nothing unfinished has a manifest.
            with (folder / MANIFEST).open("wb") as last:
                last.write(manifest.to_json())
                _sync(last)
    except OSError as error:
        raise DatasetError(f"cannot write {out}: {error.strerror or error}. Nothing there was changed") from error
    return manifest


def _written(blocks: Iterable[Block], files: Mapping[str, BinaryIO], progress: Progress) -> Iterator[Block]:
    for block in blocks:
        for table, lines in block.items():
            files[table].write(lines)
        if progress:
            progress(1)
        yield block


def _sync(file: BinaryIO) -> None:
    # Some file systems report a full disk only now.
    file.flush()
    os.fsync(file.fileno())
