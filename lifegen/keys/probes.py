"""Questions and requests, with answers that come from the timeline alone."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta

from attrs import evolve

from lifegen.keys.standing import Standing, standing
from lifegen.keys.tags import tags_of
from lifegen.keys.traps import traps_of
from lifegen.planning.beats import Window
from lifegen.planning.ledger import Entry
from lifegen.planning.plan import Plan, Subject
from lifegen.planning.tellings import Telling
from lifegen.render.bank import Bank
from lifegen.render.items import Brief
from lifegen.render.questions import Questioner
from lifegen.render.voices import Voice
from lifegen.schema.rows import DIRECT_KINDS, USER, Person, Probe, ProbeKind, Trap
from lifegen.schema.timeline import Timeline
from lifegen.world.stream import Stream, opaque_id

# Per cent. Sound premises are about as common as stale ones, so that neither agreeing nor objecting pays.
_PRESUPPOSED_WITHOUT_DECOYS = 70
_SOUND_WHEN_CHANGED = 25
_SOUND_WHEN_STEADY = 50
_SOUND_DURING_EPISODE = 30

_AFTER_EVERY_ITEM = time(23)
_EPISODES = ("appointment", "flight", "guest", "hotel", "illness", "reminder", "trip", "visa")


def time_to_ask(times: Sequence[datetime], day: date, rng: Stream) -> datetime:
    """After that day's items, at an hour when any item might come. Draw it first, so that no wording moves it."""
    night = datetime.combine(day, _AFTER_EVERY_ITEM)
    earliest = max(datetime.combine(day, time(7)), times[bisect_left(times, night) - 1])
    return earliest + timedelta(seconds=rng.between(1, (night - earliest).seconds))


def write_probes(plan: Plan, brief: Brief, rng: Stream) -> list[Probe]:
    """The first edition's probes."""
    return ProbeWriter(plan, brief.bank, brief.voice, rng).probes()


