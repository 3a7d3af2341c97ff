"""Checking a dataset against its hashes, and against what its seed gives."""

from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Literal

from attrs import evolve, frozen

from lifegen.dataset.folder import Folder
from lifegen.dataset.generated import Generated
from lifegen.dataset.maker import StoryMaker
from lifegen.dataset.manifest import MANIFEST, Addition, DamageError, Recipe, digest_of, tally
from lifegen.dataset.sequence import Dataset
from lifegen.dataset.source import Source
from lifegen.dataset.stored import Stored
from lifegen.dataset.tables import FILES, TABLES, Block
from lifegen.schema.arguments import checked
from lifegen.schema.config import EDITIONS, Config
from lifegen.schema.errors import ConfigError

Status = Literal["verified", "damaged", "different", "other_edition", "other_faker", "hashes_only"]
_WHOLE = "The files match their hashes"


@frozen
class Verification:
    """True only if the files are whole and the seed gives them again. `message` says what was found."""

    status: Status
    message: str

    @property
    def ok(self) -> bool:
        return self.status == "verified"

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.message


@checked
def verify(
    data: Dataset | str | PathLike[str],
    *,
    plugins: str | type | Sequence[str | type] = (),
    templates: str | PathLike[str] | None = None,
    workers: int = 1,
    progress: Callable[[int], None] | None = None,
) -> Verification:
    """Check a dataset's hashes, generate it again, and compare.

    A manifest never causes an import: pass the `plugins` and `templates` that the dataset was made with.
    """
    data = data._unselected if isinstance(data, Dataset) else data
    try:
        source = data._source if isinstance(data, Dataset) else Stored(Path(data))
        numbers = data._numbers if isinstance(data, Dataset) else source.numbers
        folders = source.folders if isinstance(source, Stored) else []
        if problems := [problem for folder in folders for problem in folder.damage() or _miscounts(folder)]:
            return Verification("damaged", "\n".join(problems))
        recipe = source.recipe
        if recipe.edition not in EDITIONS:
            return Verification(
                "other_edition",
                f"{_WHOLE}, but they are edition {recipe.edition} and this lifegen stops at {EDITIONS[-1]}. They "
                f"still load and score. To generate them again, install lifegen {recipe.versions.lifegen}.",
            )
        if isinstance(source, Generated):
            config = source.config
        else:
            config = evolve(_recorded_config(recipe), plugins=plugins, templates=templates)
        if lacking := _lacking(recipe, config):
            return Verification("hashes_only", f"{_WHOLE}, but were not generated again, since {lacking}.")
        return _compare(source, Generated(config, workers), numbers, progress)
    except DamageError as error:
        return Verification("damaged", str(error))


def _miscounts(folder: Folder) -> list[str]:
    """Whether a manifest is wrong about files that match its hashes."""
    stated = folder.manifest.contents
    if stated.digest == digest_of(stated.files) and stated == tally(folder.walk(), folder.manifest.numbers):
        return []
    return [f"{folder.path / MANIFEST} is damaged: its digest, counts or sizes are not those of the files"]


def _recorded_config(recipe: Recipe) -> Config:
    try:
        config = recipe.built_in_config()
        if not recipe.plugins:
            StoryMaker(config)
    except ConfigError as error:
        raise DamageError(f"{MANIFEST} is damaged: {error}") from error
    return config


def _lacking(recipe: Recipe, config: Config) -> str | None:
    needs = []
    if len(config.plugins) < len(recipe.plugins):
        names = ", ".join(repr(plugin.name) for plugin in recipe.plugins)
        needs.append(f"plugins made them (pass --plugin MODULE:CLASS for {names}, if you trust that code)")
    if recipe.config.get("templates") and config.templates is None:
        needs.append("added templates made them (pass --templates DIR)")
    return " and ".join(needs) or None


def _compare(source: Source, fresh: Generated, numbers: range, progress: Callable[[int], None] | None) -> Verification:
    differences: list[str] = []

    def while_equal() -> Iterator[Block]:
        for number, ours, theirs in zip(numbers, source.blocks(numbers), fresh.blocks(numbers), strict=True):
            if ours != theirs:
                files = ", ".join(FILES[table] for table in TABLES if ours[table] != theirs[table])
                differences.append(f"generating story {number:,} again gives other rows in {files}")
                return
            if progress:
                progress(1)
            yield ours

    digest = tally(while_equal(), numbers).digest
    if differences:
        return _explain(f"{_WHOLE}, but {differences[0]}.", source.recipe, fresh.recipe)
    total, then, now = len(fresh.numbers), source.recipe.versions, fresh.recipe.versions
    share = f"{total:,}" if len(numbers) == total else f"{len(numbers):,} of {total:,}"
    lines = [f"Verified: seed {fresh.config.seed} gives the same {share} {'story' if total == 1 else 'stories'}."]
    if then != now:
        lines.append(f"Made with {then}, and verified with {now}.")
    return Verification("verified", "\n".join([*lines, f"Digest {digest}"]))


def _explain(difference: str, then: Recipe, now: Recipe) -> Verification:
    if changed := _changed(then.plugins, now.plugins) + _changed(then.templates, now.templates):
        cause = f"These plugins or templates are not the ones that made the dataset: {', '.join(changed)}."
    elif then.versions.faker != now.versions.faker:
        return Verification(
            "other_faker",
            f"{difference} They were made with Faker {then.versions.faker}, and the names in Faker "
            f"{now.versions.faker} may differ. Install Faker=={then.versions.faker} and verify again.",
        )
    elif then.versions.lifegen != now.versions.lifegen:
        cause = f"They were made by lifegen {then.versions.lifegen}, and this is {now.versions.lifegen}."
    else:
        cause = f"Either {MANIFEST} was edited, or a changed copy of lifegen made them."
    return Verification("different", f"{difference} {cause}")


def _changed(then: Sequence[Addition], now: Sequence[Addition]) -> list[str]:
    return sorted({addition.name for addition in set(then) ^ set(now)})
