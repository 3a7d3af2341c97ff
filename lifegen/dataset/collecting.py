"""Keep Python's cycle collector out of the way while a story is made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Nearly all that a story allocates lives until it is done, so a collection before then finds little to free.

    The collector is left as it was found, and catches up at the next allocation.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
