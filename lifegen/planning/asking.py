"""Choose the days that direct questions ask about, before the truth is drawn."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise

from attrs import frozen

from lifegen.schema.rows import USER, Event
from lifegen.schema.timeline import Record, replay
from lifegen.world.attributes import RUMOUR_SUFFIX
from lifegen.world.stream import Stream

# A last day at one job is seldom the eve of the first at the next, so questions keep clear of every change.
_MARGIN = timedelta(4)
_SHARE_OF_LAST_ALONE = 10
_SHARE_AT_THE_END = 45  # per cent, of the answers that last that long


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


Asker = Callable[[str, Sequence[str], Sequence[Rehearsal], Sequence[date], Sequence[date], Stream], Iterator[Question]]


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


def questions_along_the_way(
    attribute: str,
    candidates: Sequence[str],
    takes: Sequence[Rehearsal],
    told_on: Sequence[date],
    checkpoints: Sequence[date],
    rng: Stream,
) -> Iterator[Question]:
    """As fair as `fair_questions`, but each value is asked once while it holds, and once as a thing of the past."""
    today = checkpoints[-1]
    names = (attribute, attribute + RUMOUR_SUFFIX)
    logs = [[(day, e) for day, e in take.log if e.subject == take.whose and e.attribute in names] for take in takes]

    def known_on(day: date) -> list[list[Record]]:
        told = [replay(event for told_day, event in log if told_day <= day) for log in logs]
        if any(r.last.attribute != attribute and r.closed is None for records in told for r in records):
            return [[]]
        return [[r for r in each if r.last.attribute == attribute and r.last.value in candidates] for each in told]

    # Before the last take's first word, some take has no answer.
    begun = max(log[0][0] if log else today for log in logs)
    soon = {day + timedelta(rng.between(2, 25)) for day in told_on if day >= begun}
    spells: dict[tuple[str, ...], list[date]] = {}
    for day in sorted(day for day in {*checkpoints, *soon} if begun <= day <= today):
        if answers := _answers(known_on(day), [day]):
            spells.setdefault(tuple(answers), []).append(day)
    if not spells:
        return

    def day_in(spell: Sequence[date]) -> date:
        return today if today in spell and rng.chance(_SHARE_AT_THE_END) else rng.pick(spell[:-1] or spell)

    # Of other people, only some change in any one take. The rest would be asked the same thing twice.
    asked = list(spells.values())
    for spell in asked if takes[0].whose == USER else [max(rng.pick(asked), rng.pick(asked))]:
        yield Question(day_in(spell))

    asked_on = day_in(max(spells.values(), key=max))
    known = known_on(asked_on)
    # Days close to a mention, so that nearness to the day asked about favours no value.
    near = {day + timedelta(rng.between(*side)) for day in told_on for side in ((-30, -12), (-11, -3), (5, 14))}
    by_turn: dict[int, list[date]] = {}
    for day in sorted(day for day in near if day < asked_on - _MARGIN):
        if _answers(known, [day - _MARGIN, day, day + _MARGIN]):
            turn = max(number for records in known for number, r in enumerate(records) if r.surely_holds(day))
            by_turn.setdefault(turn, []).append(day)
    changed = any(len(records) > 1 for records in known)
    # Where takes share their first value it cannot be asked, so the last alone would be the commonest.
    if changed and (len(by_turn) > 1 or 0 in by_turn or rng.chance(_SHARE_OF_LAST_ALONE)):
        yield from (Question(asked_on, rng.pick(days)) for days in by_turn.values())


def _answers(takes: Sequence[Sequence[Record]], days: Sequence[date]) -> list[str] | None:
    """Each take's sure answer over all of `days`, if they all have one and no two agree."""
    answers = []
    for records in takes:
        sure = [record.last.value for record in records if all(map(record.surely_holds, days))]
        if len(sure) != 1 or sure[0] in answers:
            return None
        answers.append(sure[0])
    return answers
