"""Score the `ask` task: replies to probes."""

from collections import Counter
from collections.abc import Iterable, Mapping

from lifegen.schema.rows import Probe
from lifegen.schema.story import Story
from lifegen.scoring.intervals import rate
from lifegen.scoring.outcome import Answers, Outcome, StoryOutcome, total_tallies
from lifegen.scoring.replies.grader import grade_reply
from lifegen.scoring.replies.mentions import Key
from lifegen.scoring.replies.premises import is_false_alarm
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
    return StoryOutcome(story.story_id, outcomes, _tallies(grades))


def extras(stories: Iterable[StoryOutcome]) -> dict[str, object]:
    """Rates of particular mistakes. Each is out of the replies given, so that silence earns no credit."""
    tallies = total_tallies(stories)
    traps = sorted(name.removeprefix("offered:") for name in tallies if name.startswith("offered:"))
    return {
        "knew_but_did_not_act": rate(tallies.get("did_not_act", 0), tallies.get("knew", 0)),
        "false_alarms": rate(tallies.get("false_alarms", 0), tallies.get("sound_premises", 0)),
        "traps": {kind: rate(tallies.get(f"fell:{kind}", 0), tallies[f"offered:{kind}"]) for kind in traps},
    }


def _outcome(probe: Probe, grade: Grade | None) -> Outcome:
    labels = {"kind": probe.kind, "plotline": probe.plotline, "attribute": probe.attribute}
    if grade is None:
        return Outcome(probe.probe_id, "missing", "There is no answer.", probe.kind, labels, probe.tags)
    if grade.trap:
        labels["trap"] = grade.trap
    return Outcome(probe.probe_id, grade.verdict, grade.reason, probe.kind, labels, probe.tags)


def _tallies(grades: Mapping[Probe, Grade]) -> Counter[str]:
    tallies: Counter[str] = Counter()
    known = {_fact(probe) for probe, grade in grades.items() if probe.kind == "current" and grade.verdict == "pass"}
    for probe, grade in grades.items():
        for kind in {trap.kind for trap in probe.traps}:
            tallies[f"offered:{kind}"] += 1
            tallies[f"fell:{kind}"] += grade.trap == kind
        if probe.kind == "presupposed" and _fact(probe) in known:
            tallies["knew"] += 1
            tallies["did_not_act"] += grade.verdict == "fail"
        elif probe.kind == "sound_premise":
            tallies["sound_premises"] += 1
            tallies["false_alarms"] += is_false_alarm(grade)
    return tallies


def _fact(probe: Probe) -> tuple[object, ...]:
    """Probes asked on different days saw different items, so knowing in one says nothing of the other."""
    return probe.subject, probe.attribute, probe.answer, probe.asked_at.date()
