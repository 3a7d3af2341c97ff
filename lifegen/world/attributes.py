"""What can be true of a person, and the attributes of the first edition."""

from collections.abc import Mapping, Sequence
from typing import Literal

from attrs import field, frozen

from lifegen.schema.errors import warn
from lifegen.schema.own import FEWEST_VALUES, MAX_VALUES, containing
from lifegen.world import pools, values
from lifegen.world.values import Pool, as_pool, firms

ValueType = Literal["text", "place", "firm", "person", "money", "date", "phone", "email", "number"]
RUMOUR_SUFFIX = "_rumour"


def _checked_pool(source: Pool | Sequence[str]) -> Pool:
    if not callable(source) and source:
        if len(source) < FEWEST_VALUES:
            warn(f"An attribute needs {FEWEST_VALUES} values or more to have decoys, and has only {list(source)}.")
        elif len(source) <= MAX_VALUES and (pair := containing(source)):
            warn(f"An attribute's value {pair[0]!r} holds {pair[1]!r}, so a reply cannot tell them apart.")
    return as_pool(source)


@frozen(eq=False)
class Attribute:
    """One kind of fact. `pool` is a list of values, or a function that offers them."""

    name: str
    pool: Pool = field(converter=_checked_pool)
    type: ValueType = "text"
    category: str = field(default="personal", kw_only=True)  # of the check that it is kept
    many: bool = field(default=False, kw_only=True)  # values add up, where others replace each other
    settled: bool = field(default=False, kw_only=True)  # it lasts until another value replaces it, on some day
    longstanding: bool = field(default=True, kw_only=True)  # if settled, its `stated` clauses say "for over a year"
    stemmed: bool = field(default=False, kw_only=True)  # a value's first word is enough to name it
    rising: bool = field(default=False, kw_only=True)  # its pool is in order, and a change never goes back
    passing: bool = field(default=False, kw_only=True)  # a state or an errand, and no part of a standing profile
    booked: bool = field(default=False, kw_only=True)  # worth knowing from the day it is arranged
    shelf_life: Mapping[str, int] = field(factory=dict, kw_only=True)  # by value: days within which it ends unsaid
    implies: Mapping[str, str] = field(factory=dict, kw_only=True)  # by value: an earlier one that stays fair to say
    lapses_with: str | None = field(default=None, kw_only=True)  # ends when this attribute changes
    unsettled_by: tuple[str, ...] = field(default=(), kw_only=True)  # might end then, so no story tells of both
    mistaken_for: str | None = field(default=None, kw_only=True)  # its values are traps for this attribute
    starts: Literal["any day", "monday", "first of month"] = field(default="any day", kw_only=True)

    def depends_on(self, parent: str) -> bool:
        return parent == self.lapses_with or parent in self.unsettled_by

    def clashes_with(self, other: "Attribute") -> bool:
        """Whether news of both, about one person, could conflict: who has just moved has not long paid one rent."""
        return other is self or other.depends_on(self.name) or self.depends_on(other.name)

    def aliases(self, value: str) -> tuple[str, ...]:
        """Other forms of `value` that a reply may use."""
        first, _, rest = value.partition(" ")
        if short := first if self.stemmed and rest else values.stem(value):
            return (short,)
        if self.type == "date":
            return (f"{rest} {first}",)
        if self.type == "money":
            return (value.lstrip("".join(c for c in value if not c.isdigit())),)
        if first in ("a", "an", "EU"):
            return (rest,)
        return ()


def _at_work(name: str, pool: Pool | Sequence[str], type: ValueType = "text", *, rising: bool = False) -> Attribute:
    elsewhere = ("city",) if name == "office" else ()
    return Attribute(
        name, pool, type, category="work", settled=True, rising=rising, lapses_with="employer", unsettled_by=elsewhere,
        starts="monday",
    )  # fmt: skip


def _state(name: str, pool: Pool | Sequence[str], type: ValueType = "text", *, like: str | None = None) -> Attribute:
    return Attribute(name, pool, type, category="passing_state", many=True, passing=True, mistaken_for=like)


