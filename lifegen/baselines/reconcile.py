"""Crude rules for the `reconcile` task."""

from collections.abc import Callable, Sequence

from lifegen.schema.cases import Case
from lifegen.schema.rows import Mention
from lifegen.world.attributes import ATTRIBUTES
from lifegen.world.stream import Stream

Reconciler = Callable[[Case, Sequence[Mention]], dict[str, str]]
"""Takes a case and the mentions in its items, in reading order, and gives a profile."""


def guess(case: Case, mentions: Sequence[Mention]) -> dict[str, str]:
    rng = Stream("guess", case.case_id)
    return _take_every_value(case, [mention for mention in mentions if rng.chance(50)])


def _take_every_value(case: Case, mentions: Sequence[Mention]) -> dict[str, str]:
    profile = dict(case.before)
    for mention in mentions:
        name = mention.attribute
        if name in profile:
            kept = profile[name].split(", ") if profile[name] and ATTRIBUTES[name].many else []
            profile[name] = ", ".join(dict.fromkeys([*kept, mention.value]))
    return profile


def _take_last_value(case: Case, mentions: Sequence[Mention]) -> dict[str, str]:
    """A case tends to end on the news that it is about."""
    return _take_every_value(
        case, [each for each in mentions if case.before.get(each.attribute, each.value) != each.value][-1:]
    )


RECONCILERS: dict[str, Reconciler] = {
    "change_nothing": lambda case, _: dict(case.before),
    "take_every_value": _take_every_value,
    "take_last_value": _take_last_value,
}
