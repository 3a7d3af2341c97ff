"""A dataset as a lazy sequence of stories."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex, overload

import attrs
import orjson

from lifegen.dataset.manifest import Manifest, tally
from lifegen.dataset.selecting import Filter, Names, Selected, filter_of
from lifegen.dataset.source import Source
from lifegen.dataset.tables import check_table, parse
from lifegen.dataset.writing import write_dataset
from lifegen.schema.arguments import checked
from lifegen.schema.errors import DatasetError, LifegenError
from lifegen.schema.story import Story


class UnknownStoryError(LifegenError, KeyError):
    __str__ = LifegenError.__str__


class StoryIndexError(LifegenError, IndexError):
    pass


class Dataset(Sequence[Story]):
    """Stories, made or read when they are asked for. Index it by position, slice or story id.

    `lifegen.generate` and `lifegen.load` return one.
    """

    def __init__(self, source: Source, numbers: range | None = None) -> None:
        self._source = source
        self._numbers = source.numbers if numbers is None else numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[Story]:
        return self._source.stories(self._numbers)

    @overload
    def __getitem__(self, key: SupportsIndex | str) -> Story: ...
    @overload
    def __getitem__(self, key: slice) -> "Dataset": ...
    @checked
    def __getitem__(self, key: SupportsIndex | str | slice) -> "Story | Dataset":
        if isinstance(key, slice):
            return Dataset(self._source, self._numbers[key])
        if isinstance(key, str):
            number = self._find(key)
            if number is None:
                raise UnknownStoryError(f"this dataset has no story {key!r}")
        elif -len(self) <= operator.index(key) < len(self):
            number = self._numbers[key]
        else:
            raise StoryIndexError(f"there is no story at position {key} in a dataset of {len(self):,}")
        (story,) = self._source.stories(range(number, number + 1))
        return story

    def __contains__(self, story: object) -> bool:
        if isinstance(story, Story):
            return self._find(story.story_id) is not None and self[story.story_id] == story
        return isinstance(story, str) and self._find(story) is not None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dataset | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(ours == theirs for ours, theirs in zip(self, other, strict=True))

    def __repr__(self) -> str:
        recipe = self._source.recipe
        total = recipe.config["stories"]
        share = f"{total:,}" if len(self) == total else f"{len(self):,} of {total:,}"
        return (
            f"<Dataset: {share} {'story' if total == 1 else 'stories'}, seed {recipe.seed}, "
            f"preset {recipe.config.get('preset')}, edition {recipe.edition}"
            f"{', selected probes' if self._filters else ''}>"
        )

    @checked
    def rows(self, table: str) -> list[dict[str, Any]]:
        """One table as plain dicts, just as its file holds it: dates are ISO strings."""
        check_table(table)
        return [row for lines in self._source.lines(self._numbers, table) for row in parse(lines)]

    @checked
    def select(self, *, kinds: Names = None, tags: Names = None, limit: int | None = None) -> "Dataset":
        """The same stories with only some probes, to run, score or export.

        It keeps the first `limit` probes that are of one of `kinds` and have one of `tags`.
        """
        if kinds is None and tags is None and limit is None:
            return self
        probes = (row for lines in self._source.lines(self._numbers, "probes") for row in parse(lines))
        return self._with([filter_of(probes, kinds, tags, limit)])

    def _with(self, filters: Sequence[Filter]) -> "Dataset":
        return Dataset(Selected(self._source, filters), self._numbers) if filters else self

    @property
    def _filters(self) -> tuple[Filter, ...]:
        return self._source.filters if isinstance(self._source, Selected) else ()

    @property
    def _unselected(self) -> "Dataset":
        return Dataset(self._source.whole, self._numbers) if isinstance(self._source, Selected) else self

    @property
    def config(self) -> dict[str, Any]:
        """The options, as the manifest records them. Unlike `manifest`, this needs no story to be made."""
        options: dict[str, Any] = orjson.loads(orjson.dumps(self._source.recipe.config))
        return options

    @property
    def digest(self) -> str:
        """A SHA-256 over the data files. Unless they are saved already, this goes through every story once."""
        return self._manifest.contents.digest

    @property
    def manifest(self) -> dict[str, Any]:
        """What `save` writes to manifest.json. After `select`, it also has the `selection`."""
        fields: dict[str, Any] = orjson.loads(self._manifest.to_json())
        if self._filters:
            fields["selection"] = orjson.loads(orjson.dumps(list(map(attrs.asdict, self._filters))))
        return fields

    @checked
    def save(
        self, path: str | PathLike[str], force: bool = False, *, progress: Callable[[int], None] | None = None
    ) -> None:
        """Write a folder, whole or not at all. `force` replaces a lifegen dataset there, and nothing else.

        `progress` is called with the number of stories written since its last call.
        """
        if not self:
            raise DatasetError("this slice holds no story, so there is nothing to save")
        if self._filters:
            raise DatasetError("a selection cannot be saved; save the whole dataset, and select after loading it")
        blocks = self._source.blocks(self._numbers)
        self._manifest = write_dataset(Path(path), self._source.recipe, self._numbers, blocks, force, progress)

    @cached_property
    def _manifest(self) -> Manifest:
        source, numbers = self._source, self._numbers
        return source.known_manifest(numbers) or Manifest(source.recipe, tally(source.blocks(numbers), numbers))

    @cached_property
    def _ids(self) -> tuple[dict[str, int], Iterator[tuple[str, int]]]:
        """The ids met so far, and those still to come."""
        return {}, zip(self._source.ids(), self._source.numbers, strict=True)

    def _find(self, story_id: str) -> int | None:
        met, coming = self._ids
        while story_id not in met and (pair := next(coming, None)):
            met[pair[0]] = pair[1]
        return met[story_id] if story_id in met and met[story_id] in self._numbers else None

    def __getstate__(self) -> dict[str, Any]:
        return {"_source": self._source, "_numbers": self._numbers}
