"""Stories for the baselines' tests, and biases to plant in them."""

from datetime import date
from functools import cache

from attrs import evolve
from hypothesis import strategies as st

import lifegen
from lifegen.baselines.auditing import Auditor
from lifegen.baselines.learners import Training, training_for
from lifegen.baselines.origins import Origin
from lifegen.baselines.positions import candidates, sightings
from lifegen.baselines.registry import BASELINES
from lifegen.schema.rows import DIRECT_KINDS, Trap, Turn

seeds = st.integers(0, 2**40)
options = st.fixed_dictionaries(
    {
        "seed": seeds,
        "split": st.sampled_from(["all", "train", "test"]),
        "start": st.dates(date(2020, 1, 1), date(2040, 12, 31)),
    }
)


@cache
def fair_stories():
    return tuple(lifegen.generate(seed=5, stories=24))


@cache
def second_stories():
    return tuple(lifegen.generate(seed=5, stories=4, edition=2))


def audited(stories, task, *names, learners=None, **origin):
    """`learners` serve for both splits."""
    origin = Origin(**origin)
    training = Training(lambda: learners, lambda: learners) if learners else training_for(origin)
    auditor = Auditor([BASELINES[task][name] for name in names], origin, training)
    for story in stories:
        auditor.add(story)
    return auditor.result()


def direct(story):
    return [probe for probe in story.probes if probe.kind in DIRECT_KINDS]


def with_answers(story, choose):
    """The answer to each direct probe becomes the candidate that `choose` gives."""

    def biased(probe):
        answer = choose(probe)
        traps = tuple(Trap(value, "decoy") for value in candidates(probe) if value != answer)
        return evolve(probe, answer=answer, aliases=(), traps=traps)

    return evolve(story, probes=tuple(map(biased, direct(story))))


def newest_is_true(story):
    return with_answers(story, lambda probe: sightings(story, probe)[-1].value)


def longest_is_true(story):
    return with_answers(story, lambda probe: max(candidates(probe), key=len))


def with_a_tell(story, sentence, speaker="user"):
    """One more turn for each question about today, which names the answer in a way that gives it away."""
    probes = tuple(probe for probe in direct(story) if probe.kind != "historical")
    first, *rest = story.items
    turns = tuple(Turn(speaker, sentence(probe)) for probe in probes)
    return evolve(story, items=(evolve(first, turns=first.turns + turns), *rest), probes=probes)


def truth_echoes_the_question(story):
    return with_a_tell(story, lambda probe: f"{probe.question.translate(dict.fromkeys(b'.?!'))} {probe.answer}")


def truth_has_rare_words(story):
    return with_a_tell(story, lambda probe: f"x{probe.probe_id} {probe.answer}")


def premises_are_stale(story):
    return evolve(story, probes=tuple(probe for probe in story.probes if probe.kind == "presupposed"))


def checks_only_forbid(story):
    checks = (check for check in story.checks if check.condition.test in ("never", "not_holds", "gone"))
    return evolve(story, checks=tuple(checks))


def checks_only_require(story):
    return evolve(story, checks=tuple(check for check in story.checks if check.family == "keep"))


def toothless(story, categories):
    """The checks of these categories forbid a value that nobody would store."""

    def blunt(check):
        return evolve(check, condition=evolve(check.condition, test="never", value="Zzyzx", aliases=(), on=None))

    return evolve(story, checks=tuple(blunt(each) if each.category in categories else each for each in story.checks))


def reads_ask_for_the_newest(story):
    return evolve(story, reads=tuple(read for read in story.reads if read.kind == "first_day"))


def cases_change_nothing(story):
    return evolve(story, cases=tuple(evolve(case, after=case.before) for case in story.cases))


def cases_have_no_decoys(story):
    """Only the mentions that make a case's updates remain."""
    due = {(item, name, case.after[name]) for case in story.cases for item in case.item_ids for name in case.targets}
    return evolve(story, mentions=tuple(m for m in story.mentions if (m.item_id, m.attribute, m.value) in due))
