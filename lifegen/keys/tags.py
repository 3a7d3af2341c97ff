"""The axes by which scores can be split."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from lifegen.planning.roles import CHANGES, Role
from lifegen.planning.tellings import Telling

Tags = tuple[str, ...]
_ECHOES = frozenset({Role.ECHO, Role.STALE_RECORD})


def context_tags(context: Iterable[Telling]) -> Tags:
    """What makes an attribute hard to follow. `context` is everything told of it."""
    changes, echo, decoys = 0, False, False
    for telling in context:
        role = telling.claims["value"].role
        if role in CHANGES:
            changes += 1
        elif role in _ECHOES:
            echo = True
        if not telling.featured:
            decoys = True
    return ("chain",) * (changes > 1) + ("echo",) * echo + ("decoys",) * decoys


def tags_of(evidence: Sequence[Telling], of_context: Tags) -> Tags:
    """`evidence` tells the fact, and `of_context` are its attribute's `context_tags`."""
    if not evidence:
        return tuple(sorted(of_context))
    given = of_context
    for telling in evidence:
        given += telling.tags
    return _merged(given, telling.channel, telling.silent)


@lru_cache(maxsize=4_000)
def _merged(given: Tags, channel: str, silent: bool) -> Tags:
    prominence = "aside" if channel == "chat" and not silent else "topic"
    manners = _manners(given)
    return tuple(
        sorted({*given}.difference(manners) | {*manners[-1:], f"channel:{channel}", f"prominence:{prominence}"})
    )


def with_manner(tags: Tags, needed: Sequence[Telling]) -> Tags:
    """The tags with one manner: that of the last veiled telling that a reader needs, or else of the last change."""
    manner = None
    for telling in reversed(needed):
        manners = _manners(telling.tags)
        if telling.sources:
            # A first value that is picked from a list has no tag of its own, since it is no change.
            return _in_manner(tags, manners[0] if manners else "manner:apart")
        if manners and not manner:
            manner = manners[-1]
    return _in_manner(tags, manner or "manner:stated")


@lru_cache(maxsize=4_000)
def _in_manner(tags: Tags, manner: str) -> Tags:
    return tuple(sorted({*tags}.difference(_manners(tags)) | {manner}))


@lru_cache(maxsize=4_000)
def _manners(tags: Tags) -> Tags:
    return tuple(tag for tag in tags if tag.startswith("manner:"))
