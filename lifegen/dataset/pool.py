"""Making stories on several processes, and handing them back in order."""

import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from threading import Thread

from lifegen.dataset.maker import StoryMaker
from lifegen.dataset.manifest import Recipe, recipe_of
from lifegen.dataset.tables import Block, encode
from lifegen.schema.config import Config
from lifegen.schema.errors import ConfigError, LifegenError

_TRIES = 3
_BATCHES_AHEAD = 3  # For each worker. Bounded, so that a slow disk cannot make stories pile up in memory.


def pooled_blocks(config: Config, recipe: Recipe, numbers: range, workers: int, batch: int) -> Iterator[Block]:
    """The stories in order. If a worker is killed, a new pool carries on from the last story handed back."""
    order = _pack(config, recipe)
    done = failures = 0
    while done < len(numbers):
        try:
            for block in _run(order, numbers[done:], workers, batch):
                yield block
                done, failures = done + 1, 0
        except BrokenProcessPool as error:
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


def _run(order: bytes, numbers: range, workers: int, batch: int) -> Iterator[Block]:
    # Spawned on every platform, since a fork copies locks that other threads hold.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), initializer=_start_worker)
    pending: deque[Future[list[Block]]] = deque()
    try:
        for first in range(0, len(numbers), batch):
            pending.append(pool.submit(_make, order, numbers[first : first + batch]))
            if len(pending) >= workers * _BATCHES_AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    # Ctrl-C reaches every process in the terminal, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker whose parent is killed would otherwise wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@lru_cache(maxsize=1)
def _maker(order: bytes) -> StoryMaker:
    config, recipe = pickle.loads(order)
    maker = StoryMaker(config)
    if recipe_of(maker) != recipe:
        raise LifegenError("a plugin, a template or lifegen itself changed on disk during the run; start it again")
    return maker


def _make(order: bytes, numbers: range) -> list[Block]:
    return [encode(_maker(order).story(number)) for number in numbers]
