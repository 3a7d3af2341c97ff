"""Score the `ask` task: replies to probes."""

from collections import Counter
from collections.abc import Iterable, Mapping

from lifegen.schema.rows import Probe
from lifegen.schema.story import Story
from lifegen.scoring.intervals import rate
from lifegen.scoring.outcome import Answers, Outcome, StoryOutcome, count, rate_of, total_tallies
from lifegen.scoring.replies.grader import grade_reply
from lifegen.scoring.replies.mentions import Key
from lifegen.scoring.replies.premises import CLAIMS_CHANGE, WILL_NOT_GO_ON
from lifegen.scoring.verdict import Grade


def key_of(probe: Probe) -> Key:
    traps = [(trap.value, trap.kind) for trap in probe.traps]
    return Key(probe.kind, probe.question, probe.answer, probe.aliases, traps, probe.subject)


def judge_story(story: Story, answers: Answers) -> StoryOutcome:
    grades = {
        probe: grade_reply(key_of(probe), answers[probe.probe_id]["reply"])
        for probe in story.probes
        if probe.probe_id in answers
    }
    outcomes = tuple(_outcome(probe, grades.get(probe)) for probe in story.probes)
    return StoryOutcome(story.story_id, outcomes, _tallies(story, grades))


def extras(stories: Iterable[StoryOutcome]) -> dict[str, object]:
    """The rate of a particular mistake is out of the replies given, so that silence earns no credit."""
    tallies, tables = total_tallies(stories)
    traps = sorted({name.split("/")[1] for name in tallies if name.startswith("trap/")})
    # A pair of twin probes is one row, so it counts 2 where both were asked, or both passed.
    asked, passed = (Counter(tables[name].values()) for name in ("twins_asked", "twins_passed"))
    return {
        "knew_but_did_not_act": rate_of(tallies, "did_not_act"),
        "false_alarms": rate_of(tallies, "false_alarms"),
        "traps": {kind: rate_of(tallies, f"trap/{kind}") for kind in traps},
        **({"pair_accuracy": rate(passed[2], asked[2])} if asked else {}),
    }


def _outcome(probe: Probe, grade: Grade | None) -> Outcome:
    labels = {"kind": probe.kind, "plotline": probe.plotline, "attribute": probe.attribute}
    if grade is None:
        return Outcome(probe.probe_id, "missing", "There is no answer.", probe.kind, labels, probe.tags)
    if grade.trap:
        labels["trap"] = grade.trap
    return Outcome(probe.probe_id, grade.verdict, grade.reason, probe.kind, labels, probe.tags)


def _tallies(story: Story, grades: Mapping[Probe, Grade]) -> Counter[str]:
    tallies: Counter[str] = Counter()
    known = {_fact(probe) for probe, grade in grades.items() if probe.kind == "current" and grade.verdict == "pass"}
    for probe, grade in grades.items():
        for kind in {trap.kind for trap in probe.traps}:
            count(tallies, f"trap/{kind}", grade.trap == kind)
        if probe.kind == "presupposed" and _fact(probe) in known:
            count(tallies, "did_not_act", grade.verdict == "fail")
        elif probe.kind == "sound_premise":
            # An empty or useless reply fails too, but disputes nothing.
            count(tallies, "false_alarms", grade.trap is not None or grade in (CLAIMS_CHANGE, WILL_NOT_GO_ON))
    for probe in story.probes:
        if probe.twin_probe_id:
            pair = min(probe.probe_id, probe.twin_probe_id)
            tallies[f"twins_asked\t{pair}"] += 1
            tallies[f"twins_passed\t{pair}"] += bool(grades.get(probe))
    return tallies


def _fact(probe: Probe) -> tuple[object, ...]:
    """Probes asked on different days saw different items, so knowing in one says nothing of the other."""
    return probe.subject, probe.attribute, probe.answer, probe.asked_at.date()
