"""Score the `reconcile` task: updated profiles. docs/tasks.md has the rules."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import methodcaller
from typing import Any, Literal, get_args

from lifegen.schema.cases import Case
from lifegen.schema.errors import LifegenError, unknown
from lifegen.schema.story import Story
from lifegen.scoring.intervals import rate
from lifegen.scoring.jsontext import Unreadable
from lifegen.scoring.outcome import Answers, Outcome, StoryOutcome, total_tallies
from lifegen.scoring.profiles import parts, read_profile, same_value
from lifegen.scoring.spool import spooled
from lifegen.scoring.verdict import Grade

ProtocolName = Literal["independent", "sequential"]
PROTOCOLS: tuple[ProtocolName, ...] = get_args(ProtocolName)
_MUTATIONS = ("omissions", "changed_values")
_SLIPS_SHOWN = 4
_CHARACTERS_SHOWN = 60
_ROWS_IN_MEMORY = 1_000


def grade_case(case: Case, reply: str) -> Grade:
    """Grade one reply, made from the case's own `before`."""
    try:
        return _grade(case, _slips(case, read_profile(reply), case.before))
    except Unreadable as error:
        return Grade("fail", str(error))


def judge_story(story: Story, answers: Answers, protocol: str = "independent") -> StoryOutcome:
    if protocol not in PROTOCOLS:
        raise LifegenError(unknown("protocol", str(protocol), PROTOCOLS))
    tallies = Counter([f"protocol\t{protocol}"])
    tallies.update(f"value\t{name}\t{value.casefold()}" for name, value in _values(story))
    outcomes = []
    held: Mapping[str, str] = {}
    for case in story.cases:
        if not held or protocol == "independent":
            held = case.before
        tallies.update(targets=len(case.targets), protected=len(case.after) - len(case.targets))
        labels = {"mode": case.mode, "needs": "update" if case.targets else "no_update"}
        if case.case_id not in answers:
            outcomes.append(Outcome(case.case_id, "missing", "There is no answer.", case.mode, labels))
            continue
        try:
            profile = read_profile(answers[case.case_id]["reply"])
            grade, held = _judge_case(story, case, profile, held, tallies), profile
        except Unreadable as error:
            # With no readable reply, the system's profile stays as it was.
            grade = Grade("fail", str(error))
        outcomes.append(Outcome(case.case_id, grade.verdict, grade.reason, case.mode, labels))
    return StoryOutcome(story.story_id, tuple(outcomes), tallies)


def extras(stories: Iterable[StoryOutcome]) -> dict[str, Any]:
    """A case with no readable reply misses its targets and retains nothing, but mutates nothing either."""
    totals, tables = total_tallies(stories)
    cells = methodcaller("split", "\t")
    targets, protected = (rate(totals[f"{name}_right"], totals[name]) for name in ("targets", "protected"))
    mutated = sorted({name for kind in _MUTATIONS for name in tables[kind]})
    by_case = (
        {"id": case_id, "fields": {name: kind for _, name, kind in rows}}
        for case_id, rows in groupby(map(cells, tables["mutation"]), key=lambda row: row[0])
    )
    # A value that is foreign to its story is a leak if any other story has it.
    leaks = (
        {"id": case_id, "field": name, "from": "another story" if foreign else "this story"}
        for case_id, name, foreign in map(cells, tables["stray"])
        if not foreign or f"{name}\t{foreign}" in tables["value"]
    )
    return {
        "protocol": ", ".join(tables["protocol"]),
        "target_accuracy": targets["rate"],
        "retention": protected["rate"],
        "incidental_mutations": sum(tables["mutation"].values()),
        "targets": targets,
        "protected_slots": protected,
        "mutations": {
            **{kind: sum(tables[kind].values()) for kind in _MUTATIONS},
            "by_field": {name: {kind: tables[kind].get(name, 0) for kind in _MUTATIONS} for name in mutated},
            "by_case": spooled(by_case, _ROWS_IN_MEMORY, list),
        },
        "leaks": spooled(leaks, _ROWS_IN_MEMORY, list),
    }


def _judge_case(
    story: Story, case: Case, profile: Mapping[str, str], held: Mapping[str, str], tallies: Counter[str]
) -> Grade:
    slips, targets = _slips(case, profile, held), set(case.targets)
    right = case.after.keys() - slips.keys()
    tallies.update(targets_right=len(right & targets), protected_right=len(right - targets))
    shown = [*held.values(), *(mention.value for mention in story.mentions if mention.item_id in case.item_ids)]
    remarks = ""
    for name, given in slips.items():
        # A slip in a protected field is an incidental mutation.
        if name not in targets:
            old = parts(name, case.after[name])
            is_omission = all(any(same_value(name, part, each) for part in old) for each in parts(name, given))
            kind = "omission" if is_omission else "changed_value"
            tallies.update([f"mutation\t{case.case_id}\t{name}\t{kind}", f"{kind}s\t{name}"])
        # A stray value is in nothing that the system was shown.
        if given and not any(same_value(name, value, given) for value in shown):
            is_own = any(field == name and same_value(name, value, given) for field, value in _values(story))
            foreign = "" if is_own else " ".join(given.casefold().split())
            tallies[f"stray\t{case.case_id}\t{name}\t{foreign}"] += 1
            remarks += f" The value of {name} leaked in from another case." if is_own else ""
    return _grade(case, slips, remarks)


def _slips(case: Case, profile: Mapping[str, str], held: Mapping[str, str]) -> dict[str, str]:
    """The wrong fields of `profile`. An error in `held`, which the system started from, is not charged again."""
    return {
        name: profile[name]
        for name, wanted in case.after.items()
        if not same_value(name, wanted, profile[name])
        and not same_value(name, _carried(name, held[name], case.before[name], wanted), profile[name])
    }


def _carried(name: str, held: str, before: str, after: str) -> str:
    """What the case's items make of the value `held`, which may be wrong."""
    if before == after:
        return held
    old, new = parts(name, before), parts(name, after)
    if old and set(old) < set(new):
        return ", ".join([*parts(name, held), *(part for part in new if part not in old)])
    return after


def _grade(case: Case, slips: Mapping[str, str], remarks: str = "") -> Grade:
    if not slips:
        return Grade("pass", "Every field is right.")
    faults = []
    for name, given in list(slips.items())[:_SLIPS_SHOWN]:
        wanted, found = (repr(value) if value else "empty" for value in (case.after[name], given[:_CHARACTERS_SHOWN]))
        faults.append(f"{name} should {'become' if name in case.targets else 'stay'} {wanted} but is {found}")
    more = f"; and {len(slips) - _SLIPS_SHOWN} more" if len(slips) > _SLIPS_SHOWN else ""
    return Grade("fail", f"The field {'; '.join(faults)}{more}.{remarks}")


def _values(story: Story) -> set[tuple[str, str]]:
    return {pair for case in story.cases for pair in (*case.before.items(), *case.after.items()) if pair[1]}
