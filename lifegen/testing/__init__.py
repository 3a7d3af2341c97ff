"""Hypothesis strategies for property tests of a memory. docs/testing.md shows how to use them."""

from lifegen.schema.extras import needs_extra

with needs_extra("testing", "lifegen.testing"):
    from lifegen.testing.strategies import configs, stories

__all__ = ["configs", "stories"]
