"""One life: its items, its truth and its keys."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from textwrap import indent
from typing import Any

from attrs import frozen

from lifegen.schema.cases import Case
from lifegen.schema.notebook import story_html
from lifegen.schema.passport import Edit
from lifegen.schema.reads import Read
from lifegen.schema.rows import Check, Event, Fact, Item, Mention, Person, Probe
from lifegen.schema.timeline import Timeline


@frozen(repr=False)
class Story:
    """One life. Only `items` and the probes' questions may be shown to a system under test."""

    story_id: str
    start: date
    today: date
    region: str
    voice: str
    people: tuple[Person, ...]
    plotlines: tuple[str, ...]
    twin_story_id: str | None
    items: tuple[Item, ...]
    events: tuple[Event, ...]
    facts: tuple[Fact, ...]
    mentions: tuple[Mention, ...]
    probes: tuple[Probe, ...]
    checks: tuple[Check, ...]
    edits: tuple[Edit, ...]
    reads: tuple[Read, ...]
    cases: tuple[Case, ...]

    @property
    def user(self) -> Person:
        return self.people[0]

    @cached_property
    def timeline(self) -> Timeline:
        background = [fact for fact in self.facts if not fact.told_in]
        return Timeline(self.events, [item.item_id for item in self.items], background)

    def __repr__(self) -> str:
        return (
            f"<Story {self.story_id}: {self.user.name} {self.user.surname} ({self.region}), {self.start} to "
            f"{self.today}; {len(self.items)} items, {len(self.probes)} probes, {len(self.checks)} checks; "
            f"{', '.join(self.plotlines)}>"
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keeps IPython and Hypothesis from printing every row."""
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        return story_html(repr(self)[1:-1], self.items, self.mentions, self.probes)

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield repr(self)[1:-1]
        for item in self.items:
            yield f"\n{item.at:%Y-%m-%d %H:%M} {item.channel}"
            yield from (indent(f"{turn.speaker}: {turn.text}", "  ") for turn in item.turns)
        for probe in self.probes:
            yield f"\n{probe.asked_at:%Y-%m-%d %H:%M} probe ({probe.kind})\n  {probe.question}"
            yield f"  answer: {probe.answer or ('(none)' if probe.kind == 'list' else '(not known)')}"
