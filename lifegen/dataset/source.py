"""Where a dataset's stories come from."""

from collections.abc import Iterator
from typing import Protocol

from lifegen.dataset.manifest import Manifest, Recipe
from lifegen.dataset.tables import Block
from lifegen.schema.story import Story


class Source(Protocol):
    """Where stories come from. A story's number is its place in the whole dataset that its config describes."""

    numbers: range

    @property
    def recipe(self) -> Recipe: ...
    def known_manifest(self, numbers: range) -> Manifest | None: ...
    def stories(self, numbers: range) -> Iterator[Story]: ...
    def blocks(self, numbers: range) -> Iterator[Block]: ...
    def lines(self, numbers: range, table: str) -> Iterator[bytes]: ...
    def ids(self) -> Iterator[str]: ...