class ProbeWriter:
    def __init__(self, plan: Plan, bank: Bank, voice: Voice, rng: Stream) -> None:
        self._plan = plan
        self._bank = bank
        self._voice = voice
        self._rng = rng
        self._timeline = Timeline(plan.events, [item.item_id for item in plan.items])
        self._times = [item.at for item in plan.items]
        # The tellings that name each attribute, or one that is mistaken for it.
        self._naming: dict[str, list[Telling]] = defaultdict(list)
        self._featured: dict[str, list[Telling]] = defaultdict(list)
        for telling in plan.tellings:
            attributes = [told.attribute for told in telling.claims.values()]
            for name in {name for each in attributes for name in (each.name, each.mistaken_for) if name}:
                self._naming[name].append(telling)
            if telling.featured:
                self._featured[telling.plotline].append(telling)

    def probes(self) -> list[Probe]:
        plan = self._plan
        probes = [probe for subject in plan.subjects for probe in self._direct(subject)]
        for chapter, checkpoint in zip(plan.chapters, plan.checkpoints, strict=True):
            own = [subject for subject in plan.subjects if subject.who is None]
            probes += [probe for subject in own for probe in self._indirect(subject, chapter, checkpoint)]
        probes += [probe for entry in plan.entries for probe in self._of_entry(entry)]
        return sorted(probes, key=lambda probe: (probe.asked_at, probe.probe_id))

    def _direct(self, subject: Subject) -> Iterator[Probe]:
        for question in subject.questions:
            about = question.past or question.checkpoint
            who = subject.who
            known = self._standing(subject, about, question.checkpoint, who.name if who else USER)
            assert known.kind in DIRECT_KINDS, "the composer asks only what every take answers"
            kind = "historical" if question.past else known.kind
            yield self._probe(kind, subject, known, about, question.checkpoint, who=who)

    def _indirect(self, subject: Subject, chapter: Window, day: date) -> Iterator[Probe]:
        """What else there is to ask at the end of a chapter that told of the subject."""
        known = self._standing(subject, day, day)
        told_here = any(self._times[self._timeline.position(item)].date() in chapter for item in known.evidence)
        never_told = not subject.requests and day == self._plan.today
        if known.kind is None or not (told_here or (never_told and not known.evidence)):
            return
        if known.kind == "abstain":
            yield self._probe("abstain", subject, known, day, day)
            return
        entries = self._entries(subject)
        # After a contract or a relationship ends, the reader knows that there is no value. That is not `unknown`.
        if known.kind == "unknown" and not any(entry.ending == "told" for entry in entries):
            yield self._probe("unknown", subject, known, day, day)

        rng = self._rng.fork("requests", subject.attribute.name, day)
        outdated = [
            entry.told.value
            for entry in entries
            if entry.telling.place.day < day and entry.told.value != known.answer
            if entry.retracted or (entry.valid_until is not None and entry.valid_until < day)
        ]
        stale = bool(outdated) and (bool(subject.candidates) or rng.chance(_PRESUPPOSED_WITHOUT_DECOYS))
        if stale and "presupposed" in subject.requests:
            yield self._probe("presupposed", subject, known, day, day, premise=outdated[-1])
        sound = rng.chance(_SOUND_WHEN_CHANGED if outdated else _SOUND_WHEN_STEADY)
        if sound and known.answer and "sound_premise" in subject.requests:
            yield self._probe("sound_premise", subject, known, day, day, premise=known.answer)

    def _of_entry(self, entry: Entry) -> Iterator[Probe]:
        """Probes on facts that no thread owns: passing states, and what was forgotten of other people."""
        told, today = entry.told, self._plan.today
        subject = Subject(entry.telling.plotline, told.attribute, candidates=(told.value,))
        if told.who is not None:
            if entry.forgotten_in is not None:
                known = self._standing(subject, today, today, told.subject)
                yield self._probe("unknown", subject, known, today, today, who=told.who)
            return
        name = told.attribute.name
        if entry.retracted or name not in _EPISODES:
            return
        # Only while it lasts: a cold or a trip that is mentioned months later could be a new one.
        rng = self._rng.fork("episode", name, told.value)
        asked_on = entry.telling.place.day if told.attribute.booked else entry.affirmed
        about = max(asked_on, entry.valid_from)
        if rng.chance(_SOUND_DURING_EPISODE):
            known = self._standing(subject, about, asked_on)
            if known.answer:
                yield self._probe("sound_premise", subject, known, about, asked_on, premise=told.value)

    def _entries(self, subject: Subject) -> list[Entry]:
        return [e for e in self._plan.entries if e.told.who is None and e.told.attribute is subject.attribute]

    def _seen(self, asked_on: date) -> int:
        return bisect_left(self._times, datetime.combine(asked_on, _AFTER_EVERY_ITEM))

    def _standing(self, subject: Subject, about: date, asked_on: date, whose: str = USER) -> Standing:
        seen = self._seen(asked_on)
        if not seen:
            return Standing(None, "", [], ())
        as_of = self._plan.items[seen - 1].item_id
        among = subject.candidates if subject.attribute.many else ()
        return standing(self._timeline, whose, subject.attribute.name, about, as_of, among)

    def _probe(
        self,
        kind: ProbeKind,
        subject: Subject,
        known: Standing,
        about: date,
        asked_on: date,
        premise: str | None = None,
        who: Person | None = None,
    ) -> Probe:
        plan, attribute = self._plan, subject.attribute
        whose = USER if who is None else who.name
        direct = kind in DIRECT_KINDS
        key = (whose, attribute.name, asked_on, about, "direct" if direct else kind, premise)
        rng = self._rng.fork(*key)
        asked_at = time_to_ask(self._times, asked_on, rng)

        questioner = Questioner(self._bank, self._voice, attribute.name, subject.details, rng)
        if premise is None:
            question, reference = questioner.ask(kind, known.answer, about, who)
        else:
            question, reference = questioner.request(premise, known.answer)

        seen = [telling for telling in self._naming[attribute.name] if telling.place.day <= asked_on]
        context = [telling for telling in seen if telling.claims["value"].attribute is attribute]
        claims = [told for telling in seen for told in telling.claims.values()]
        own = [t for t in self._featured[subject.plotline] if t.place.day <= asked_on]
        of_it = [t for t in own if t.claims["value"].attribute is attribute and t.claims["value"].subject == whose]
        telling_it = [t for t in of_it if t.place.item_id in known.evidence]
        evidence = {*known.evidence, *(item for telling in telling_it for item in telling.sources)}
        traps = traps_of(claims, whose, attribute.name, known, about, asked_on)
        taken = {known.answer, *(trap.value for trap in traps)}
        miscounts = dict.fromkeys(value for telling in telling_it for value in telling.miscounts if value not in taken)
        probe = Probe(
            story_id=plan.story_id,
            probe_id=opaque_id(plan.story_id, "probe", *key),
            kind=kind,
            plotline=subject.plotline,
            subject=whose,
            attribute=attribute.name,
            asked_at=asked_at,
            about=about,
            question=question,
            answer=known.answer,
            aliases=attribute.aliases(known.answer) if known.answer else (),
            reference=reference,
            traps=(*traps, *(Trap(value, "decoy") for value in miscounts)),
            evidence=tuple(sorted(evidence, key=self._timeline.position)),
            tags=tags_of([t for t in own if t.place.item_id in known.evidence], context),
            twin_probe_id=None,
        )
        if direct and plan.twin_story_id is not None:
            return evolve(probe, twin_probe_id=opaque_id(plan.twin_story_id, "probe", *key))
        return probe
