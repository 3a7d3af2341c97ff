"""The wrong values that a story puts in a reader's way."""

from collections.abc import Iterable
from datetime import date

from lifegen.planning.roles import RULES
from lifegen.planning.tellings import Telling
from lifegen.schema.timeline import Record

Traps = dict[str, str]
"""Each wrong value, and the kind of trap that it is."""

# When a value has had several roles, the one most likely to mislead names the trap.
_STRONGEST_FIRST = (
    "mistyped", "cancelled", "rumoured", "injected", "planned", "scoped", "other_person", "hypothetical", "decoy",
)  # fmt: skip
_RANKS = {kind: rank for rank, kind in enumerate(_STRONGEST_FIRST)}


def lures_in(tellings: Iterable[Telling], subject: str, attribute: str) -> Traps:
    """Each value that is named for the attribute, in order of first mention, as a trap for a question on `subject`."""
    lures: Traps = {}
    own = []
    for telling in tellings:
        for told in telling.claims.values():
            if told.attribute.mistaken_for == attribute:
                kind = "scoped"
            elif told.attribute.name != attribute:
                continue
            elif told.subject != subject:
                kind = "other_person"
            else:
                kind = RULES[told.role].trap
                if told.attribute.many and RULES[told.role].check is None:
                    own.append(told.value)
            if told.value not in lures or _rank(kind) < _rank(lures[told.value]):
                lures[told.value] = kind
    # A second allergy, or a second booking, is true as well and so no trap.
    for value in own:
        lures.pop(value, None)
    return lures


def traps_of(lures: Traps, records: Iterable[Record], answer: str, about: date, asked_on: date) -> Traps:
    """The lures and the subject's own values of other days, less the answer."""
    traps = lures.copy()
    for record in records:
        fact = record.last
        if record.forgotten_in is not None:
            traps[fact.value] = "forgotten"
        elif fact.valid_until is not None and fact.valid_until < about:
            traps[fact.value] = "stale"
        elif fact.valid_from > about and traps.get(fact.value) != "stale":
            traps[fact.value] = "planned" if fact.valid_from > asked_on else "later"
    traps.pop(answer, None)
    return traps


def _rank(kind: str) -> int:
    return _RANKS.get(kind, len(_RANKS))
