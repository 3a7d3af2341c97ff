"""Choose the days that direct questions ask about, before the truth is drawn.

Days are ordinals here, since most of the work is arithmetic on them.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import pairwise
from operator import ne

from attrs import define, frozen

from lifegen.planning.shape import Range
from lifegen.world.stream import Stream

# A last day at one job is seldom the eve of the first at the next, so questions keep clear of every change.
_MARGIN = 4
_SHARE_OF_LAST_ALONE = 10
_SHARE_AT_THE_END = 45  # per cent, of the answers that last that long


@frozen
class Question:
    """A direct question asked on `checkpoint`, about `past` or else about that day."""

    checkpoint: date
    past: date | None = None


Span = tuple[str, int, int]
"""A value, and the first and last day on which every fair reading has it true."""


@define(eq=False)
class Course:
    """What a reader knows of one person's attribute, as one take unfolds."""

    told_on: list[int]
    known: list[list[Span]]  # At the outset, and after each of those days.

    def known_on(self, day: int) -> list[Span]:
        """The values that stand, in the order told. While a rumour is open there are none."""
        return self.known[bisect_right(self.told_on, day)]


Asker = Callable[[Sequence[Course], bool, Sequence[int], Sequence[int], Stream], Iterator[Question]]
"""Takes each take's course, whether it is the user's, the days of the mentions, and the checkpoints."""


def fair_questions(
    takes: Sequence[Course], own: bool, told_on: Sequence[int], checkpoints: Sequence[int], rng: Stream
) -> Iterator[Question]:
    """Questions that every take answers, each with another value. That makes twins, and caps every position rule."""
    for previous, checkpoint in pairwise([0, *checkpoints]):
        known = [take.known_on(checkpoint) for take in takes]
        now = _answers(known, checkpoint)
        if now is None:
            continue
        yield _question(checkpoint)

        # Of other people, only some change in any one take.
        changed = (all if own else any)(len(spans) > 1 for spans in known)
        if not changed or not any(previous < day < checkpoint for day in told_on):
            continue
        fair = _fair_days(known, _days_near(told_on, ((-30, -3), (1, 8)), rng), checkpoint)
        moved_on = [day for day, then in fair.items() if all(map(ne, then, now))]
        # Now and then the answer is still today's value, or "never today's" would be a shortcut.
        options = moved_on if moved_on and rng.chance(85) else list(fair)
        if options:
            yield _question(checkpoint, max(rng.pick(options), rng.pick(options)))


def questions_along_the_way(
    takes: Sequence[Course], own: bool, told_on: Sequence[int], checkpoints: Sequence[int], rng: Stream
) -> Iterator[Question]:
    """As fair as `fair_questions`, but each value is asked once while it holds, and once as a thing of the past."""
    today = checkpoints[-1]
    # Before the last take's first word, some take has no answer.
    begun = max([take.told_on[0] if take.told_on else today for take in takes])
    soon = [day + rng.between(2, 25) for day in told_on if day >= begun]
    spells: dict[tuple[str, ...], list[int]] = {}
    for day in sorted({*checkpoints, *soon}):
        if begun <= day <= today and (answers := _answers([take.known_on(day) for take in takes], day)):
            spells.setdefault(answers, []).append(day)
    if not spells:
        return

    def day_in(spell: Sequence[int]) -> int:
        return today if today in spell and rng.chance(_SHARE_AT_THE_END) else rng.pick(spell[:-1] or spell)

    # Of other people, only some change in any one take. The rest would be asked the same thing twice.
    asked = list(spells.values())
    for spell in asked if own else [max(rng.pick(asked), rng.pick(asked))]:
        yield _question(day_in(spell))

    asked_on = day_in(max(asked, key=max))
    known = [take.known_on(asked_on) for take in takes]
    near = _days_near(told_on, ((-30, -12), (-11, -3), (5, 14)), rng)  # Drawn in any case: other people share `rng`.
    if max(map(len, known)) == 1:
        return
    by_turn: dict[int, list[int]] = {}
    for day in _fair_days(known, near, asked_on):
        turns = [turn for spans in known for turn, (_, first, last) in enumerate(spans) if first <= day <= last]
        by_turn.setdefault(max(turns), []).append(day)
    # Where takes share their first value it cannot be asked, so the last alone would be the commonest.
    if len(by_turn) > 1 or 0 in by_turn or rng.chance(_SHARE_OF_LAST_ALONE):
        yield from (_question(asked_on, rng.pick(days)) for days in by_turn.values())


def _question(checkpoint: int, past: int | None = None) -> Question:
    return Question(date.fromordinal(checkpoint), date.fromordinal(past) if past else None)


def _days_near(told_on: Sequence[int], sides: Sequence[Range], rng: Stream) -> list[int]:
    """Days close to a mention, so that nearness to the day asked about favours no value."""
    return sorted({day + rng.between(least, most) for day in told_on for least, most in sides})


def _fair_days(known: Sequence[Sequence[Span]], days: Sequence[int], asked_on: int) -> dict[int, tuple[str, ...]]:
    """Those of `days` that can be asked about as past, with their answers."""
    return {day: answers for day in days if day < asked_on - _MARGIN and (answers := _answers(known, day, _MARGIN))}


def _answers(takes: Sequence[Sequence[Span]], day: int, margin: int = 0) -> tuple[str, ...] | None:
    """Each take's one sure answer on `day` and for `margin` days either side, if all have one and no two agree."""
    answers: tuple[str, ...] = ()
    since, until = day - margin, day + margin
    for spans in takes:
        sure = None
        for value, first, last in spans:
            if first <= since and until <= last:
                if sure is not None:
                    return None
                sure = value
        if sure is None or sure in answers:
            return None
        answers += (sure,)
    return answers
