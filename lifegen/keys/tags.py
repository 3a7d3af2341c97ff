"""The axes by which scores can be split."""

from collections.abc import Sequence

from lifegen.planning.roles import CHANGES, Role
from lifegen.planning.tellings import Telling

_ECHOES = frozenset({Role.ECHO, Role.STALE_RECORD})


def tags_of(evidence: Sequence[Telling], context: Sequence[Telling]) -> tuple[str, ...]:
    """`evidence` tells the fact, and `context` is everything told of its attribute."""
    tags = set()
    if given := [tag for telling in evidence for tag in telling.tags]:
        manners = [tag for tag in given if tag.startswith("manner:")]
        tags = set(given).difference(manners).union(manners[-1:])
    for telling in evidence[-1:]:
        aside = telling.channel == "chat" and not telling.silent
        tags |= {f"channel:{telling.channel}", f"prominence:{'aside' if aside else 'topic'}"}

    changes = 0
    for telling in context:
        role = telling.claims["value"].role
        changes += role in CHANGES
        if role in _ECHOES:
            tags.add("echo")
        if not telling.featured:
            tags.add("decoys")
    if changes > 1:
        tags.add("chain")
    return tuple(sorted(tags))


def with_manner(tags: Sequence[str], needed: Sequence[Telling]) -> tuple[str, ...]:
    """The tags with one manner: that of the last veiled telling that a reader needs, or else of the last change."""
    given = [tag for tag in tags if tag.startswith("manner:")]
    told = [tag for each in needed for tag in each.tags if tag.startswith("manner:")]
    # A first value that is picked from a list has no tag of its own, since it is no change.
    veiled = [
        next((tag for tag in each.tags if tag.startswith("manner:")), "manner:apart") for each in needed if each.sources
    ]
    manner = (veiled or told or ["manner:stated"])[-1]
    return tuple(sorted({*tags}.difference(given) | {manner}))
