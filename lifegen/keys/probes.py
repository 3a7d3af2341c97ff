"""Questions and requests, with answers that come from the timeline alone."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial

from lifegen.keys.drafts import Draft, in_order_asked
from lifegen.keys.log import Log
from lifegen.keys.standing import Standing, standing
from lifegen.keys.tags import context_tags, tags_of
from lifegen.keys.traps import traps_of
from lifegen.planning.beats import Window
from lifegen.planning.ledger import Entry
from lifegen.planning.plan import Plan, Subject
from lifegen.render.items import Brief
from lifegen.render.questions import Questioner
from lifegen.schema.rows import DIRECT_KINDS, USER, Person, Probe, ProbeKind
from lifegen.world.attributes import Attribute
from lifegen.world.stream import Stream, opaque_id

# Per cent. Sound premises are about as common as stale ones, so that neither agreeing nor objecting pays.
_PRESUPPOSED_WITHOUT_DECOYS = 70
_SOUND_WHEN_CHANGED = 25
_SOUND_WHEN_STEADY = 50
_SOUND_DURING_EPISODE = 30

_EPISODES = ("appointment", "flight", "guest", "hotel", "illness", "reminder", "trip", "visa")


def write_probes(plan: Plan, brief: Brief, rng: Stream) -> list[Probe]:
    """The first edition's probes."""
    log = Log(plan)
    return in_order_asked(ProbeWriter(log, brief, rng).drafts(), log)


class ProbeWriter:
    def __init__(self, log: Log, brief: Brief, rng: Stream) -> None:
        self._log, self._plan, self._brief, self._rng = log, log.plan, brief, rng
        self._own = [subject for subject in log.plan.subjects if subject.who is None]
        self._own_entries: dict[Attribute, list[Entry]] = defaultdict(list)
        for entry in log.plan.entries:
            if entry.told.who is None:
                self._own_entries[entry.told.attribute].append(entry)

    def drafts(self) -> Iterator[Draft]:
        plan = self._plan
        for subject in plan.subjects:
            yield from self._direct(subject)
        for chapter, checkpoint in zip(plan.chapters, plan.checkpoints, strict=True):
            for subject in self._own:
                yield from self._indirect(subject, chapter, checkpoint)
        for entry in plan.entries:
            if entry.forgotten_in is not None or entry.told.attribute.name in _EPISODES:
                yield from self._of_entry(entry)

    def _direct(self, subject: Subject) -> Iterator[Draft]:
        for question in subject.questions:
            about = question.past or question.checkpoint
            who = subject.who
            known = self._standing(subject, about, question.checkpoint, who.name if who else USER)
            assert known.kind in DIRECT_KINDS, "the composer asks only what every take answers"
            kind = "historical" if question.past else known.kind
            yield self._draft(kind, subject, known, about, question.checkpoint, who=who)

    def _indirect(self, subject: Subject, chapter: Window, day: date) -> Iterator[Draft]:
        """What else there is to ask at the end of a chapter that told of the subject."""
        known = self._standing(subject, day, day)
        told_here = any(map(chapter.__contains__, map(self._log.day_of.__getitem__, known.evidence)))
        never_told = not subject.requests and day == self._plan.today
        if known.kind is None or not (told_here or (never_told and not known.evidence)):
            return
        if known.kind == "abstain":
            yield self._draft("abstain", subject, known, day, day)
            return
        entries = self._own_entries[subject.attribute]
        # After a contract or a relationship ends, the reader knows that there is no value. That is not `unknown`.
        if known.kind == "unknown" and not any(entry.ending == "told" for entry in entries):
            yield self._draft("unknown", subject, known, day, day)

        rng = self._rng.fork("requests", subject.attribute.name, day)
        outdated = [
            entry.told.value
            for entry in entries
            if entry.telling.place.day < day and entry.told.value != known.answer
            if entry.retracted or (entry.valid_until is not None and entry.valid_until < day)
        ]
        stale = bool(outdated) and (bool(subject.candidates) or rng.chance(_PRESUPPOSED_WITHOUT_DECOYS))
        if stale and "presupposed" in subject.requests:
            yield self._draft("presupposed", subject, known, day, day, premise=outdated[-1])
        share = _SOUND_WHEN_CHANGED if outdated else _SOUND_WHEN_STEADY
        if known.answer and "sound_premise" in subject.requests and rng.chance(share):
            yield self._draft("sound_premise", subject, known, day, day, premise=known.answer)

    def _of_entry(self, entry: Entry) -> Iterator[Draft]:
        """Probes on facts that no thread owns: passing states, and what was forgotten of other people."""
        told, today = entry.told, self._plan.today
        subject = Subject(entry.telling.plotline, told.attribute, candidates=(told.value,))
        if told.who is not None:
            if entry.forgotten_in is not None:
                known = self._standing(subject, today, today, told.subject)
                yield self._draft("unknown", subject, known, today, today, who=told.who)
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
                yield self._draft("sound_premise", subject, known, about, asked_on, premise=told.value)

    def _standing(self, subject: Subject, about: date, asked_on: date, whose: str = USER) -> Standing:
        if not self._log.times or asked_on < self._log.times[0].date():
            return Standing(None, "", [], set())
        among = subject.candidates if subject.attribute.many else ()
        return standing(self._log, whose, subject.attribute.name, about, asked_on, among)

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
        log, plan, attribute = self._log, self._plan, subject.attribute
        whose = USER if who is None else who.name
        direct = kind in DIRECT_KINDS
        key = (whose, attribute.name, asked_on.isoformat(), about.isoformat(), "direct" if direct else kind, premise)
        questioner = Questioner(self._brief.bank, self._brief.voice, attribute.name, subject.details)
        if premise is None:
            words = partial(questioner.ask, kind, known.answer, about, who)
        else:
            words = partial(questioner.request, premise, known.answer)

        traps = traps_of(log.lures(whose, attribute.name, asked_on), known.records, known.answer, about, asked_on)
        evidence, own = set(known.evidence), []
        for position in sorted(map(log.position.__getitem__, known.evidence)):
            for telling in plan.items[position].parts:
                if telling is not None and telling.featured and telling.plotline == subject.plotline:
                    own.append(telling)
        for telling in own:
            told = telling.claims["value"]
            if (telling.sources or telling.miscounts) and told.attribute is attribute and told.subject == whose:
                evidence.update(telling.sources)
                traps |= {value: "decoy" for value in telling.miscounts if value not in (known.answer, *traps)}
        context = [t for t in log.tellings(attribute.name, asked_on) if t.claims["value"].attribute is attribute]
        return Draft(
            probe_id=opaque_id(plan.story_id, "probe", *key),
            kind=kind,
            plotline=subject.plotline,
            subject=whose,
            attribute=attribute.name,
            asked_on=asked_on,
            about=about,
            answer=known.answer,
            aliases=attribute.aliases(known.answer) if known.answer else (),
            traps=traps,
            evidence=sorted(evidence, key=log.position.__getitem__),
            tags=tags_of(own, context_tags(context)),
            rng=self._rng.fork(*key),
            words=words,
            twin_probe_id=opaque_id(plan.twin_story_id, "probe", *key) if direct and plan.twin_story_id else None,
        )
