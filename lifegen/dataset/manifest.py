"""manifest.json: how a dataset was made, and what its files hold."""

from collections.abc import Iterable
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

import attrs
import orjson
from attrs import frozen

from lifegen.dataset.tables import FILES, TABLES, Block, structure
from lifegen.schema.config import Config
from lifegen.schema.errors import DatasetError

FORMAT = 1
"""Goes up when an older release could no longer read the files."""
MANIFEST = "manifest.json"


class DamageError(DatasetError):
    """A dataset is not as it was written."""


@frozen
class Addition:
    """A plugin or a template file of the user's. A class with no source file has no hash."""

    name: str
    sha256: str | None


@frozen
class Versions:
    lifegen: str
    faker: str

    def __str__(self) -> str:
        return f"lifegen {self.lifegen} and Faker {self.faker}"


@frozen
class Recipe:
    """Everything that decided the stories."""

    format: int
    edition: int
    seed: int
    config: dict[str, Any]
    versions: Versions
    plugins: tuple[Addition, ...]
    templates: tuple[Addition, ...]

    def built_in_config(self) -> Config:
        """The config without its plugins and templates, which only the user can supply."""
        return Config.from_options({**self.config, "edition": self.edition, "plugins": (), "templates": None})


@frozen
class Contents:
    """What the data files hold. `span` gives the numbers of their stories, as the arguments of a `range`."""

    span: tuple[int, int, int]
    counts: dict[str, int]
    sizes: dict[str, int]
    files: dict[str, str]
    digest: str


@frozen
class Manifest:
    recipe: Recipe
    contents: Contents

    @property
    def numbers(self) -> range:
        return range(*self.contents.span)

    def to_json(self) -> bytes:
        fields = attrs.asdict(self.recipe) | attrs.asdict(self.contents)
        return orjson.dumps(fields, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def installed_versions() -> Versions:
    return Versions(version("lifegen"), version("Faker"))


def digest_of(files: dict[str, str]) -> str:
    """What `sha256sum *.jsonl | sha256sum` prints."""
    return sha256("".join(f"{files[name]}  {name}\n" for name in sorted(files)).encode()).hexdigest()


def tally(blocks: Iterable[Block], numbers: range) -> Contents:
    hashes = {table: sha256() for table in TABLES}
    counts, sizes = dict.fromkeys(TABLES, 0), dict.fromkeys(FILES.values(), 0)
    for block in blocks:
        for table, lines in block.items():
            hashes[table].update(lines)
            counts[table] += lines.count(b"\n")
            sizes[FILES[table]] += len(lines)
    files = {FILES[table]: hashes[table].hexdigest() for table in TABLES}
    span = (numbers[0], numbers[-1] + (1 if numbers.step > 0 else -1), numbers.step) if numbers else (0, 0, 1)
    return Contents(span, counts, sizes, files, digest_of(files))


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        fields = orjson.loads(path.read_bytes())
        if isinstance(fields, dict) and type(found := fields.get("format")) is int and found > FORMAT:
            raise DatasetError(
                f"{folder} is in format {found}, which is newer than this lifegen reads ({FORMAT}); upgrade lifegen"
            )
        manifest = Manifest(structure(fields, Recipe), structure(fields, Contents))
        _check(manifest)
    except OSError as error:
        raise DamageError(f"{path} cannot be read: {error.strerror}") from error
    except ValueError as error:
        raise DamageError(f"{path} is damaged, or is not lifegen's: {error}") from error
    return manifest


def _check(manifest: Manifest) -> None:
    recipe, contents = manifest.recipe, manifest.contents
    if recipe.format != FORMAT:
        raise ValueError(f"there is no format {recipe.format}")
    if not set(contents.files) == set(contents.sizes) == set(FILES.values()) or set(contents.counts) != set(TABLES):
        raise ValueError(f"it must list the files {', '.join(FILES.values())}")
    if recipe.seed != recipe.config.get("seed"):
        raise ValueError("it gives two different seeds")
    total, numbers = recipe.config.get("stories"), manifest.numbers
    if type(total) is not int or not numbers or not (0 <= numbers[0] < total and 0 <= numbers[-1] < total):
        raise ValueError("its span does not fit its config")
    if len(numbers) != contents.counts["stories"]:
        raise ValueError("its span does not match its count of stories")
