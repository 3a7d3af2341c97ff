"""Streaming stories into a dataset's folder."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from lifegen.dataset.layout import check_replaceable
from lifegen.dataset.manifest import MANIFEST, Manifest, Recipe, tally
from lifegen.dataset.staging import staged
from lifegen.dataset.tables import FILES, Block
from lifegen.schema.errors import DatasetError

Progress = Callable[[int], None] | None


def write_dataset(
    out: Path, recipe: Recipe, numbers: range, blocks: Iterable[Block], force: bool, progress: Progress = None
) -> Manifest:
    with staged(out, DatasetError, lambda: check_replaceable(out, force)) as folder:
        folder.mkdir()
        with ExitStack() as stack:
            files = {table: stack.enter_context((folder / name).open("wb")) for table, name in FILES.items()}
            manifest = Manifest(recipe, tally(_written(blocks, files, progress), numbers))
        # Last, so that nothing unfinished has a manifest.
        (folder / MANIFEST).write_bytes(manifest.to_json())
    return manifest


def _written(blocks: Iterable[Block], files: Mapping[str, BinaryIO], progress: Progress) -> Iterator[Block]:
    for block in blocks:
        for table, lines in block.items():
            files[table].write(lines)
        if progress:
            progress(1)
        yield block
