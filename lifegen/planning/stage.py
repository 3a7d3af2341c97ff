"""What the plot lines of one story share, so that they cannot contradict each other."""

from attrs import define, field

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
    holdings: list[tuple[Attribute, list[str]]] = field(factory=list)  # What a track tells of the cast, and of whom.

    def copy(self) -> "Stage":
        """A stage to try a plot line on, and to throw away if it does not fit."""
        return Stage(
            self.user, self.cast, self.chapters, self.supply.copy(), self.layouts_left, self.documents, self.catalogue,
            self.conventions, self.manners, self.owners.copy(), self.assumed.copy(), self.periods.copy(),
            self.guests.copy(), self.claimed, self.prices, self.changing, self.holdings.copy(),
        )  # fmt: skip

    def claim(self, attribute: Attribute, plotline: str, *, changes: bool) -> bool:
        """Give a plot line the attribute, and if it changes, all that might change with it."""
        names, tied = [attribute.name], []
        if changes:
            names += self.catalogue.dependants(attribute.name)
            # A plug-in's attribute is in no catalogue, so its ties are looked up from both ends.
            tied = [other.name for other in self.claimed if other.depends_on(attribute.name)]
        if attribute.name not in self.catalogue.attributes:
            tied += [parent for parent in self.changing if attribute.depends_on(parent)]
        contested = [name for name in (*names, *tied) if self.owners.get(name, plotline) != plotline]
        if contested:
            told = {each.name for each in (*self.claimed, attribute)}
            if not (self.conventions.shares_dependants and told.isdisjoint(contested)):
                return False
        self.claimed += (attribute,)
        self.changing += (attribute.name,) * changes
        for name in (*names, *contested):
            self.owners[name] = _NOBODY if name in contested else plotline
        return True

    def free_to_hold(self, attribute: Attribute, *, near: bool = False) -> list[Person]:
        """Those of the cast who could have a value of the attribute. With `near`, only those who live by the user."""
        nearby, colleagues = self.conventions.nearby, self.conventions.colleagues
        people = [person for person in self.cast if person.relation not in colleagues]
        if near:
            people = [person for person in people if person.relation in nearby]
        if attribute.name == "city":
            people = [person for person in people if person.relation not in nearby]
        for held, names in self.holdings:
            if held.clashes_with(attribute):
                people = [person for person in people if person.name not in names]
        return people

    def holders(self, attribute: Attribute, count: int, rng: Stream, *, near: bool = False) -> list[Person]:
        """Take `count` of those. Nothing else will tell of their values."""
        people = rng.shuffled(self.free_to_hold(attribute, near=near))[:count]
        if len(people) < count:
            raise DoesNotFit
        self.holdings.append((attribute, [person.name for person in people]))
        return people
