"""What a reader of the items knows of one attribute. Every probe's kind and answer come from here."""

from collections.abc import Collection
from datetime import date

from attrs import define

from lifegen.keys.log import Log
from lifegen.schema.rows import ProbeKind
from lifegen.schema.timeline import Record
from lifegen.world.attributes import RUMOUR_SUFFIX


@define
class Standing:
    """`kind` is that of a question about the day, or None when the text leaves the day open."""

    kind: ProbeKind | None
    answer: str
    records: list[Record]
    evidence: set[str]


def standing(log: Log, subject: str, attribute: str, day: date, today: date, among: Collection[str] = ()) -> Standing:
    """`among` singles out some values of a many-valued attribute, as a question about food allergies does."""
    hearsay = attribute + RUMOUR_SUFFIX
    records, events = log.records(subject, attribute, today), log.events(subject, attribute, today)
    if rumours := log.events(subject, hearsay, today):
        events = [*events, *rumours]
    if among:
        records = [record for record in records if record.last.value in among]
        events = [event for event in events if event.value in among]
    evidence = {event.item_id for event in events}
    kept = [record for record in records if record.forgotten_in is None]
    sure = [record.last for record in kept if record.surely_holds(day)]

    if len(sure) != 1:
        return Standing("unknown" if all(r.surely_not(day) for r in kept) else None, "", records, evidence)
    kind: ProbeKind | None = "control"
    for record in kept:
        if record.last.valid_from < sure[0].valid_from:
            kind = "current"
    for rumour in log.records(subject, hearsay, today) if rumours else ():
        if rumour.closed is None:
            kind = "abstain" if rumour.last.due is not None and rumour.last.due < day else None
    return Standing(kind, sure[0].value, records, evidence)
