"""What a dataset's folder holds, and how a dataset is cut into parts."""

import re
from pathlib import Path

from attrs import frozen

from lifegen.dataset.manifest import MANIFEST, Recipe, read_manifest
from lifegen.dataset.staging import check_folder, is_litter
from lifegen.dataset.tables import FILES
from lifegen.schema.errors import ConfigError, DatasetError

MAX_PARTS = 99_999
RUN_MARKER = ".lifegen-run-"
_PART = re.compile(r"part-([0-9]{5})-of-([0-9]{5})")
# What a killed run can leave in a folder of parts.
_LEFTOVER = re.compile(rf"(\.{_PART.pattern}\.unfinished-|{re.escape(RUN_MARKER)})\w+")


@frozen(order=True)
class Part:
    """Part `number` of `total`, counted from 1."""

    number: int
    total: int

    @property
    def name(self) -> str:
        return f"part-{self.number:05}-of-{self.total:05}"

    def numbers(self, recipe: Recipe) -> range:
        """Its stories: an even share, which keeps twins together."""
        size = 2 if recipe.config.get("twins") else 1
        groups = most_parts(recipe)
        return range((self.number - 1) * groups // self.total * size, self.number * groups // self.total * size)


def most_parts(recipe: Recipe) -> int:
    return int(recipe.config["stories"]) // (2 if recipe.config.get("twins") else 1)


def parse_shard(text: str) -> Part:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text)
    if not found or not 1 <= int(found[2]) <= MAX_PARTS or int(found[1]) > int(found[2]):
        raise ConfigError(f"a shard is written I/N, such as 3/8, with I up to N and N up to {MAX_PARTS:,}: {text!r}")
    # Some job arrays count from 0 and some from 1. Either covers every part if 0 stands for the last.
    return Part(int(found[1]) or int(found[2]), int(found[2]))


def parts_in(folder: Path) -> list[Part]:
    names = (_PART.fullmatch(path.name) for path in folder.iterdir()) if folder.is_dir() else ()
    return sorted(Part(int(found[1]), int(found[2])) for found in names if found)


def check_replaceable(folder: Path, force: bool) -> None:
    check_folder(folder, force, "a dataset", _stranger, DatasetError)


def _stranger(folder: Path) -> Path | None:
    """Something in the folder that lifegen did not write."""
    try:
        read_manifest(folder)
        ours = {MANIFEST, *FILES.values()}
    except DatasetError:
        # With no manifest to vouch for it, an items.jsonl could be anyone's.
        ours = set()
    for path in sorted(folder.iterdir(), key=lambda path: (path.name != MANIFEST, path.name)):
        if path.is_symlink():
            return path
        if path.is_dir() and _PART.fullmatch(path.name):
            if stranger := _stranger(path):
                return stranger
        elif not (_LEFTOVER.fullmatch(path.name) or is_litter(path) or (path.is_file() and path.name in ours)):
            return path
    return None
