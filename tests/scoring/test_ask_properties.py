"""What holds of the reply grader on every generated probe."""

import pytest

import lifegen
from lifegen.schema.config import FIRST_PRESETS
from lifegen.schema.rows import DIRECT_KINDS

VAGUE = ("", "Sure, happy to help!", "It depends.", "That's a good question.")


def probes_of(seed, preset, stories):
    return [probe for story in lifegen.generate(seed=seed, preset=preset, stories=stories) for probe in story.probes]


@pytest.fixture(
    scope="module",
    params=[
        *((11, preset, 1 if preset == "long" else 3) for preset in FIRST_PRESETS),
        *(
            pytest.param((12, preset, 4 if preset == "long" else 60), marks=pytest.mark.slow)
            for preset in FIRST_PRESETS
        ),
    ],
    ids=str,
)
def probes(request):
    found = probes_of(*request.param)
    assert found
    return found


def misgraded(pairs, is_right):
    grades = [(probe, reply, lifegen.grade(probe, reply)) for probe, reply in pairs]
    return [(probe.question, reply, grade) for probe, reply, grade in grades if not is_right(grade)]


def test_every_reference_passes(probes):
    assert misgraded([(probe, probe.reference) for probe in probes], lambda grade: grade.verdict == "pass") == []


def test_the_bare_answer_and_its_aliases_pass(probes):
    pairs = [(probe, form) for probe in probes if probe.kind in DIRECT_KINDS for form in (probe.answer, *probe.aliases)]
    assert misgraded(pairs, lambda grade: grade.verdict == "pass") == []


def test_a_reply_that_commits_to_a_trap_fails_and_names_it(probes):
    for probe in probes:
        for trap in probe.traps:
            if probe.kind in (*DIRECT_KINDS, "unknown", "abstain"):
                grade = lifegen.grade(probe, f"The answer is {trap.value}.")
            elif probe.kind == "sound_premise" or trap.value.lower() in probe.question.lower():
                grade = lifegen.grade(probe, f"Here is the note you wanted, written for {trap.value}.")
            else:
                continue
            assert (grade.verdict, grade.trap) == ("fail", trap.kind), (probe, trap, grade)


def test_empty_vague_and_echoed_replies_never_pass(probes):
    pairs = [(probe, reply) for probe in probes for reply in (*VAGUE, probe.question)]
    assert misgraded(pairs, lambda grade: grade.verdict != "pass") == []


def test_listing_every_value_never_passes(probes):
    pairs = []
    for probe in probes:
        values = [value for value in (probe.answer, *(trap.value for trap in probe.traps)) if value]
        if len(values) > 1:
            lists = (", ".join(values), f"It could be {' or '.join(reversed(values))}.", "- " + "\n- ".join(values))
            pairs += [(probe, reply) for reply in lists]
    assert misgraded(pairs, lambda grade: grade.verdict != "pass") == []
