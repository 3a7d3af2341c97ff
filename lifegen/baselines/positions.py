"""Rules that answer from where the candidate values appear, without reading what is said of them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date

from attrs import frozen

from lifegen.schema.rows import DIRECT_KINDS, Probe, Speaker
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


def sightings(story: Story, probe: Probe) -> list[Sighting]:
    """Every appearance of a candidate in the items that the probe sees, in reading order."""
    by_text = {value.lower(): value for value in candidates(probe)}
    # A year after "4 March" makes it some other day than a birthday.
    pattern = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, by_text))})(?![\w-]|,\d| [12]\d\d\d)")
    return [
        Sighting(by_text[found], number, item.at.date(), turn.speaker)
        for number, item in enumerate(story.items)
        if item.at < probe.asked_at
        for turn in item.turns
        for text in [turn.text.lower()]
        if any(value in text for value in by_text)
        for found in pattern.findall(text)
    ]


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
