"""Score the `reconcile` task: updated profiles. docs/tasks.md has the rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, get_args

from attrs import frozen

from lifegen.schema.cases import Case
from lifegen.schema.errors import LifegenError, unknown
from lifegen.schema.story import Story
from lifegen.scoring.diskdict import DiskDict
from lifegen.scoring.intervals import rate
from lifegen.scoring.jsontext import JsonTextError
from lifegen.scoring.outcome import Answers, Outcome, StoryOutcome
from lifegen.scoring.profiles import parts, read_profile, same_value
from lifegen.scoring.spool import spooled
from lifegen.scoring.verdict import Grade

ProtocolName = Literal["independent", "sequential"]
PROTOCOLS: tuple[ProtocolName, ...] = get_args(ProtocolName)
_SLIPS_SHOWN = 4
_CHARACTERS_SHOWN = 60
_ROWS_IN_MEMORY = 1_000


@frozen
class _Slip:
    """A wrong field. An `omission` or a `changed_value` is an incidental mutation, since its field was protected."""

    kind: Literal["missed_update", "omission", "changed_value"]
    field: str
    wanted: str
    given: str

    def __str__(self) -> str:
        given = repr(self.given[:_CHARACTERS_SHOWN]) if self.given else "empty"
        verb = "become" if self.kind == "missed_update" else "stay"
        return f"{self.field} should {verb} {repr(self.wanted) if self.wanted else 'empty'} but is {given}"


def grade_case(case: Case, reply: str) -> Grade:
    """Grade one reply, made from the case's own `before`."""
    try:
        return _grade(list(_slips(case, read_profile(reply), case.before)))
    except JsonTextError as error:
        return Grade("fail", str(error))


def judge_story(story: Story, answers: Answers, protocol: str = "independent") -> StoryOutcome:
    if protocol not in PROTOCOLS:
        raise LifegenError(unknown("protocol", str(protocol), PROTOCOLS))
    tallies: Counter[str] = Counter({f"protocol\t{protocol}": 1})
    outcomes = []
    held: Mapping[str, str] | None = None
    for case in story.cases:
        if held is None or protocol == "independent":
            held = case.before
        outcome, profile = _judge_case(story, case, answers.get(case.case_id), held, tallies)
        outcomes.append(outcome)
        # With no readable reply, the system's profile stays as it was.
        held = profile or held
    tallies.update(f"value\t{name}\t{value.casefold()}" for name, value in _values(story.cases))
    return StoryOutcome(story.story_id, tuple(outcomes), tallies)


def extras(stories: Sequence[StoryOutcome]) -> dict[str, Any]:
    """A case with no readable reply misses its targets and retains nothing, but mutates nothing either."""
    totals: Counter[str] = Counter()
    by_case: DiskDict[dict[str, str]] = DiskDict(_ROWS_IN_MEMORY)
    by_field: dict[str, dict[str, int]] = {}
    for story in stories:
        # The other tallies name a case or a value, so their number grows with the data.
        totals.update({key: n for key, n in story.tallies.items() if "\t" not in key or key.startswith("protocol\t")})
        mutated: dict[str, dict[str, str]] = {}
        for case_id, name, kind in _rows(story.tallies, "mutation"):
            mutated.setdefault(case_id, {})[name] = kind
            by_field.setdefault(name, {"omissions": 0, "changed_values": 0})[f"{kind}s"] += 1
        by_case.update(mutated)
    targets = rate(totals["targets_met"], totals["targets"])
    protected = rate(totals["protected_kept"], totals["protected"])
    omissions = sum(counts["omissions"] for counts in by_field.values())
    changed_values = sum(counts["changed_values"] for counts in by_field.values())
    cases = ({"id": case_id, "fields": fields} for case_id, fields in by_case.items())
    return {
        "protocol": ", ".join(name for (name,) in _rows(totals, "protocol")),
        "target_accuracy": targets["rate"],
        "retention": protected["rate"],
        "incidental_mutations": omissions + changed_values,
        "targets": targets,
        "protected_slots": protected,
        "mutations": {
            "omissions": omissions,
            "changed_values": changed_values,
            "by_field": dict(sorted(by_field.items())),
            "by_case": spooled(cases, _ROWS_IN_MEMORY, list),
        },
        "leaks": spooled(_leaks(stories), _ROWS_IN_MEMORY, list),
    }


