"""Stories made on demand."""

from collections.abc import Iterator
from functools import cached_property

from lifegen.dataset.doubts import warn_of_doubts
from lifegen.dataset.maker import StoryMaker
from lifegen.dataset.manifest import Recipe
from lifegen.dataset.recipes import recipe_of
from lifegen.dataset.tables import Block, encode, encode_table
from lifegen.schema.arguments import whole
from lifegen.schema.config import Config
from lifegen.schema.story import Story

MAX_WORKERS = 1024
_WORDS_AN_ITEM = 100
_ITEMS_KEPT = 10_000
_ITEMS_A_BATCH = 400


class Generated:
    def __init__(self, config: Config, workers: int = 1) -> None:
        workers = whole(workers, "workers", 1, MAX_WORKERS)
        self.config = config
        self.workers = workers
        self._maker = StoryMaker(config)
        self.numbers = range(self._maker.count)
        self._items_a_story = self._maker.shape.items[1] + self._maker.filler // _WORDS_AN_ITEM
        # A small dataset keeps its stories, since it is often gone through again. A large one keeps none.
        self._keeps = len(self.numbers) * self._items_a_story <= _ITEMS_KEPT
        self._kept: dict[int, Story] = {}

    def __reduce__(self) -> tuple[type, tuple[Config, int]]:
        return Generated, (self.config, self.workers)

    @cached_property
    def recipe(self) -> Recipe:
        return recipe_of(self._maker)

    def check_options(self) -> None:
        """Refuse those that cannot be met, and warn of those that are doubtful."""
        self._maker.check_dials()
        warn_of_doubts(self._maker)

    def known_manifest(self, numbers: range) -> None:
        return None

    def stories(self, numbers: range) -> Iterator[Story]:
        for number in numbers:
            story = self._kept.get(number) or self._maker.story(number)
            if self._keeps:
                self._kept[number] = story
            yield story

    def blocks(self, numbers: range) -> Iterator[Block]:
        if not self._pooled(numbers):
            return map(encode, self.stories(numbers)) if self._keeps else map(self._maker.block, numbers)
        from lifegen.dataset.parallel import pooled_blocks

        batch = max(1, min(_ITEMS_A_BATCH // self._items_a_story, len(numbers) // self.workers))
        return pooled_blocks(self.config, self.recipe, numbers, min(self.workers, len(numbers)), batch)

    def lines(self, numbers: range, table: str) -> Iterator[bytes]:
        if self._pooled(numbers):
            return (block[table] for block in self.blocks(numbers))
        return (encode_table(story, table) for story in self.stories(numbers))

    def ids(self) -> Iterator[str]:
        return map(self._maker.story_id, self.numbers)

    def _pooled(self, numbers: range) -> bool:
        if self.workers == 1 or len(numbers) <= 1:
            return False
        from multiprocessing import current_process

        # A pool's own worker may not start processes, and one worker gives the same bytes.
        return not current_process().daemon
