"""The attributes and regions that a dataset's lives are drawn from."""

from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen

from lifegen.world.attributes import Attribute
from lifegen.world.regions import Region

OPTION_SUFFIX = "_option"
"""Marks a memory's note of something that is not settled yet, such as one of three gyms."""

Unit = Literal["price", "minutes"]


@frozen
class Measure:
    """The number by which options of one kind are compared. A price is in pounds a month."""

    unit: Unit
    least: int
    most: int


@frozen(eq=False)
class Catalogue:
    """Every table but `regions` is keyed by an attribute's name."""

    attributes: Mapping[str, Attribute]
    regions: tuple[Region, ...]
    change_manners: Mapping[str, tuple[str, ...]] = field(factory=dict)  # The veiled manners that can tell a change.
    state_manners: Mapping[str, tuple[str, ...]] = field(factory=dict)  # Those that can tell a standing value.
    measures: Mapping[str, Measure] = field(factory=dict)
    most_changes: Mapping[str, int] = field(factory=dict)  # in one life, however long
    own: tuple[str, ...] = ()  # The attributes that the user added.
    _dependants: dict[str, tuple[str, ...]] = field(init=False)

    @_dependants.default
    def _index_dependants(self) -> dict[str, tuple[str, ...]]:
        parents = {name for each in self.attributes.values() for name in (each.lapses_with, *each.unsettled_by) if name}
        return {
            name: tuple(each.name for each in self.attributes.values() if each.depends_on(name)) for name in parents
        }

    def dependants(self, parent: str) -> tuple[str, ...]:
        """The attributes that might change with this one."""
        return self._dependants.get(parent, ())
