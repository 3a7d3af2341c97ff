"""Play one take through, to learn what a reader could be sure of after each telling."""

from collections.abc import Collection, Iterable
from datetime import date

from lifegen.planning.asking import Course, Span
from lifegen.planning.ledger import Bounds, Entry, Ledger
from lifegen.planning.tellings import Telling
from lifegen.schema.rows import Op
from lifegen.world.attributes import RUMOUR_SUFFIX, Attribute

_NO_DAY, _LAST_DAY = 0, date.max.toordinal()


class Rehearsal(Ledger):
    """A ledger that writes no rows, and follows the `candidates` of one attribute. It is the same for both twins."""

    def __init__(self, take: Iterable[Telling], attribute: str, candidates: Collection[str]) -> None:
        super().__init__("", date.min)
        self._attribute, self._hearsay, self._candidates = attribute, attribute + RUMOUR_SUFFIX, candidates
        self._people: dict[str, tuple[Course, dict[Entry, Span], set[Entry]]] = {}  # With spans and open rumours.
        for telling in take:
            self.record(telling)

    def course(self, subject: str) -> Course:
        return self._people[subject][0] if subject in self._people else Course()

    def _next_id(self) -> str:
        return ""

    def _long_ago(self, attribute: Attribute) -> date:
        return date.min

    def _log(self, op: Op, entry: Entry, telling: Telling, bounds: Bounds | None) -> None:
        told = entry.told
        name, subject = told.attribute.name, told.subject
        if name != self._attribute and name != self._hearsay:
            return
        if subject not in self._people:
            self._people[subject] = Course([], [[]]), {}, set()
        course, spans, rumours = self._people[subject]
        if name == self._hearsay:
            (rumours.discard if op == "retract" or entry.valid_until else rumours.add)(entry)
        elif told.value in self._candidates:
            _follow(spans, op, entry, bounds)
        course.told_on.append(telling.place.day.toordinal())
        course.known.append([] if rumours else [*spans.values()])


def _follow(spans: dict[Entry, Span], op: Op, entry: Entry, bounds: Bounds | None) -> None:
    """Apply one event, so that each span is where the `Record` of a replay surely holds."""
    span = spans.get(entry)
    if op == "assert" and bounds:
        spans[entry] = entry.told.value, bounds[1].toordinal(), span[2] if span and entry.valid_until else _LAST_DAY
    elif op == "close" and bounds and span:
        spans[entry] = span[0], span[1], bounds[0].toordinal() if bounds[0] else _NO_DAY
    elif op == "retract" and span:
        del spans[entry]
