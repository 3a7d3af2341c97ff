"""What the plot lines of one story share, so that they cannot contradict each other."""

from attrs import define, evolve, field

from lifegen.planning.beats import Window
from lifegen.schema.rows import Person
from lifegen.world.attributes import ATTRIBUTES, Attribute
from lifegen.world.values import Supply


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
    owners: dict[str, str] = field(factory=dict)
    assumed: dict[str, bool] = field(factory=dict)
    periods: list[Window] = field(factory=list)
    guests: list[Person] = field(factory=list)

    def copy(self) -> "Stage":
        """A stage to try a plot line on, and to throw away if it does not fit."""
        return evolve(
            self,
            supply=self.supply.copy(),
            owners=dict(self.owners),
            assumed=dict(self.assumed),
            periods=list(self.periods),
            guests=list(self.guests),
        )

    def claim(self, attribute: Attribute, plotline: str, *, changes: bool) -> bool:
        """Give a plot line the attribute, and if it changes, all that might change with it."""
        names = [attribute.name]
        if changes:
            names += [other.name for other in ATTRIBUTES.values() if other.depends_on(attribute.name)]
        if any(self.owners.get(name, plotline) != plotline for name in names):
            return False
        self.owners.update(dict.fromkeys(names, plotline))
        return True
