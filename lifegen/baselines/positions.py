"""Rules that answer from where the candidate values appear, without reading what is said of them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date

from attrs import frozen

from lifegen.schema.rows import DIRECT_KINDS, Item, Probe, Speaker
from lifegen.schema.story import Story


@frozen
class Sighting:
    """A candidate value, found by searching the text."""

    value: str
    item: int
    day: date
    speaker: Speaker


def candidates(probe: Probe) -> list[str]:
    """The answer and the traps, in an order that does not say which is which."""
    return sorted({probe.answer, *(trap.value for trap in probe.traps)} - {""})


def pattern_of(values: Iterable[str]) -> re.Pattern[str]:
    """Finds any of `values` as whole words, in either case."""
    any_value = "|".join(map(re.escape, values)) or "(?!)"
    # With a year after it, "4 March" is some other day than a birthday.
    return re.compile(rf"(?<![\w-])(?:{any_value})(?![\w-]|,\d| [12]\d\d\d)", re.IGNORECASE)


def occurrences(items: Sequence[Item], values: Sequence[str]) -> Iterator[tuple[Sighting, int, re.Match[str]]]:
    """Every appearance of one of `values` in reading order, with the number of its turn and its span there."""
    by_text = {value.lower(): value for value in values}
    pattern = pattern_of(values)
    for number, item in enumerate(items):
        for place, turn in enumerate(item.turns):
            text = turn.text.lower()
            if any(value in text for value in by_text):
                for found in pattern.finditer(turn.text):
                    if value := by_text.get(found[0].lower()):
                        yield Sighting(value, number, item.at.date(), turn.speaker), place, found


def sightings(story: Story, probe: Probe) -> list[Sighting]:
    """Every appearance of a candidate in the items that the probe sees, in reading order."""
    seen = [item for item in story.items if item.at < probe.asked_at]
    return [sighting for sighting, _, _ in occurrences(seen, candidates(probe))]


Rule = Callable[[Sequence[Sighting], date], str | None]
"""Takes the sightings and the day asked about, and gives a value."""


def _at(place: int) -> Rule:
    return lambda seen, _: seen[place].value if -len(seen) <= place < len(seen) else None


def _by_count(pick: Callable[..., str]) -> Rule:
    def rule(seen: Sequence[Sighting], _: date) -> str | None:
        # Ties go to the value seen last, which is the stronger guess.
        counts = Counter(sighting.value for sighting in reversed(seen))
        return pick(counts, key=counts.__getitem__) if counts else None

    return rule


def _last_where(fits: Callable[[Sighting, date], bool]) -> Rule:
    return lambda seen, about: next((sighting.value for sighting in reversed(seen) if fits(sighting, about)), None)


def _nearest(seen: Sequence[Sighting], about: date) -> str | None:
    return min(reversed(seen), key=lambda sighting: abs(sighting.day - about)).value if seen else None


POSITION_RULES: dict[str, Rule] = {
    "first_mention": _at(0),
    "second_mention": _at(1),
    "second_to_last_mention": _at(-2),
    "last_mention": _at(-1),
    "most_frequent": _by_count(max),
    "least_frequent": _by_count(min),
    "last_said_by_user": _last_where(lambda sighting, _: sighting.speaker == "user"),
    "last_before_day": _last_where(lambda sighting, about: sighting.day <= about),
    "nearest_to_day": _nearest,
}


def position_scores(stories: Iterable[Story]) -> dict[str, dict[str, tuple[int, int]]]:
    """For each rule and each direct kind, and for "direct" as a whole: the probes it gets right, and their number."""
    right: Counter[tuple[str, str]] = Counter()
    asked: Counter[str] = Counter()
    for story in stories:
        for probe in story.probes:
            if probe.kind in DIRECT_KINDS:
                seen, groups = sightings(story, probe), (probe.kind, "direct")
                asked.update(groups)
                winners = [name for name, rule in POSITION_RULES.items() if rule(seen, probe.about) == probe.answer]
                right.update((name, group) for name in winners for group in groups)
    return {name: {group: (right[name, group], n) for group, n in sorted(asked.items())} for name in POSITION_RULES}