def _booking(name: str, pool: Pool | Sequence[str], type: ValueType = "text", category: str = "booking") -> Attribute:
    return Attribute(name, pool, type, category=category, many=True, passing=True, booked=True)


_DISRUPTIONS = pools.OUTAGES + pools.DELAYS
_ALL = (
    Attribute("city", values.cities, "place", category="home", settled=True),
    Attribute("rent", values.rents, "money", category="home", settled=True, rising=True, lapses_with="city",
              starts="first of month"),
    Attribute("grocery_budget", values.grocery_budgets, "money", category="home", settled=True,
              starts="first of month"),
    Attribute("gym", firms(pools.GYMS), "firm", category="provider", settled=True, unsettled_by=("city",)),
    Attribute("bank", firms(pools.BANKS), "firm", category="provider", settled=True),
    Attribute("internet_provider", firms(pools.NETWORKS), "firm", category="provider", settled=True,
              unsettled_by=("city",)),
    Attribute("vet", firms(pools.VETS), "firm", category="provider", unsettled_by=("city",)),
    Attribute("employer", firms(pools.TRADES), "firm", category="work", settled=True, starts="monday"),
    _at_work("job_title", values.titles, rising=True),
    _at_work("manager", values.names, "person"),
    _at_work("team", pools.TEAMS),
    _at_work("office", firms(pools.BUILDINGS), "place"),
    Attribute("work_email", (), "email", category="work", lapses_with="employer"),
    Attribute("work_pattern", pools.WORK_PATTERNS, category="work", unsettled_by=("employer",), starts="monday"),
    Attribute("free_hours", values.weekly_hours, "number", unsettled_by=("employer",), starts="monday"),
    Attribute("diet", pools.DIETS, category="health", settled=True),
    Attribute("allergy", pools.FOOD_ALLERGIES, category="health", many=True),
    Attribute("blood_type", pools.BLOOD_TYPES, category="health"),
    Attribute("birthday", values.birthdays, "date"),
    Attribute("phone", values.phones, "phone"),
    Attribute("shoe_size", pools.SHOE_SIZES, "number"),
    Attribute("marital_status", pools.MARITAL_STATUSES, implies={"engaged": "in a relationship"}),
    Attribute("partner", values.names, "person"),
    Attribute("pet", pools.PET_NAMES, many=True),
    Attribute("goal", pools.GOALS, category="goal"),
    Attribute("hot_drink", pools.HOT_DRINKS, category="preference"),
    Attribute("music", pools.MUSIC, category="preference"),
    Attribute("meeting_time", pools.MEETING_TIMES, category="preference", unsettled_by=("employer",)),
    Attribute("notes_app", pools.NOTES_APPS, "firm", category="preference"),
    Attribute("font", pools.FONTS, category="preference"),
    Attribute("payment_address", values.payment_addresses, "email"),
    Attribute("illness", tuple(pools.ILLNESS_DAYS), category="passing_state", many=True, passing=True,
              shelf_life=pools.ILLNESS_DAYS),
    Attribute("disruption", _DISRUPTIONS, category="passing_state", many=True, passing=True,
              shelf_life=dict.fromkeys(_DISRUPTIONS, 14)),
    _state("guest", values.names, "person"),
    _state("trip", values.cities, "place", like="city"),
    _state("temporary_hours", values.weekly_hours, "number", like="free_hours"),
    _state("temporary_pattern", pools.WORK_PATTERNS, like="work_pattern"),
    _booking("hotel", firms(pools.HOTELS), "firm"),
    _booking("flight", values.flights),
    _booking("appointment", pools.APPOINTMENTS),
    _booking("visa", pools.VISA_COUNTRIES, "place", category="commitment"),
    _booking("reminder", pools.TASKS, category="commitment"),
)  # fmt: skip

ATTRIBUTES = {attribute.name: attribute for attribute in _ALL}
