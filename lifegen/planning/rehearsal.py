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

    def __init__(
        self, take: Iterable[Telling], subjects: Collection[str], attribute: str, candidates: Collection[str]
    ) -> None:
        super().__init__("", date.min, only=subjects)
        self.courses = {subject: Course([], [[]]) for subject in subjects}
        self._attribute, self._hearsay, self._candidates = attribute, attribute + RUMOUR_SUFFIX, candidates
        self._spans: dict[str, dict[Entry, Span]] = {}  # By subject, as are the rumours that are open.
        self._rumours: dict[str, set[Entry]] = {}
        for telling in take:
            self.record(telling)

    def _next_id(self) -> str:
        return ""

    def _long_ago(self, attribute: Attribute) -> date:
        return date.min

    def _log(self, op: Op, entry: Entry, telling: Telling, bounds: Bounds | None) -> None:
        name, subject = entry.told.attribute.name, entry.told.subject
        spans = self._spans.setdefault(subject, {})
        if name == self._hearsay:
            rumours = self._rumours.setdefault(subject, set())
            (rumours.discard if op == "retract" or entry.valid_until else rumours.add)(entry)
        elif name != self._attribute:
            return
        elif entry.told.value in self._candidates:
            _follow(spans, op, entry, bounds)
        course = self.courses[subject]
        course.told_on.append(telling.place.day.toordinal())
        course.known.append([] if self._rumours.get(subject) else [*spans.values()])


def _follow(spans: dict[Entry, Span], op: Op, entry: Entry, bounds: Bounds | None) -> None:
    """Apply one event, so that each span is where the `Record` of a replay surely holds."""
    span = spans.get(entry)
    if op == "assert" and bounds:
        spans[entry] = entry.told.value, bounds[1].toordinal(), span[2] if span and entry.valid_until else _LAST_DAY
    elif op == "close" and bounds and span:
        spans[entry] = span[0], span[1], bounds[0].toordinal() if bounds[0] else _NO_DAY
    elif op == "retract" and span:
        del spans[entry]
