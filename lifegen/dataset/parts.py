"""Writing a dataset one part at a time."""

from contextlib import suppress
from pathlib import Path

from lifegen.dataset.folder import Folder
from lifegen.dataset.generated import Generated
from lifegen.dataset.layout import MAX_PARTS, Part, check_replaceable, most_parts, parts_in
from lifegen.dataset.manifest import MANIFEST, DamageError, Manifest, Recipe, read_manifest
from lifegen.dataset.writing import Progress, write_dataset
from lifegen.schema.errors import ConfigError, DatasetError


def check_parts_folder(out: Path, recipe: Recipe, total: int, force: bool) -> None:
    """Refuse to start on parts that could never make one dataset with those in `out`."""
    if not 1 <= total <= (most := min(most_parts(recipe), MAX_PARTS)):
        raise ConfigError(f"{recipe.config['stories']:,} stories make from 1 to {most:,} parts, not {total:,}")
    if out.is_file() or (out / MANIFEST).exists():
        raise DatasetError(f"{out} is not a folder of parts; choose another folder")
    parts = parts_in(out)
    if odd := [part for part in parts if part.total != total]:
        raise DatasetError(f"{out} holds {odd[0].name}, and this run has {total:,} parts; choose another folder")
    for part in () if force else parts:
        with suppress(DamageError):  # That part's own job reports it.
            _check_recipe(out / part.name, read_manifest(out / part.name), recipe)
            break


def _check_recipe(path: Path, manifest: Manifest, recipe: Recipe) -> None:
    if manifest.recipe != recipe:
        raise DatasetError(
            f"{path} was made with other options or versions; choose another folder, or replace each part with --force"
        )


def write_part(source: Generated, out: Path, part: Part, force: bool, progress: Progress = None) -> Manifest | None:
    """Write one part, or return None if it is finished already. A damaged part is made again."""
    path, recipe = out / part.name, source.recipe
    numbers = part.numbers(recipe)
    check_replaceable(path, force=True)
    if not force and (path / MANIFEST).exists():
        folder = Folder(path)
        _check_recipe(path, folder.manifest, recipe)
        if folder.manifest.numbers == numbers and not folder.damage():
            return None
    return write_dataset(path, recipe, numbers, source.blocks(numbers), True, progress)
