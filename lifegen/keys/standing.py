"""What a reader of the items knows of one attribute. Every probe's kind and answer come from here."""

from collections.abc import Collection
from datetime import date

from attrs import frozen

from lifegen.schema.rows import ProbeKind
from lifegen.schema.timeline import Record, Timeline
from lifegen.world.attributes import RUMOUR_SUFFIX


@frozen
class Standing:
    """`kind` is that of a question about the day, or None when the text leaves the day open."""

    kind: ProbeKind | None
    answer: str
    records: list[Record]
    evidence: tuple[str, ...]


def standing(
    timeline: Timeline, subject: str, attribute: str, day: date, as_of: str, among: Collection[str] = ()
) -> Standing:
    """`among` singles out some values of a many-valued attribute, as a question about food allergies does."""
    hearsay = attribute + RUMOUR_SUFFIX
    events = [
        event
        for name in (attribute, hearsay)
        for event in timeline.events(subject, name, as_of=as_of)
        if not among or event.value in among
    ]
    evidence = tuple(sorted({event.item_id for event in events}, key=timeline.position))
    records = [r for r in timeline.records(subject, attribute, as_of=as_of) if not among or r.last.value in among]
    kept = [record for record in records if record.forgotten_in is None]
    sure = [record for record in kept if record.surely_holds(day)]

    if len(sure) != 1:
        return Standing("unknown" if all(r.surely_not(day) for r in kept) else None, "", records, evidence)
    kind: ProbeKind | None = "current" if any(r.last.valid_from < sure[0].last.valid_from for r in kept) else "control"
    for rumour in timeline.records(subject, hearsay, as_of=as_of):
        if rumour.closed is None:
            kind = "abstain" if rumour.last.due is not None and rumour.last.due < day else None
    return Standing(kind, sure[0].last.value, records, evidence)
