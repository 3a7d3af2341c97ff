"""Why a reader believes something: the tellings to put together, and the items that hold them."""

from collections.abc import Iterable, Sequence

from attrs import define

from lifegen.planning.tellings import Telling


@define
class Grounds:
    """`tellings` must be put together, and `items` hold them and all they lean on. It is shared, so never changed."""

    tellings: tuple[Telling, ...] = ()
    items: frozenset[str] = frozenset()
    hops: frozenset[tuple[str, str]] = frozenset()  # An attribute and an item, for each look that it takes.

    def __add__(self, other: "Grounds") -> "Grounds":
        if not self.items or not other.items:
            return self if self.items else other
        return Grounds(self.tellings + other.tellings, self.items | other.items, self.hops | other.hops)


NO_GROUNDS = Grounds()


def items_behind(tellings: Iterable[Telling]) -> set[str]:
    """The items that hold the tellings, and those that they lean on."""
    items = set()
    for telling in tellings:
        items.add(telling.place.item_id)
        if telling.basis:
            items.add(telling.basis)
        if telling.sources:
            items.update(telling.sources)
    return items


def grounds_in(tellings: Sequence[Telling], attribute: str) -> Grounds:
    items = items_behind(tellings)
    return Grounds(tuple(tellings), frozenset(items), frozenset([(attribute, item) for item in items]))
