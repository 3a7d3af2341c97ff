"""Choose the days that direct questions ask about, before the truth is drawn."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise

from attrs import frozen

from lifegen.schema.rows import USER, Event
from lifegen.schema.timeline import Record, replay
from lifegen.world.attributes import RUMOUR_SUFFIX
from lifegen.world.stream import Stream

# A last day at one job is seldom the eve of the first at the next, so questions keep clear of every change.
_MARGIN = timedelta(4)


@frozen
class Question:
    """A direct question asked on `checkpoint`, about `past` or else about that day."""

    checkpoint: date
    past: date | None = None


@frozen
class Rehearsal:
    """One take's log, with the day on which each event was told."""

    log: Sequence[tuple[date, Event]]
    whose: str = USER

    def records(self, attribute: str, by: date) -> list[Record]:
        return replay(e for day, e in self.log if day <= by and (e.subject, e.attribute) == (self.whose, attribute))


def fair_questions(
    attribute: str,
    candidates: Sequence[str],
    takes: Sequence[Rehearsal],
    told_on: Sequence[date],
    checkpoints: Sequence[date],
    rng: Stream,
) -> Iterator[Question]:
    """Questions that every take answers, each with another value. That makes twins, and caps every position rule."""
    for previous, checkpoint in pairwise([date.min, *checkpoints]):
        if any(r.closed is None for take in takes for r in take.records(attribute + RUMOUR_SUFFIX, checkpoint)):
            continue
        known = [[r for r in take.records(attribute, checkpoint) if r.last.value in candidates] for take in takes]
        now = _answers(known, [checkpoint])
        if now is None:
            continue
        yield Question(checkpoint)

        # Of other people, only some change in any one take.
        changed = (all if takes[0].whose == USER else any)(len(records) > 1 for records in known)
        if not changed or not any(previous < day < checkpoint for day in told_on):
            continue
        # Days close to a mention, so that nearness to the day asked about favours no value.
        days = sorted({day + timedelta(rng.between(*side)) for day in told_on for side in ((-30, -3), (1, 8))})
        fair = {day: _answers(known, [day - _MARGIN, day, day + _MARGIN]) for day in days if day < checkpoint - _MARGIN}
        moved_on = [day for day, then in fair.items() if then and all(a != b for a, b in zip(then, now, strict=True))]
        # Now and then the answer is still today's value, or "never today's" would be a shortcut.
        options = moved_on if moved_on and rng.chance(85) else [day for day, then in fair.items() if then]
        if options:
            yield Question(checkpoint, max(rng.pick(options), rng.pick(options)))


def _answers(takes: Sequence[Sequence[Record]], days: Sequence[date]) -> list[str] | None:
    """Each take's sure answer over all of `days`, if they all have one and no two agree."""
    answers = []
    for records in takes:
        sure = [record.last.value for record in records if all(map(record.surely_holds, days))]
        if len(sure) != 1 or sure[0] in answers:
            return None
        answers.append(sure[0])
    return answers
