"""What a reader of a story's items knows on a day, and which items taught it. Queries run on this."""

from collections.abc import Set
from datetime import date

from lifegen.keys.grounds import NO_GROUNDS, Grounds
from lifegen.keys.log import Log
from lifegen.keys.traps import Traps, traps_of
from lifegen.planning.ledger import Entry
from lifegen.planning.tellings import Told
from lifegen.schema.timeline import Record, replay


class Unanswerable(Exception):
    """Fair readers of the items could differ, or could not say."""


class Knowledge:
    """The log up to the end of `today`, less the items that are `lost`."""

    def __init__(self, log: Log, today: date, lost: Set[str] = frozenset()) -> None:
        self.log, self.today, self._lost = log, today, lost
        # A test of what survives a loss must not stop at doubts that a bolder reader would pass over.
        self.careful = not lost

    def records(self, subject: str, attribute: str) -> list[Record]:
        """The told facts, provided that there are some and that nothing casts doubt on them."""
        if self.careful:
            records = self.log.sure_records(subject, attribute, self.today)
        else:
            records = replay(
                [e for e in self.log.events(subject, attribute, self.today) if e.item_id not in self._lost]
            )
        if not records:
            raise Unanswerable
        return records

    def entry(self, record: Record) -> Entry:
        return self.log.entries[record.last.fact_id]

    def course(self, *records: Record) -> Grounds:
        """All that bounds the facts' days. After a loss only the result matters, and no grounds are given."""
        grounds = NO_GROUNDS
        for record in records if self.careful else ():
            grounds += self.log.course(record)
        return grounds

    def claims(self, attribute: str) -> list[Told]:
        return [told for telling in self.log.tellings(attribute, self.today) for told in telling.claims.values()]

    def traps(self, subject: str, attribute: str, answer: str, about: date) -> Traps:
        log, today = self.log, self.today
        return traps_of(
            log.lures(subject, attribute, today), log.records(subject, attribute, today), answer, about, today
        )
