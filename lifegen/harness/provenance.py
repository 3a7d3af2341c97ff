"""Which data a run was made on, and how to get it back."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from lifegen.dataset.api import generate, load
from lifegen.dataset.manifest import tally
from lifegen.dataset.selecting import Names, check_task, saved_filters
from lifegen.dataset.sequence import Dataset
from lifegen.dataset.tables import encode
from lifegen.harness.files import Row, RunError
from lifegen.schema.errors import LifegenError
from lifegen.schema.story import Story

DataSource = Iterable[Story] | Story | str | os.PathLike[str]


def stories_in(data: DataSource) -> Sequence[Story]:
    if isinstance(data, str | os.PathLike):
        return load(data)
    if isinstance(data, Dataset):
        return data
    stories = list(data) if isinstance(data, Iterable) else [data]
    if not all(isinstance(story, Story) for story in stories):
        raise LifegenError("data must be a dataset, its folder, some stories or one story")
    if len({story.story_id for story in stories}) < len(stories):
        raise LifegenError("a story is in the data twice")
    return stories


def selected(stories: Sequence[Story], task: str, kinds: Names, tags: Names, limit: int | None) -> Sequence[Story]:
    if kinds is None and tags is None and limit is None:
        return stories
    check_task(task)
    if not isinstance(stories, Dataset):
        raise LifegenError("kinds, tags and limit need a dataset, a slice of one, or its folder")
    return stories.select(kinds=kinds, tags=tags, limit=limit)


def describe(stories: Sequence[Story], source: DataSource, run_folder: Path) -> Row:
    """The `dataset` part of run.json."""
    manifest = stories.manifest if isinstance(stories, Dataset) else {}
    path = None
    if isinstance(source, str | os.PathLike):
        # Relative, so that the two folders can move together. On Windows, another drive has no relative path.
        with suppress(ValueError):
            path = Path(os.path.relpath(Path(source).resolve(), run_folder.resolve())).as_posix()
    recipe = {name: manifest.get(name) for name in ("edition", "versions", "config", "span")}
    if "selection" in manifest:
        recipe["selection"] = manifest["selection"]
    return {"digest": _digest(stories), "stories": len(stories), "path": path, **recipe}


def find(described: Row, run_folder: Path, given: DataSource | None) -> Sequence[Story]:
    if given is not None:
        stories = _share(stories_in(given), described)
        if _digest(stories) != described["digest"]:
            raise RunError(f"the run {run_folder} was made on other data, with the digest {described['digest'][:12]}")
        return stories
    for stories in _candidates(described, run_folder):
        if _digest(stories) == described["digest"]:
            return stories
    release = f", made by lifegen {described['versions']['lifegen']}" if described["versions"] else ""
    raise RunError(
        f"the data of the run {run_folder} (digest {described['digest'][:12]}{release}) is not where it was, "
        "and cannot be generated again here; give the dataset"
    )


def _candidates(described: Row, run_folder: Path) -> Iterator[Sequence[Story]]:
    if described["path"]:
        with suppress(LifegenError):
            yield _share(load(run_folder / described["path"]), described)
    config = described["config"]
    # Opening a run never imports code that the run names.
    if config and not config["plugins"] and not config["templates"]:
        options: Row = {**config, "plugins": None, "templates": None}
        with suppress(LifegenError):
            yield _share(generate(**options), described)


def _share(stories: Sequence[Story], described: Row) -> Sequence[Story]:
    """The slice and the probes that were run, if these are the whole dataset."""
    if isinstance(stories, Dataset):
        stories = stories._with(saved_filters(described.get("selection")))
    if len(stories) == described["stories"] or not described["span"]:
        return stories
    start, stop, step = described["span"]
    return stories[start : None if stop < 0 else stop : step]


def _digest(stories: Sequence[Story]) -> str:
    if isinstance(stories, Dataset):
        return stories.digest
    return tally(map(encode, stories), range(len(stories))).digest
