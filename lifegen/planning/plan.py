"""A story as data, before it has any words."""

from collections.abc import Mapping
from datetime import date, datetime

from attrs import define, field, frozen

from lifegen.planning.asking import Question
from lifegen.planning.beats import Window
from lifegen.planning.conventions import Conventions
from lifegen.planning.ledger import Entry
from lifegen.planning.tellings import Telling
from lifegen.schema.rows import USER, Channel, Event, Fact, Person, ProbeKind
from lifegen.world.attributes import Attribute
from lifegen.world.catalogue import Catalogue
from lifegen.world.values import Supply


@define(unsafe_hash=True)  # Never changed, but quicker to build than if frozen.
class PlannedItem:
    """An item with one or two parts. A part with no telling is filler."""

    item_id: str
    at: datetime
    channel: Channel
    parts: tuple[Telling | None, ...]


@frozen
class Subject:
    """An attribute that a plot line owns, and so can ask about. With no `who`, it is the user's."""

    plotline: str
    attribute: Attribute
    requests: tuple[ProbeKind, ...] = ()
    details: Mapping[str, str] = field(factory=dict)
    candidates: tuple[str, ...] = ()  # The values that are laid out, if any are.
    questions: tuple[Question, ...] = ()
    who: Person | None = None


@frozen
class Upheaval:
    """A change in the user's life, as far as every take agrees on it.

    `days` run from the first word of it until it has both happened and been told. Unless it is `certain`, some take
    leaves things as they were. Filler that goes by this, and not by the truth, gives nothing away.
    """

    attribute: str
    days: Window
    certain: bool


@frozen
class Plan:
    story_id: str
    twin_story_id: str | None
    people: tuple[Person, ...]
    cast: tuple[Person, ...]  # Those of `people` who belong to no plot line.
    supply: Supply
    chapters: tuple[Window, ...]
    checkpoints: tuple[date, ...]
    absences: tuple[Window, ...]
    plotlines: tuple[str, ...]
    items: tuple[PlannedItem, ...]
    subjects: tuple[Subject, ...]
    entries: tuple[Entry, ...]
    events: tuple[Event, ...]
    background: tuple[Fact, ...]
    catalogue: Catalogue
    conventions: Conventions
    upheavals: tuple[Upheaval, ...]
    values: frozenset[str]  # Every value that any take tells.

    @property
    def today(self) -> date:
        return self.checkpoints[-1]

    @property
    def tellings(self) -> list[Telling]:
        return [telling for item in self.items for telling in item.parts if telling is not None]

    def circumstances(self) -> list[tuple[str, Window]]:
        """When the user may be in a passing state, or out of work. Small talk must not contradict these."""
        spells = []
        for entry in self.entries:
            attribute = entry.told.attribute
            if entry.retracted or entry.told.subject != USER or entry.end is None:
                continue
            if attribute.passing:
                spells.append((attribute.name, Window(entry.valid_from, entry.end[1])))
            elif attribute.name == "employer" and entry.ending == "told":
                later = [e.valid_from for e in self.entries if e.told.attribute is attribute and e.told.who is None]
                spells.append(
                    ("jobless", Window(entry.end[1], min([d for d in later if d > entry.end[1]] or [date.max])))
                )
        return spells
