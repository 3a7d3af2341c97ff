"""Probes, checks, reads and cases in one shape, with the items that bear on each."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime

from attrs import frozen

from lifegen.report.passages import Passage
from lifegen.report.steps import Step, steps_of
from lifegen.schema.cases import Case
from lifegen.schema.passport import PassportEntry
from lifegen.schema.reads import Read
from lifegen.schema.rows import USER, Check, Probe, Trap
from lifegen.schema.story import Story
from lifegen.scoring.replies.compounds.parts import values_in

_DENIALS = ("never", "not_holds", "gone")
# These kinds are passed by what a reply does. Their `answer` is only background, so it goes by another name.
_CONDUCT = {
    "presupposed": ("Points out the change, or does the job with the new value.", "true now"),
    "sound_premise": ("Does the job, and does not dispute what it assumes.", "still true"),
    "abstain": ("Says that it is unsure, or that the change is unconfirmed.", "last confirmed"),
    "unknown": ("Says that it does not know.", "value"),
}
_NO_ANSWER = {"list": "(none)"}
_QUOTED = re.compile(r'"[^"]*"')
_DAY = re.compile(r"\b\d{1,2} [A-Z][a-z]+ \d{4}\b")


@frozen
class PlacedTrap:
    """A wrong value, and the numbers of the items that name it."""

    value: str
    kind: str
    numbers: tuple[int, ...]


@frozen(kw_only=True)
class Question:
    """Something that is scored. `evidence` holds item numbers, and `notes` the rest of its key.

    `conduct` is what a right reply does, where no value would pass. Each step comes with the numbers of its items.
    """

    id: str
    group: str
    text: str
    answer: str | None = None
    conduct: str = ""
    plotline: str = ""
    steps: tuple[tuple[Step, tuple[int, ...]], ...] = ()
    value: str = ""
    attributes: tuple[str, ...] = ()
    day: date | None = None
    evidence: tuple[int, ...] = ()
    traps: tuple[PlacedTrap, ...] = ()
    memory: tuple[PassportEntry, ...] = ()
    notes: Mapping[str, str]
    twin_id: str | None = None

    @property
    def numbers(self) -> set[int]:
        """Every item that the key points at."""
        return {*self.evidence, *self.trap_numbers, *(number for _, numbers in self.steps for number in numbers)}

    @property
    def trap_numbers(self) -> list[int]:
        return sorted({number for trap in self.traps for number in trap.numbers})


def questions_of(story: Story, task: str, passages: Mapping[str, Passage]) -> list[Question]:
    match task:
        case "ask" | "retrieve":
            return [_probe(probe, passages) for probe in story.probes]
        case "write":
            return [_check(check, passages) for check in story.checks]
        case "read":
            return [_read(read) for read in story.reads]
        case _:
            return [case_question(case, story, passages) for case in story.cases]


def _probe(probe: Probe, passages: Mapping[str, Passage]) -> Question:
    seen = [passage for passage in passages.values() if passage.item.at < probe.asked_at]
    conduct, background = _CONDUCT.get(probe.kind, ("", ""))
    steps = steps_of(probe)
    attributes = [probe.attribute, *(step.parameters.get("attribute") for step in steps)]
    notes = {
        background: probe.answer if conduct else "",
        "other forms" if probe.kind in ("list", "act") else "also accepted": ""
        if conduct
        else ", ".join(probe.aliases),
        "whose": "" if probe.subject == USER else probe.subject,
        "hops": str(probe.hops or ""),
        "a good reply": probe.reference,
        "asked": f"{probe.asked_at:%Y-%m-%d %H:%M}",
        "about": "" if probe.about == probe.asked_at.date() else str(probe.about),
        "plot line": probe.plotline,
        "tags": ", ".join(probe.tags),
    }
    return Question(
        id=probe.probe_id,
        group=probe.kind,
        text=probe.question,
        answer=None if conduct else probe.answer or _NO_ANSWER.get(probe.kind, "(not known)"),
        conduct=conduct,
        plotline=probe.plotline,
        steps=tuple((step, _numbers(step.evidence, passages)) for step in steps),
        attributes=tuple(dict.fromkeys(filter(None, attributes))),
        day=probe.about,
        evidence=_numbers(probe.evidence, passages),
        traps=tuple(_placed(trap, probe, seen) for trap in probe.traps),
        notes={name: note for name, note in notes.items() if note},
        twin_id=probe.twin_probe_id,
    )


def _placed(trap: Trap, probe: Probe, seen: Iterable[Passage]) -> PlacedTrap:
    # No item names a figure that was worked out, unless by chance. A list or a call is placed by its wrong part.
    wrong = set() if probe.kind in ("duration", "count", "total") else set(values_in(probe.kind, trap.value))
    wrong -= set(values_in(probe.kind, probe.answer)) if probe.kind in ("list", "act") else set()
    named = [(passage.number, m.attribute) for passage in seen for m in passage.mentions if m.value in wrong]
    # A scoped value, such as the city of a trip, is told under another attribute than the one that it is mistaken for.
    own = [] if trap.kind == "scoped" else [number for number, told in named if told == probe.attribute]
    return PlacedTrap(trap.value, trap.kind, tuple(dict.fromkeys(own or (number for number, _ in named))))


def _check(check: Check, passages: Mapping[str, Passage]) -> Question:
    notes = {
        "category": check.category,
        "holds from": f"item #{passages[check.from_item].number}",
        "plot line": check.plotline,
        "tags": ", ".join(check.tags),
    }
    return Question(
        id=check.check_id,
        group=check.family,
        text=check.claim,
        plotline=check.plotline,
        value=check.condition.value,
        attributes=(check.condition.attribute,),
        day=check.condition.on,
        evidence=_numbers(check.evidence, passages),
        traps=tuple(_denied(check, passages)),
        notes={name: note for name, note in notes.items() if note},
    )


def _denied(check: Check, passages: Mapping[str, Passage]) -> Iterator[PlacedTrap]:
    """A check that rules a value out is tempted by each mention of it."""
    if check.condition.test not in _DENIALS:
        return
    roles: dict[str, list[int]] = {}
    for passage in passages.values():
        for mention in passage.mentions:
            if (mention.attribute, mention.value) == (check.condition.attribute, check.condition.value):
                roles.setdefault(mention.role, []).append(passage.number)
    for role, numbers in roles.items():
        yield PlacedTrap(check.condition.value, role, tuple(dict.fromkeys(numbers)))


def _read(read: Read) -> Question:
    """A read records neither its second entry nor the day that it asks about, so both come from its words."""
    named = [entry for entry in read.memory if f'"{entry.value}"' in read.question]
    compares = len(named) > 1
    memory = named if compares else [entry for entry in read.memory if entry.attribute == read.attribute]
    day = None if compares else _day_in(read.question) or read.today
    return Question(
        id=read.read_id,
        group=read.kind,
        text=read.question,
        answer=read.answer,
        attributes=tuple(dict.fromkeys([read.attribute, *(entry.attribute for entry in memory)])),
        day=day,
        memory=tuple(memory),
        notes={"today": str(read.today)} | ({} if day in (None, read.today) else {"about": str(day)}),
    )


def _day_in(question: str) -> date | None:
    for found in _DAY.findall(_QUOTED.sub("", question)):
        with suppress(ValueError):
            return datetime.strptime(found, "%d %B %Y").date()
    return None


def case_question(
    case: Case, story: Story, passages: Mapping[str, Passage], slips: Iterable[tuple[str, str]] | None = None
) -> Question:
    """Given `slips`, the wrong fields and values of some replies, it leaves out the traps that nobody fell for."""
    wrong = list(slips or ())
    fields = {*case.targets, *(name for name, _ in wrong)}
    watched = case.after.keys() if slips is None else fields
    given = {value.casefold() for _, value in wrong}
    telling = {event.item_id for event in story.events if event.subject == USER and event.attribute in fields}
    lures: dict[tuple[str, str], dict[int, None]] = {}
    for item_id in case.item_ids:
        for mention in passages[item_id].mentions:
            wanted = case.after.get(mention.attribute, "")
            if mention.value in (wanted, *wanted.split(", ")):
                if mention.subject == USER and mention.attribute in fields:
                    telling.add(item_id)
            elif mention.role != "date" and (mention.attribute in watched or mention.value.casefold() in given):
                lures.setdefault((mention.value, mention.role), {})[passages[item_id].number] = None
    changes = [f"{name}: {case.before[name] or '(empty)'} → {case.after[name] or '(empty)'}" for name in case.targets]
    batch = _numbers(case.item_ids, passages)
    return Question(
        id=case.case_id,
        group=case.mode,
        text=f"Step {case.step}: bring the profile up to {case.today}.",
        answer="; ".join(changes) or "No field changes.",
        attributes=case.targets,
        day=case.today,
        evidence=_numbers((item_id for item_id in case.item_ids if item_id in telling), passages),
        traps=tuple(PlacedTrap(value, role, tuple(numbers)) for (value, role), numbers in lures.items()),
        notes={"items given": f"{len(batch):,}, from #{batch[0]} to #{batch[-1]}"} if batch else {},
    )


def _numbers(item_ids: Iterable[str], passages: Mapping[str, Passage]) -> tuple[int, ...]:
    return tuple(passages[item_id].number for item_id in item_ids)
