"""The error for an optional package that is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from lifegen.schema.errors import LifegenError


class MissingExtraError(LifegenError, ImportError):
    """An ImportError too, since importing an integration is one way to meet it."""


@contextmanager
def needs_extra(extra: str, needed_for: str) -> Iterator[None]:
    """Turn a failed import in the block into the command that mends it."""
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(
            f'{needed_for} needs the extra {extra!r} ({error}). In a checkout of lifegen, run: pip install ".[{extra}]"'
        ) from error