def _leaks(stories: Iterable[StoryOutcome]) -> Iterator[dict[str, str]]:
    """A stray value is a leak if any story has it, which is known only after the last."""
    values: DiskDict[None] = DiskDict(_ROWS_IN_MEMORY)
    suspects: DiskDict[list[str]] = DiskDict(_ROWS_IN_MEMORY)
    for story in stories:
        values.update((key, None) for key in story.tallies if key.startswith("value\t"))
        for row in (*_rows(story.tallies, "leak"), *_rows(story.tallies, "stray")):
            suspects["\t".join(row)] = row
    for case_id, name, *stray in suspects.values():
        if not stray or f"value\t{name}\t{stray[0]}" in values:
            yield {"id": case_id, "field": name, "from": "another story" if stray else "this story"}


def _rows(tallies: Counter[str], table: str) -> list[list[str]]:
    return sorted(key.split("\t")[1:] for key in tallies if key.startswith(f"{table}\t"))


def _judge_case(
    story: Story, case: Case, row: Mapping[str, Any] | None, held: Mapping[str, str], tallies: Counter[str]
) -> tuple[Outcome, dict[str, str] | None]:
    targets = len(case.targets)
    protected = len(case.after) - targets
    tallies.update(targets=targets, protected=protected)
    labels = {"mode": case.mode, "needs": "update" if targets else "no_update"}
    if row is None:
        return Outcome(case.case_id, "missing", "There is no answer.", case.mode, labels), None
    try:
        profile = read_profile(row["reply"])
    except JsonTextError as error:
        return Outcome(case.case_id, "fail", str(error), case.mode, labels), None

    slips = list(_slips(case, profile, held))
    mutations = [slip for slip in slips if slip.kind != "missed_update"]
    tallies.update(targets_met=targets - len(slips) + len(mutations), protected_kept=protected - len(mutations))
    tallies.update(f"mutation\t{case.case_id}\t{slip.field}\t{slip.kind}" for slip in mutations)
    grade = _grade(slips)
    reason = grade.reason
    for slip in slips:
        if _is_unexplained(story, case, slip, held):
            if any(name == slip.field and same_value(name, value, slip.given) for name, value in _values(story.cases)):
                tallies[f"leak\t{case.case_id}\t{slip.field}"] += 1
                reason += f" The value of {slip.field} leaked in from another case."
            else:
                tallies[f"stray\t{case.case_id}\t{slip.field}\t{' '.join(slip.given.casefold().split())}"] += 1
    return Outcome(case.case_id, grade.verdict, reason, case.mode, labels), profile


def _slips(case: Case, profile: Mapping[str, str], held: Mapping[str, str]) -> Iterator[_Slip]:
    """`held` is the profile that the system started from. An error that was already in it is not charged again."""
    for name, wanted in case.after.items():
        given, before = profile[name], case.before[name]
        if same_value(name, wanted, given) or same_value(name, _carried(name, held[name], before, wanted), given):
            continue
        if wanted != before:
            yield _Slip("missed_update", name, wanted, given)
        else:
            kept = parts(name, given)
            dropped = all(any(same_value(name, part, each) for part in parts(name, wanted)) for each in kept)
            yield _Slip("omission" if dropped else "changed_value", name, wanted, given)


def _carried(name: str, held: str, before: str, after: str) -> str:
    """What the case's items make of the value `held`, which may be wrong."""
    if before == after:
        return held
    old, new = parts(name, before), parts(name, after)
    if old and set(old) < set(new):
        return ", ".join([*parts(name, held), *(part for part in new if part not in old)])
    return after


def _grade(slips: Sequence[_Slip]) -> Grade:
    if not slips:
        return Grade("pass", "Every field is right.")
    more = f"; and {len(slips) - _SLIPS_SHOWN} more" if len(slips) > _SLIPS_SHOWN else ""
    return Grade("fail", f"The field {'; '.join(map(str, slips[:_SLIPS_SHOWN]))}{more}.")


def _is_unexplained(story: Story, case: Case, slip: _Slip, held: Mapping[str, str]) -> bool:
    """Whether a wrong value is in nothing that the system was shown."""
    mentioned = [mention.value for mention in story.mentions if mention.item_id in case.item_ids]
    shown = [*held.values(), *mentioned]
    return bool(slip.given) and not any(same_value(slip.field, value, slip.given) for value in shown)


def _values(cases: Sequence[Case]) -> list[tuple[str, str]]:
    pairs = {pair for case in cases for profile in (case.before, case.after) for pair in profile.items()}
    return sorted(pair for pair in pairs if pair[1])
