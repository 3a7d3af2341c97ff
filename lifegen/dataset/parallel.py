"""Making stories on several processes, and handing them back in order."""

import pickle
import sys
from collections.abc import Iterator
from functools import lru_cache, partial

from lifegen.dataset.maker import StoryMaker
from lifegen.dataset.manifest import Recipe
from lifegen.dataset.recipes import recipe_of
from lifegen.dataset.tables import Block
from lifegen.dataset.workers import WorkerDiedError, map_in_order
from lifegen.schema.config import Config
from lifegen.schema.errors import ConfigError, LifegenError

_TRIES = 3


def pooled_blocks(config: Config, recipe: Recipe, numbers: range, workers: int, batch: int) -> Iterator[Block]:
    """The stories in order. If a worker is killed, a new pool carries on from the last story handed back."""
    make = partial(_make, _pack(config, recipe))
    done = failures = 0
    while done < len(numbers):
        batches = (numbers[first : first + batch] for first in range(done, len(numbers), batch))
        try:
            for blocks in map_in_order(make, batches, workers):
                yield from blocks
                done, failures = done + len(blocks), 0
        except WorkerDiedError as error:
            failures += 1
            if failures == _TRIES:
                raise LifegenError(
                    f"worker processes died {_TRIES} times in a row. They may be out of memory; and a script that "
                    'sets `workers` must do its work under `if __name__ == "__main__":`'
                ) from error


def _pack(config: Config, recipe: Recipe) -> bytes:
    for plugin in config.plugins:
        if isinstance(plugin, type):
            in_a_file = hasattr(sys.modules.get(plugin.__module__), "__file__")
            if not in_a_file or "<locals>" in plugin.__qualname__:
                raise ConfigError(
                    f"workers cannot import plugin {plugin.__name__}: define it at the top level of a .py file, "
                    "or use one worker"
                )
    return pickle.dumps((config, recipe))


@lru_cache(maxsize=1)
def _maker(order: bytes) -> StoryMaker:
    config, recipe = pickle.loads(order)
    maker = StoryMaker(config)
    if recipe_of(maker) != recipe:
        raise LifegenError("a plugin, a template or lifegen itself changed on disk during the run; start it again")
    return maker


def _make(order: bytes, numbers: range) -> list[Block]:
    return [_maker(order).block(number) for number in numbers]
