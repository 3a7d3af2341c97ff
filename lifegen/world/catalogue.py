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
