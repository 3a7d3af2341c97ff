"""Stories read from a dataset's folder, or from a folder of parts."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path

import orjson

from lifegen.dataset.folder import Folder
from lifegen.dataset.layout import Part, parts_in
from lifegen.dataset.manifest import MANIFEST, DamageError, Manifest
from lifegen.dataset.tables import TABLES, Block, decode
from lifegen.schema.errors import DatasetError
from lifegen.schema.story import Story

_BYTES_HASHED_AT_ONCE = 256 * 2**20
_MISSING_PARTS_NAMED = 10


class Stored:
    def __init__(self, path: Path) -> None:
        try:
            self.folders = [Folder(path)] if (path / MANIFEST).exists() else _open_parts(path)
        except OSError as error:
            raise DatasetError(f"cannot read {path}: {error.strerror}") from error
        first, last = self.folders[0].manifest, self.folders[-1].manifest
        self.recipe = first.recipe
        self.numbers = first.numbers if first is last else range(last.numbers.stop)

    def check(self) -> None:
        """Refuse damaged files. Those of a large dataset are only measured here, and hashed as they are read."""
        size = sum(sum(folder.manifest.contents.sizes.values()) for folder in self.folders)
        for folder in self.folders:
            if problems := folder.damage(thorough=size <= _BYTES_HASHED_AT_ONCE):
                raise DamageError(f"{problems[0]}; copy or generate the dataset again")

    def known_manifest(self, numbers: range) -> Manifest | None:
        return self.folders[0].manifest if len(self.folders) == 1 and numbers == self.numbers else None

    def stories(self, numbers: range) -> Iterator[Story]:
        return map(decode, self.blocks(numbers))

    def blocks(self, numbers: range, tables: Sequence[str] = TABLES) -> Iterator[Block]:
        if numbers == self.numbers[: len(numbers)]:
            walk = (block for folder in self.folders for block in folder.walk(tables))
            yield from (block for _, block in zip(numbers, walk, strict=False))
            return
        firsts = [folder.manifest.numbers[0] for folder in self.folders[1:]]
        for number in numbers:
            folder = self.folders[bisect_right(firsts, number)]
            yield folder.block(folder.manifest.numbers.index(number), tables)

    def lines(self, numbers: range, table: str) -> Iterator[bytes]:
        return (block[table] for block in self.blocks(numbers, [table]))

    def ids(self) -> Iterator[str]:
        return (orjson.loads(line)["story_id"] for line in self.lines(self.numbers, "stories"))


def _open_parts(path: Path) -> list[Folder]:
    if not path.is_dir():
        problem = "is a file; give the dataset's folder" if path.exists() else "does not exist"
        raise DatasetError(f"{path} {problem}")
    parts = parts_in(path)
    if not parts:
        raise DatasetError(f"{path} is not a finished lifegen dataset: it has no {MANIFEST} and no parts")
    total = parts[0].total
    if odd := [part for part in parts if part.total != total or not 1 <= part.number <= total]:
        raise DamageError(f"{path} mixes parts of different runs: {parts[0].name} and {odd[0].name}")
    if missing := sorted({Part(number + 1, total) for number in range(total)} - set(parts)):
        names = ", ".join(part.name for part in missing[:_MISSING_PARTS_NAMED])
        more = f" and {len(missing) - _MISSING_PARTS_NAMED:,} more" if missing[_MISSING_PARTS_NAMED:] else ""
        raise DamageError(
            f"{path} is missing {names}{more}; run the same generate command with --shard {missing[0].number}/{total}"
        )
    folders = [Folder(path / part.name) for part in parts]
    recipe = folders[0].manifest.recipe
    for part, folder in zip(parts, folders, strict=True):
        if folder.manifest.recipe != recipe:
            raise DamageError(f"{path / part.name} was made with other options or versions than {parts[0].name}")
        if folder.manifest.numbers != part.numbers(recipe):
            raise DamageError(f"{path / part.name} holds another part's stories")
    return folders
