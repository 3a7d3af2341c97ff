"""What the plot lines of one story share, so that they cannot contradict each other."""

from attrs import define, evolve, field

from lifegen.planning.beats import Window
from lifegen.planning.conventions import Conventions
from lifegen.schema.rows import Person
from lifegen.world.attributes import Attribute
from lifegen.world.catalogue import Catalogue
from lifegen.world.stream import Stream
from lifegen.world.values import Supply

_NOBODY = ""


class DoesNotFit(Exception):
    """This plot line, or this draw of the story, clashes with what is already there. The composer tries another."""


@define
class Stage:
    user: Person
    cast: tuple[Person, ...]
    chapters: tuple[Window, ...]
    supply: Supply
    layouts_left: int
    documents: bool
    catalogue: Catalogue
    conventions: Conventions
    manners: tuple[str, ...] = ()
    owners: dict[str, str] = field(factory=dict)
    assumed: dict[str, bool] = field(factory=dict)
    periods: list[Window] = field(factory=list)
    guests: list[Person] = field(factory=list)
    claimed: tuple[Attribute, ...] = ()
    prices: tuple[str, ...] = ()  # Sums that tables show, and that are nobody's value.
    changing: tuple[str, ...] = ()
    holdings: list[tuple[Person, Attribute]] = field(factory=list)  # The facts of the cast that a track tells.

    def copy(self) -> "Stage":
        """A stage to try a plot line on, and to throw away if it does not fit."""
        return evolve(
            self,
            supply=self.supply.copy(),
            owners=dict(self.owners),
            assumed=dict(self.assumed),
            periods=list(self.periods),
            guests=list(self.guests),
            holdings=list(self.holdings),
        )

    def claim(self, attribute: Attribute, plotline: str, *, changes: bool) -> bool:
        """Give a plot line the attribute, and if it changes, all that might change with it."""
        names = [attribute.name]
        if changes:
            names += [other.name for other in self.catalogue.attributes.values() if other.depends_on(attribute.name)]
        # A plug-in's attribute is in no catalogue, so its ties are looked up from both ends.
        tied = [other.name for other in self.claimed if changes and other.depends_on(attribute.name)]
        if attribute.name not in self.catalogue.attributes:
            tied += [parent for parent in self.changing if attribute.depends_on(parent)]
        contested = [name for name in (*names, *tied) if self.owners.get(name, plotline) != plotline]
        told = {each.name for each in (*self.claimed, attribute)}
        if contested and not (self.conventions.shares_dependants and told.isdisjoint(contested)):
            return False
        self.claimed += (attribute,)
        self.changing += (attribute.name,) * changes
        self.owners.update(dict.fromkeys(names, plotline) | dict.fromkeys(contested, _NOBODY))
        return True

    def free_to_hold(self, attribute: Attribute, *, near: bool = False) -> list[Person]:
        """Those of the cast who could have a value of the attribute. With `near`, only those who live by the user."""
        nearby, busy = self.conventions.nearby, [who for who, held in self.holdings if held.clashes_with(attribute)]
        return [
            person
            for person in self.cast
            if person not in busy and person.relation not in self.conventions.colleagues
            if (attribute.name != "city" if person.relation in nearby else not near)
        ]

    def holders(self, attribute: Attribute, count: int, rng: Stream, *, near: bool = False) -> list[Person]:
        """Take `count` of those. Nothing else will tell of their values."""
        people = rng.shuffled(self.free_to_hold(attribute, near=near))[:count]
        if len(people) < count:
            raise DoesNotFit
        self.holdings += [(person, attribute) for person in people]
        return people
