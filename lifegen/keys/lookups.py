"""The second edition's probes on one fact. They are chosen so that neither topic nor day tells what the answer is."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from operator import itemgetter

import orjson

from lifegen.keys.drafts import Draft, Group
from lifegen.keys.grounds import NO_GROUNDS, grounds_in
from lifegen.keys.log import Log
from lifegen.keys.probes import ProbeWriter
from lifegen.keys.solving import node, written
from lifegen.keys.standing import Standing
from lifegen.keys.tags import with_manner
from lifegen.planning import scenarios
from lifegen.planning.asking import Question
from lifegen.planning.ledger import DAY, Entry
from lifegen.planning.plan import Subject
from lifegen.planning.roles import Role
from lifegen.render.items import Brief
from lifegen.schema.rows import DIRECT_KINDS, USER, Person, ProbeKind
from lifegen.world.attributes import RUMOUR_SUFFIX
from lifegen.world.stream import Stream

# Any reader sees that these go with the job. The rent may be the same at a new place, and so may the name of a team.
_PLAINLY_LAPSING = ("manager", "work_email")
_USUAL_VALUES = 4  # named by the time that a direct question is asked
_FEWEST_TRAPS = 2
_SHARE_ON_LAST_DAY = 45


class Lookups(ProbeWriter):
    def __init__(self, log: Log, brief: Brief, days: Sequence[date], rng: Stream) -> None:
        super().__init__(log, brief, rng)
        self._days = days
        decoys = brief.shape.decoys
        self._usual_values = _USUAL_VALUES if decoys is None else decoys + 1

    def present(self) -> Iterator[Group]:
        return self._asked(past=False)

    def past(self) -> Iterator[Group]:
        return self._asked(past=True)

    def _asked(self, *, past: bool) -> Iterator[Group]:
        asked = self._rng.fork("order", past).shuffled(
            [
                (each, question)
                for each in self._plan.subjects
                for question in each.questions
                if bool(question.past) == past
            ]
        )
        asked.sort(key=lambda pair: not self._is_wanted(pair[0]))
        own, others = ([pair for pair in asked if (pair[0].who is None) == mine] for mine in (True, False))
        # Two about the user for each about someone else, while both last.
        turns = [*enumerate(own), *((2 * number + 0.5, pair) for number, pair in enumerate(others))]
        for _, (subject, question) in sorted(turns, key=itemgetter(0)):
            if self._log.in_flux(_whose(subject.who), subject.attribute.name, question.checkpoint):
                # The items are behind the truth that day, so it waits until the last.
                yield from self._if_sure(subject, Question(self._plan.today, question.past))
            else:
                yield from self._if_sure(subject, question)

    def _if_sure(self, subject: Subject, question: Question) -> Iterator[Group]:
        about, asked_on = question.past or question.checkpoint, question.checkpoint
        known = self._standing(subject, about, asked_on, _whose(subject.who))
        if known.kind in DIRECT_KINDS:
            kind = "historical" if question.past else known.kind
            yield [self._draft(kind, subject, known, about, asked_on, who=subject.who)]

    def round_corrections(self) -> Iterator[Group]:
        """Questions on the gap that a correction leaves: between a wrong day and the right one, or before it comes."""
        for subject in (each for each in self._own if each.candidates):
            for entry in self._own_entries[subject.attribute]:
                if (wrong := entry.corrects) is None:
                    continue
                slipped, put_right = wrong.telling.place.day, entry.telling.place.day
                if wrong.told.role is Role.MISTYPED:
                    question = Question(slipped + (put_right - slipped) // 2)
                elif entry.valid_from < wrong.valid_from or subject.attribute.starts != "monday":
                    # Not before a new job, since the last may have ended some days sooner.
                    question = Question(
                        self._day_from(put_right, subject), min(entry.valid_from, wrong.valid_from) + DAY
                    )
                else:
                    continue
                # Before a correction, the slip may be the only value named so far, and then any guess is right.
                fewest = min(_FEWEST_TRAPS, self._usual_values - 1)
                yield from (group for group in self._if_sure(subject, question) if len(group[0].traps) >= fewest)

    def requests(self) -> Iterator[Group]:
        """A stale premise and a sound one on each topic, both on the last day or both before it."""
        both = [each for each in self._own if {"presupposed", "sound_premise"} <= set(each.requests)]
        outdated = [
            (subject, entry)
            for subject in both
            for entry in self._own_entries[subject.attribute]
            if _is_outdated(entry)
        ]
        for subject, entry in self._rng.fork("requests").shuffled(outdated):
            news = entry.retracted or entry.ended_in
            assert news is not None
            day = self._day_from(max(news.place.day, entry.valid_until or date.min) + DAY, subject)
            known, old = self._standing(subject, day, day), entry.told.value
            if self._log.in_flux(USER, subject.attribute.name, day) or old == known.answer:
                continue
            if known.kind in DIRECT_KINDS:
                sound = self._draft("sound_premise", subject, known, day, day, premise=known.answer)
                yield [self._draft("presupposed", subject, known, day, day, premise=old), sound]
            elif known.kind == "unknown" and (entry.ending == "told" or subject.attribute.name in _PLAINLY_LAPSING):
                yield from self._round_a_lapse(subject, entry, max(news.place.day, entry.valid_until or date.min))

    def _round_a_lapse(self, subject: Subject, entry: Entry, over_by: date) -> Iterator[Group]:
        """With no new value, the sound premise is the old one while it held."""
        before, after = entry.telling.place.day + DAY, min(over_by + timedelta(10), self._plan.today - DAY)
        held, lapsed = self._standing(subject, before, before), self._standing(subject, after, after)
        in_flux = any(self._log.in_flux(USER, subject.attribute.name, day) for day in (before, after))
        if held.kind in DIRECT_KINDS and held.answer == entry.told.value and lapsed.kind == "unknown" and not in_flux:
            yield [
                self._draft("presupposed", subject, lapsed, after, after, premise=held.answer),
                self._draft("sound_premise", subject, held, before, before, premise=held.answer),
            ]

    def doubts(self) -> Iterator[Group]:
        for subject in self._own:
            for rumour in self._log.records(USER, subject.attribute.name + RUMOUR_SUFFIX, self._plan.today):
                if rumour.closed is None:
                    day = self._day_from((rumour.last.due or self._plan.today) + DAY, subject)
                    if (known := self._standing(subject, day, day)).kind == "abstain":
                        yield [self._draft("abstain", subject, known, day, day)]

    def blanks(self) -> Iterator[Group]:
        """Questions with no answer, where as many values are named as for one that has."""
        subjects = self._rng.fork("blanks").shuffled([*self._own, *self._forgotten(), *self._left_out()])
        for subject in sorted(subjects, key=lambda each: not self._is_wanted(each)):
            name = subject.attribute.name
            # After a contract or a relationship ends, the reader knows that there is no value. That is not `unknown`.
            if subject.who is None and any(entry.ending == "told" for entry in self._own_entries[subject.attribute]):
                continue
            tellings = self._log.tellings(name, date.max)
            named = {told.value for each in tellings for told in each.claims.values() if told.attribute.name == name}
            if len(named) < self._usual_values and not self._is_wanted(subject):
                continue
            last_word = [each.place.day for each in tellings[-1:]]
            last_word += self._log.event_days.get((_whose(subject.who), name), ())
            day = self._day_from(max(last_word, default=self._plan.today), subject)
            if (known := self._standing(subject, day, day, _whose(subject.who))).kind == "unknown":
                yield [self._draft("unknown", subject, known, day, day, who=subject.who)]

    def _is_wanted(self, subject: Subject) -> bool:
        """Whether the user brought the fact to be tested. Then it is asked, whatever else is."""
        return subject.attribute.name in self._plan.catalogue.own or subject.plotline == scenarios.PLOTLINE

    def _forgotten(self) -> Iterator[Subject]:
        for entry in self._plan.entries:
            if entry.told.who is not None and entry.forgotten_in is not None:
                yield Subject(entry.telling.plotline, entry.told.attribute, who=entry.told.who)

    def _left_out(self) -> Iterator[Subject]:
        """For each round of news, a relative of whom it says nothing."""
        plan = self._plan
        near = (*plan.conventions.nearby, *plan.conventions.colleagues)
        for name, subject in {each.attribute.name: each for each in plan.subjects if each.who is not None}.items():
            far = [
                who for who in plan.cast if who.relation not in near and (who.name, name) not in self._log.event_days
            ]
            for who in self._rng.fork("left out", name).shuffled(far)[:1]:
                yield Subject(subject.plotline, subject.attribute, who=who)

    def _day_from(self, first: date, subject: Subject) -> date:
        """A day to ask on. One with a direct question comes first, so that knowing and acting can be compared."""
        for question in subject.questions:
            if question.past is None and question.checkpoint >= first:
                return question.checkpoint
        rng, later = self._rng.fork("day", subject.attribute.name, first), self._days[bisect_left(self._days, first) :]
        return self._plan.today if not later or rng.chance(_SHARE_ON_LAST_DAY) else rng.pick(later)

    def _draft(
        self,
        kind: ProbeKind,
        subject: Subject,
        known: Standing,
        about: date,
        asked_on: date,
        premise: str | None = None,
        who: Person | None = None,
    ) -> Draft:
        draft = super()._draft(kind, subject, known, about, asked_on, premise, who)
        log, grounds = self._log, NO_GROUNDS
        for record in [each for each in known.records if each.surely_holds(about)] or known.records[-1:]:
            grounds += log.course(record)
        if kind == "abstain":
            rumour = log.records(USER, draft.attribute + RUMOUR_SUFFIX, asked_on)[-1]
            grounds += grounds_in([log.entries[rumour.last.fact_id].telling], draft.attribute)
        draft.evidence = sorted(grounds.items.union(draft.evidence), key=log.position.__getitem__)
        parameters = {"subject": draft.subject, "attribute": draft.attribute, "on": about.isoformat()}
        if subject.attribute.many and subject.candidates:
            parameters["among"] = written(frozenset(subject.candidates))
        query = node("value", parameters, [], draft.answer, draft.evidence)
        if premise is not None:
            query = node("premise", {"value": premise}, [query], draft.answer, [])
        draft.tags = with_manner(draft.tags, grounds.tellings)
        draft.twin_probe_id = None
        draft.hops = max(1, len(grounds.hops))
        draft.query = orjson.dumps(query).decode()
        return draft


def _whose(who: Person | None) -> str:
    return USER if who is None else who.name


def _is_outdated(entry: Entry) -> bool:
    # A corrected day retracts an entry, and leaves its value true.
    redated = entry.retracted is not None and entry.retracted.claims["value"].day is not None
    return not redated and (entry.retracted is not None or entry.ended_in is not None)
