"""Hypothesis strategies for property tests of a memory. docs/testing.md shows how to use them."""

from lifegen.schema.errors import LifegenError


class _MissingHypothesis(LifegenError, ImportError):
    pass


try:
    from lifegen.testing.strategies import configs, stories
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] != "hypothesis":
        raise
    raise _MissingHypothesis(
        'lifegen.testing needs Hypothesis; in a checkout of lifegen, run: pip install ".[testing]"'
    ) from None

__all__ = ["configs", "stories"]
