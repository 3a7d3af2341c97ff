"""The wrong values that a story puts in a reader's way."""

from collections.abc import Iterable
from datetime import date

from lifegen.keys.standing import Standing
from lifegen.planning.roles import RULES
from lifegen.planning.tellings import Told
from lifegen.schema.rows import Trap

# When a value has had several roles, the one most likely to mislead names the trap.
_STRONGEST_FIRST = (
    "mistyped", "cancelled", "rumoured", "injected", "planned", "scoped", "other_person", "hypothetical", "decoy",
)  # fmt: skip


def traps_of(
    claims: Iterable[Told], subject: str, attribute: str, known: Standing, about: date, asked_on: date
) -> tuple[Trap, ...]:
    """One trap for each other value of the attribute in `claims`, in order of first mention."""
    kinds: dict[str, list[str]] = {}
    own = set()
    for told in claims:
        if told.attribute.mistaken_for == attribute:
            kinds.setdefault(told.value, []).append("scoped")
        elif told.attribute.name == attribute:
            trap = RULES[told.role].trap
            if told.subject == subject and told.attribute.many and RULES[told.role].check is None:
                own.add(told.value)
            kinds.setdefault(told.value, []).append("other_person" if told.subject != subject else trap)

    # A second allergy, or a second booking, is true as well and so no trap.
    traps = {value: min(found, key=_rank) for value, found in kinds.items() if value not in own}
    for fact in (record.fact for record in known.records):
        if fact.forgotten_in is not None:
            traps[fact.value] = "forgotten"
        elif fact.valid_until is not None and fact.valid_until < about:
            traps[fact.value] = "stale"
        elif fact.valid_from > about and traps.get(fact.value) != "stale":
            traps[fact.value] = "planned" if fact.valid_from > asked_on else "later"
    return tuple(Trap(value, kind) for value, kind in traps.items() if value != known.answer)


def _rank(kind: str) -> int:
    return _STRONGEST_FIRST.index(kind) if kind in _STRONGEST_FIRST else len(_STRONGEST_FIRST)
