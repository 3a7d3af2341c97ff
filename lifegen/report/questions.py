"""Probes, checks, reads and cases in one shape, with the items that bear on each."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date

from attrs import frozen

from lifegen.report.passages import Passage
from lifegen.schema.cases import Case
from lifegen.schema.passport import PassportEntry
from lifegen.schema.reads import Read
from lifegen.schema.rows import Check, Probe, Trap
from lifegen.schema.story import Story

_DENIALS = ("never", "not_holds", "gone")


@frozen
class PlacedTrap:
    """A wrong value, and the numbers of the items that name it."""

    value: str
    kind: str
    numbers: tuple[int, ...]


@frozen(kw_only=True)
class Question:
    """Something that is scored. `evidence` holds item numbers, and `notes` the rest of its key."""

    id: str
    group: str
    text: str
    answer: str | None = None
    value: str = ""
    attributes: tuple[str, ...] = ()
    day: date | None = None
    evidence: tuple[int, ...] = ()
    traps: tuple[PlacedTrap, ...] = ()
    memory: tuple[PassportEntry, ...] = ()
    notes: Mapping[str, str]
    twin_id: str | None = None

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
            return [_case(case, passages) for case in story.cases]


def _probe(probe: Probe, passages: Mapping[str, Passage]) -> Question:
    seen = [passage for passage in passages.values() if passage.item.at < probe.asked_at]
    notes = {
        "also accepted": ", ".join(probe.aliases),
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
        answer=probe.answer or "(not known)",
        attributes=(probe.attribute,),
        day=probe.about,
        evidence=_numbers(probe.evidence, passages),
        traps=tuple(_placed(trap, probe.attribute, seen) for trap in probe.traps),
        notes={name: note for name, note in notes.items() if note},
        twin_id=probe.twin_probe_id,
    )


def _placed(trap: Trap, attribute: str, seen: Iterable[Passage]) -> PlacedTrap:
    named = [(passage.number, m.attribute) for passage in seen for m in passage.mentions if m.value == trap.value]
    # A scoped value, such as the city of a trip, is told under another attribute than the one that it is mistaken for.
    own = [] if trap.kind == "scoped" else [number for number, told in named if told == attribute]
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
    return Question(
        id=read.read_id,
        group=read.kind,
        text=read.question,
        answer=read.answer,
        attributes=(read.attribute,),
        day=read.today,
        memory=tuple(entry for entry in read.memory if entry.attribute == read.attribute),
        notes={"today": str(read.today)},
    )


def _case(case: Case, passages: Mapping[str, Passage]) -> Question:
    changes = [f"{name}: {case.before[name] or '(empty)'} → {case.after[name] or '(empty)'}" for name in case.targets]
    return Question(
        id=case.case_id,
        group=case.mode,
        text=f"Step {case.step}: bring the profile up to {case.today}.",
        answer="; ".join(changes) or "No field changes.",
        attributes=case.targets,
        day=case.today,
        evidence=_numbers(case.item_ids, passages),
        notes={},
    )


def _numbers(item_ids: Iterable[str], passages: Mapping[str, Passage]) -> tuple[int, ...]:
    return tuple(passages[item_id].number for item_id in item_ids)
