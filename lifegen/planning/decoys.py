"""Give each leftover slot a role that fits the truth that was drawn."""

from calendar import FRIDAY
from collections.abc import Collection
from datetime import timedelta

from lifegen.planning.beats import Thread
from lifegen.planning.layout import Slot
from lifegen.planning.ledger import Ledger
from lifegen.planning.roles import RULES, Role
from lifegen.planning.stage import Stage
from lifegen.planning.tellings import Place, Telling, Told
from lifegen.schema.rows import USER, Person
from lifegen.world.attributes import Attribute
from lifegen.world.stream import Stream

# Someone else's change is common, so that a date beside a value does not mark it as the user's.
_OF_SETTLED = {Role.OTHER_PERSON: 60, Role.HYPOTHETICAL: 15, Role.NEARLY: 13, Role.PASSING: 12}
_OF_OTHERS = {Role.OTHER_PERSON: 78, Role.PASSING: 22}


class Decoys:
    """The leftover slots of one thread. `cast_values` are those that the drawn take gives a part."""

    def __init__(self, plotline: str, thread: Thread, cast_values: Collection[str], stage: Stage, rng: Stream) -> None:
        self._plotline = plotline
        self._thread = thread
        self._cast_values = cast_values
        self._people = stage.free_to_hold(thread.attribute)
        self._keeps_role = stage.conventions.decoy_keeps_role
        self._minds_weekends = stage.conventions.leeway > 0 and thread.attribute.starts == "monday"
        self._region = stage.supply.region
        self._rng = rng
        self._earlier: dict[str, list[Told]] = {}

    def fill(self, slot: Slot, place: Place, ledger: Ledger) -> Telling:
        assert slot.value is not None
        attribute, details = self._thread.attribute, self._thread.details
        if slot.channel != "chat":
            claims = {"value": Told(Role.PASSING, attribute, slot.value)}
            return Telling(
                self._plotline, place, f"{attribute.name}.news", claims, details, slot.channel, "third_party"
            )
        if slot.value in self._cast_values:
            told = Told(_role_of_own(attribute, slot.value, place, ledger), attribute, slot.value)
        else:
            told = self._stray(slot.value, place, ledger)
            self._earlier.setdefault(slot.value, []).append(told)
        wording = "other_changed" if told.day else RULES[told.role].wording
        return Telling(self._plotline, place, f"{attribute.name}.{wording}", {"value": told}, details)

    def _stray(self, value: str, place: Place, ledger: Ledger) -> Told:
        attribute, rng = self._thread.attribute, self._rng
        earlier = self._earlier.get(value, [])
        if earlier and not attribute.settled:
            # A brother's phone number cannot turn up on a flyer as well.
            return earlier[0]
        if earlier and self._keeps_role:
            return Told(earlier[0].role, attribute, value, earlier[0].who)
        menu = (_OF_SETTLED if attribute.settled else _OF_OTHERS).copy()
        for told in earlier:
            menu.pop(told.role, None)
        role = rng.weighted(menu) if menu else Role.PASSING
        if role is not Role.OTHER_PERSON:
            return Told(role, attribute, value)
        free = [person for person in self._people if _can_hold(person, attribute, ledger)]
        if not free:
            return Told(Role.PASSING, attribute, value)
        day = place.day - timedelta(rng.between(1, 9)) if attribute.settled and rng.chance(50) else None
        while day and self._minds_weekends and (day.weekday() > FRIDAY or self._region.is_holiday(day)):
            day -= timedelta(1)
        return Told(role, attribute, value, rng.pick(free), day)


def _role_of_own(attribute: Attribute, value: str, place: Place, ledger: Ledger) -> Role:
    if entry := ledger.latest(USER, attribute.name, value):
        if entry.valid_until is not None and entry.valid_until < place.day:
            return Role.ECHO
        # Restating a typo, or the old value under an open rumour, would tell the reader something new.
        doubtful = entry.told.role is Role.MISTYPED or ledger.open_rumours(attribute.name)
        if entry.holds_on(place.day) and not doubtful:
            return Role.RESTATED
    return Role.PASSING


def _can_hold(person: Person, attribute: Attribute, ledger: Ledger) -> bool:
    held = ledger.standing(person.name)
    return not held or not any(entry.told.attribute.clashes_with(attribute) for entry in held)
