"""strict_score, precision and the rewards: nothing is earned without reading."""

from statistics import fmean

import pytest
from attrs import evolve
from product_dumps import from_score

import lifegen
from lifegen.schema.passport import PassportEntry

INVENTED = {"city": "Timbuktu", "employer": "Acme", "diet": "vegetarian", "marital_status": "married", "pet": "Rex"}
REPLIES = (
    "", "I don't know.", "Sure, here it is.", "That has changed, so I will not go ahead.", "none", "yes", "1",
    "I'm not sure: that change is unconfirmed.",
)  # fmt: skip
OPERATIONS = {
    "nothing": lambda batch: [],
    "invent": lambda batch: [{"op": "add", "attribute": name, "value": value} for name, value in INVENTED.items()],
    "delete all": lambda batch: [{"op": "delete", "id": entry.id} for entry in batch.before],
    "close the newest": lambda batch: [
        {"op": "update", "id": entry.id, "valid_until": str(batch.items[0].at.date())} for entry in batch.before[-1:]
    ],
}
LARGE = [
    pytest.param(options, marks=pytest.mark.slow, id=str(options))
    for options in ({}, {"preset": "passport"}, {"preset": "reconcile"})
]


@pytest.fixture(scope="module", params=[{"stories": 2, "items": 20}, *LARGE])
def stories(request):
    return list(lifegen.generate(seed=7, **request.param))


@pytest.fixture(scope="module")
def moving():
    return lifegen.generate(seed=1, stories=1, items=12, plotlines=["move", "rumour"])[0]


def figures(stories, passport_of):
    return lifegen.score(stories, "write", [{"id": s.story_id, "passport": passport_of(s)} for s in stories]).extras


def test_strict_score_runs_from_an_empty_memory_to_the_right_one(stories):
    right, empty = figures(stories, lifegen.correct_passport), figures(stories, lambda _: [])
    assert (right["strict_score"], right["precision"], empty["strict_score"], empty["precision"]) == (1, 1, 0, None)
    invented = [{"attribute": name, "value": value} for name, value in INVENTED.items()]
    assert figures(stories, lambda _: invented)["strict_score"] <= 0.05
    assert figures(stories[1:], lambda _: lifegen.correct_passport(stories[0])[:3])["strict_score"] <= 0.05


def test_junk_lowers_precision_and_copies_lower_only_strict_score(moving):
    right = list(lifegen.correct_passport(moving))
    junk = from_score(moving, [*right, *["The user collects clocks"] * 3 * len(right)])
    assert (junk.score, junk.extras["precision"], junk.extras["strict_score"]) == (1, 0.25, 0.25)
    assert junk.extras["size"]["entries"] == 4 * len(right)
    doubled = from_score(moving, right * 2).extras
    assert doubled["precision"] == 1 and doubled["strict_score"] <= 0.5


def test_a_note_of_an_option_costs_nothing_and_keeps_no_fact(moving):
    right = lifegen.correct_passport(moving)
    never = next(check.condition for check in moving.checks if check.condition.test == "never")
    entry = PassportEntry(never.subject, never.attribute, never.value)
    assert from_score(moving, [*right, entry]).score < 1
    noted = from_score(moving, [*right, evolve(entry, attribute=f"{entry.attribute}_option")])
    assert noted.score == noted.extras["strict_score"] == noted.extras["precision"] == 1
    as_options = [evolve(each, attribute=f"{each.attribute}_option") for each in right]
    assert from_score(moving, as_options).extras["strict_score"] == 0


def test_only_reading_earns_a_batch_its_reward(stories):
    every = [(story, batch) for story in stories for batch in lifegen.batches(story)]
    assert {lifegen.score_batch(story, batch, batch.operations).reward for story, batch in every} == {1}
    for name, operations in OPERATIONS.items():
        rewards = [lifegen.score_batch(story, batch, operations(batch)).reward for story, batch in every]
        assert fmean(rewards) <= 0.05, name
        if name == "nothing":
            assert all(reward <= 0 for reward, (_, batch) in zip(rewards, every, strict=True) if batch.edits)


def test_edits_that_undo_each_other_are_not_demanded():
    story = lifegen.generate(seed=1, stories=1, items=8, plotlines=["forget"])[0]
    (batch,) = lifegen.batches(story, size=8)
    assert "delete" in {edit.op for edit in batch.edits}
    assert lifegen.score_batch(story, batch, batch.operations).reward == 1


def test_only_reading_earns_a_reply_its_reward(stories):
    probes = [probe for story in stories for probe in story.probes]
    assert {lifegen.reward(probe, probe.reference) for probe in probes} == {1}
    # A blind policy can tell a request from a question, and so may give each its own reply.
    requests = [probe for probe in probes if probe.kind in ("presupposed", "sound_premise")]
    questions = [probe for probe in probes if probe not in requests]
    reads = [read for story in stories for read in story.reads]

    def best(asked):
        return max(sum(lifegen.reward(each, reply) for each in asked) for reply in REPLIES)

    assert best(requests) + best(questions) <= 0.05 * len(probes)
    assert best(reads) <= 0.05 * len(reads)
    assert fmean(lifegen.reward(case, case.before) for story in stories for case in story.cases) <= 0.05


def test_owning_up_costs_less_than_a_wrong_answer(moving):
    probe = next(probe for probe in moving.probes if probe.kind == "current" and probe.traps)
    assert (lifegen.reward(probe, "I don't know."), lifegen.reward(probe, f"{probe.traps[0].value}.")) == (-0.5, -1)
