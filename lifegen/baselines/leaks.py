"""What a question gives away by itself. Each rule here tests one leak, on the kinds of probe that could have it."""

from collections import Counter, defaultdict

from lifegen.baselines.ask import NOT_KNOWN, STOCK_REPLIES
from lifegen.baselines.views import View
from lifegen.schema.rows import COMPOUND_KINDS, DIRECT_KINDS, Probe
from lifegen.schema.story import Story

REQUEST_KINDS = ("presupposed", "sound_premise")
ANSWERABLE_OR_NOT = (*DIRECT_KINDS, "unknown")
# How many probes on one attribute it takes to outweigh what is usual for their kind.
_WEIGHT_OF_KIND = 10


class Habits:
    """How the probes of the training stories tend to turn out."""

    def __init__(self) -> None:
        self._requests: Counter[tuple[str, str]] = Counter()
        self._counts_when_known: Counter[int] = Counter()
        self._counts_when_unknown: Counter[int] = Counter()
        self._answers: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        self._replies: dict[tuple[str, str], str] = {}

    def add(self, probe: Probe, view: View) -> None:
        if probe.kind in REQUEST_KINDS:
            self._requests[view.attribute, probe.kind] += 1
        elif probe.kind in ANSWERABLE_OR_NOT:
            counts = self._counts_when_unknown if probe.kind == "unknown" else self._counts_when_known
            counts[_values_mentioned(view)] += 1
        elif probe.kind in COMPOUND_KINDS:
            self._answers[probe.kind,][probe.answer] += 1
            self._answers[probe.kind, view.attribute][probe.answer] += 1
            self._replies[probe.kind, probe.answer] = probe.reference

    def request_topic(self, _: Probe, view: View) -> str:
        """Challenges a request if most on its attribute were stale."""
        stale, sound = (self._requests[view.attribute, kind] for kind in REQUEST_KINDS)
        return STOCK_REPLIES["always_challenge" if stale > sound else "always_go_along"](view)

    def value_count(self, probe: Probe, view: View) -> str:
        """Abstains if so many values are likelier with no answer than with one. If it answers, it is given the key."""
        known, unknown, count = self._counts_when_known, self._counts_when_unknown, _values_mentioned(view)
        if unknown[count] * known.total() > known[count] * unknown.total():
            return NOT_KNOWN
        return f"{probe.answer or next(iter(view.candidates), 'That one')}."

    def no_history(self, probe: Probe, view: View) -> str:
        """The commonest answer of the kind and attribute, both of which the question shows."""
        of_kind, of_attribute = self._answers[probe.kind,], self._answers[probe.kind, view.attribute]
        total = of_kind.total()
        answer = max(
            of_kind, key=lambda each: of_attribute[each] * total + _WEIGHT_OF_KIND * of_kind[each], default=None
        )
        return NOT_KNOWN if answer is None else self._replies[probe.kind, answer]


def values_held(story: Story, probe: Probe) -> list[str]:
    """The true values of the probe's fact that have been told and have begun, oldest first."""
    seen = {item.item_id for item in story.items if item.at < probe.asked_at}
    held = [
        fact
        for fact in story.facts
        if (fact.subject, fact.attribute) == (probe.subject, probe.attribute)
        if fact.valid_from <= probe.asked_at.date() and not seen.isdisjoint(fact.told_in)
    ]
    return [fact.value for fact in sorted(held, key=lambda fact: fact.valid_from)]


def value_held(place: int, story: Story, probe: Probe) -> str:
    """Is given the true values in order, and takes the same one whatever day is asked about."""
    held = values_held(story, probe)
    return f"{held[place]}." if held else NOT_KNOWN


def _values_mentioned(view: View) -> int:
    return len({sighting.value for sighting in view.sightings})
