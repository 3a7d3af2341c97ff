"""Default shelf lives: a last day for each passing state that was stored with none."""

from collections.abc import Iterable
from datetime import date, timedelta

from attrs import evolve

from lifegen.schema.passport import PassportEntry
from lifegen.scoring.matching import Text
from lifegen.world.attributes import ATTRIBUTES

# One figure for each kind, as a product would set it. The answer key's own vary by value.
DAYS = {"illness": 7, "disruption": 2, "guest": 14, "trip": 14}


def with_shelf_lives(passport: Iterable[PassportEntry], today: date) -> tuple[PassportEntry, ...]:
    return tuple(_limited(entry, today) for entry in passport)


def _limited(entry: PassportEntry, today: date) -> PassportEntry:
    if entry.valid_until is None:
        attribute, value = Text(entry.attribute.replace("_", " ")), Text(entry.value)
        for kind, days in DAYS.items():
            if attribute.find(kind) or any(value.find(state) for state in ATTRIBUTES[kind].shelf_life):
                first = entry.valid_from or today
                return evolve(entry, valid_until=first + min(timedelta(days), date.max - first))
    return entry
