"""What a fair reader of some items knows. It shares no code with the timeline, so that each checks the other."""

import re
from collections.abc import Collection
from datetime import date

from attrs import define

from lifegen.schema.rows import Item, Probe
from lifegen.schema.story import Story
from lifegen.world.attributes import ATTRIBUTES

Bounds = tuple[date, date]


@define
class Known:
    """A fact, with the earliest and latest that its first day and its last day could be."""

    value: str
    due: date | None
    start: Bounds
    end: Bounds | None = None

    def surely(self, day: date) -> bool:
        return self.start[1] <= day and (self.end is None or day <= self.end[0])

    def possibly(self, day: date) -> bool:
        return self.start[0] <= day and (self.end is None or day <= self.end[1])


def text_of(item: Item) -> str:
    return "\n".join(turn.text for turn in item.turns)


def has_words(text: str, words: str) -> bool:
    return re.search(rf"(?<![\w-]){re.escape(words.lower())}(?![\w-]|,\d|,? [12]\d\d\d)", text.lower()) is not None


def seen_by(story: Story, probe: Probe) -> set[str]:
    return {item.item_id for item in story.items if item.at < probe.asked_at}


def known_from(story: Story, item_ids: Collection[str], subject: str, attribute: str) -> list[Known]:
    """What a reader of these items holds about one attribute."""
    facts: dict[str, Known] = {}
    for event in story.events:
        if event.item_id in item_ids and (event.subject, event.attribute) == (subject, attribute):
            bounds = (event.earliest or date.min, event.latest or date.max)
            if event.op in ("retract", "forget"):
                facts.pop(event.fact_id, None)
            elif event.op == "assert":
                fact = facts.setdefault(event.fact_id, Known(event.value, event.due, bounds))
                fact.start, fact.end = bounds, fact.end if event.valid_until else None
            elif event.fact_id in facts:
                facts[event.fact_id].end = bounds
    return list(facts.values())


def read_off(story: Story, probe: Probe, item_ids: Collection[str]) -> tuple[str, str | None]:
    """The kind of plain question, and the answer, that these items give for the probe's fact."""
    facts = known_from(story, item_ids, probe.subject, probe.attribute)
    if probe.attribute in ATTRIBUTES and ATTRIBUTES[probe.attribute].many:
        facts = [fact for fact in facts if fact.value == probe.answer or has_words(probe.question, fact.value)]
    sure = [fact for fact in facts if fact.surely(probe.about)]
    if len(sure) != sum(fact.possibly(probe.about) for fact in facts) or len(sure) > 1:
        return "open", None
    if not sure:
        return ("ended" if facts else "untold"), ""
    rumours = known_from(story, item_ids, probe.subject, f"{probe.attribute}_rumour")
    if open_rumours := [rumour for rumour in rumours if rumour.end is None]:
        return ("abstain" if (open_rumours[0].due or date.max) < probe.about else "open"), sure[0].value
    return ("current" if facts[0] is not sure[0] else "control"), sure[0].value
