"""Spreading a dataset's parts over a Dask cluster that shares the output folder."""

import pickle
import re
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from uuid import uuid4

from attrs import evolve

from lifegen.dataset.generated import Generated
from lifegen.dataset.layout import MAX_PARTS, RUN_MARKER, Part, most_parts, parts_in
from lifegen.dataset.parts import check_parts_folder, write_part
from lifegen.schema.errors import ConfigError, DatasetError, LifegenError
from lifegen.schema.extras import needs_extra

_FEWEST_PARTS = 16
_STORIES_A_PART = 2_000
_ADDRESS = re.compile(r"(\w+://)?[^\s/]+:[0-9]{1,5}(/\S*)?")


def write_on_cluster(
    source: Generated, out: Path, address: str, total: int | None, force: bool, progress: Callable[[int], None]
) -> tuple[int, int]:
    """Return how many parts there are, and how many of them were finished already."""
    if not _ADDRESS.fullmatch(address):
        raise ConfigError(f"a scheduler's address is written tcp://HOST:PORT, not {address!r}")
    distributed = _import_dask()
    total = _default_total(source, out) if total is None else total
    check_parts_folder(out, source.recipe, total, force)
    # The workers have working folders of their own.
    templates = source.config.templates and source.config.templates.absolute()
    order = pickle.dumps((evolve(source.config, templates=templates), source.recipe))
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LifegenError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    try:
        with client:
            out.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile(prefix=RUN_MARKER, dir=out.absolute()) as marker:
                parts = [Part(number + 1, total) for number in range(total)]
                options = {"order": order, "marker": Path(marker.name), "force": force}
                futures = client.map(_write, parts, key=f"lifegen-{uuid4().hex}", **options)
                skipped = 0
                for future in distributed.as_completed(futures, loop=client.loop):
                    stories, written = future.result()
                    skipped += not written
                    progress(stories)
                    # Otherwise Dask would make the part again if the worker that holds this result died.
                    future.release()
    except LifegenError:
        raise
    except Exception as error:
        raise LifegenError(
            f"the run on {address} stopped: {type(error).__name__}: {error}\n"
            "Finished parts are kept, so the same command carries on from them"
        ) from error
    return total, skipped


def _import_dask() -> Any:
    with needs_extra("cluster", "--scheduler"):
        return import_module("distributed")


def _default_total(source: Generated, out: Path) -> int:
    """Not the number of workers, which may be another on a rerun."""
    if begun := parts_in(out):
        return begun[0].total
    wanted = max(_FEWEST_PARTS, -(-len(source.numbers) // _STORIES_A_PART))
    return min(wanted, most_parts(source.recipe), MAX_PARTS)


@lru_cache(maxsize=1)
def _source(order: bytes, marker: Path) -> Generated:
    """Cached for one run only, which `marker` names, since templates may change between runs."""
    if not marker.exists():
        raise DatasetError(f"a worker cannot see {marker.parent}; --out must be on a file system that they all share")
    config, recipe = pickle.loads(order)
    source = Generated(config)
    if source.recipe != recipe:
        raise LifegenError(
            f"a worker has other versions, plugins or templates than this machine: it has "
            f"{source.recipe.versions}. Install the same on both"
        )
    return source


def _write(part: Part, order: bytes, marker: Path, force: bool) -> tuple[int, bool]:
    source = _source(order, marker)
    return len(part.numbers(source.recipe)), write_part(source, marker.parent, part, force) is not None
