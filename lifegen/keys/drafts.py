"""A probe that has its key and no words yet. Words are dear, and not every draft is chosen."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from operator import attrgetter

from attrs import define

from lifegen.keys.log import Log
from lifegen.keys.tags import Tags
from lifegen.keys.traps import Traps
from lifegen.schema.rows import Probe, ProbeKind, Trap
from lifegen.world.stream import Stream

_BEFORE_EVERY_ITEM, _AFTER_EVERY_ITEM = time(7), time(23)


@define
class Draft:
    """`words` draws the question and the reference from `rng`."""

    probe_id: str
    kind: ProbeKind
    plotline: str
    subject: str
    attribute: str
    asked_on: date
    about: date
    answer: str
    aliases: tuple[str, ...]
    traps: Traps
    evidence: Sequence[str]
    tags: Tags
    rng: Stream
    words: Callable[[Stream], tuple[str, str]]
    twin_probe_id: str | None = None
    hops: int = 0
    query: str = ""

    def probe(self, log: Log) -> Probe:
        # The time is drawn first, so that no wording moves it.
        asked_at = _time_to_ask(log.times, self.asked_on, self.rng)
        question, reference = self.words(self.rng)
        return Probe(
            log.plan.story_id,
            self.probe_id,
            self.kind,
            self.plotline,
            self.subject,
            self.attribute,
            asked_at,
            self.about,
            question,
            self.answer,
            self.aliases,
            reference,
            tuple(map(_trap, self.traps.items())),
            tuple(self.evidence),
            self.tags,
            self.twin_probe_id,
            self.hops,
            self.query,
        )


Group = Sequence[Draft]
"""Probes that are asked together or not at all."""


@lru_cache(maxsize=10_000)
def _trap(value_and_kind: tuple[str, str]) -> Trap:
    return Trap(*value_and_kind)


def _time_to_ask(times: Sequence[datetime], day: date, rng: Stream) -> datetime:
    """After that day's items, at an hour when any item might come."""
    night = datetime.combine(day, _AFTER_EVERY_ITEM)
    earliest = max(datetime.combine(day, _BEFORE_EVERY_ITEM), times[bisect_left(times, night) - 1])
    return earliest + timedelta(0, rng.between(1, (night - earliest).seconds))


def in_order_asked(drafts: Iterable[Draft], log: Log) -> list[Probe]:
    return sorted([draft.probe(log) for draft in drafts], key=attrgetter("asked_at", "probe_id"))
