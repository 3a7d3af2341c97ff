"""The steps that the Inspect and kaggle-benchmarks tasks share."""

import json

import pytest

import lifegen
from lifegen.harness.prompts import system_prompt
from lifegen.integrations.exercises import Exercises, following


def sit(exercises, story, reply):
    """The prompts that were put, and the answers."""
    prompts, answers = [], []
    for key in exercises.targets(story):
        dialogue = exercises.dialogue(story, key, answers)
        prompt = following(dialogue)
        while prompt is not None:
            prompts.append([message["content"] for message in prompt])
            prompt = following(dialogue, reply(*prompts[-1]))
    return prompts, answers


@pytest.mark.parametrize(
    "exercises",
    [*map(Exercises, ("ask", "write", "read", "reconcile")), Exercises("reconcile", protocol="sequential")],
    ids=repr,
)
def test_each_verdict_belongs_to_one_exercise(twins, correct_replies, exercises):
    story = twins[0]
    _, answers = sit(exercises, story, lambda *prompt: correct_replies[prompt])
    outcomes = [each for key in exercises.targets(story) for each in exercises.outcomes(story, key, answers)]
    assert outcomes == list(exercises.scores(story, answers).results)
    assert {each.verdict for each in outcomes} == {"pass"}


def test_write_shows_the_system_its_own_memory(twins):
    entry = {"op": "add", "subject": "user", "attribute": "pet", "value": "a wombat"}
    prompts, _ = sit(Exercises("write"), twins[0], lambda *_: json.dumps([entry]))
    assert [user.count("a wombat") for _, user in prompts] == list(range(len(lifegen.batches(twins[0]))))


@pytest.mark.parametrize(("protocol", "is_carried"), [("independent", False), ("sequential", True)])
def test_only_sequential_carries_a_profile_and_past_an_unreadable_reply(lives, protocol, is_carried):
    story, replies = lives[1][0], iter(['{"pet": "a wombat"}'])
    prompts, _ = sit(Exercises("reconcile", protocol=protocol), story, lambda *_: next(replies, "Sorry."))
    assert len(prompts) > 2
    assert ["a wombat" in user for _, user in prompts] == [False] + [is_carried] * (len(prompts) - 1)


@pytest.mark.parametrize(
    "exercises", [Exercises("ask"), Exercises("write"), Exercises("reconcile", protocol="sequential")], ids=repr
)
def test_a_reply_that_was_cut_off_is_missing(twins, exercises):
    prompts, answers = sit(exercises, twins[0], lambda *_: None)
    assert len(prompts) == len(exercises.targets(twins[0]))
    assert {each.verdict for each in exercises.scores(twins[0], answers).results} == {"missing"}


def test_the_system_prompt_can_be_chosen(twins):
    for options, wanted in [({"system": "Hi."}, "Hi."), ({"premises": True}, system_prompt("ask", premises=True))]:
        prompts, _ = sit(Exercises("ask", **options), twins[0], lambda *_: "")
        assert {system for system, _ in prompts} == {wanted}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"task": "asks"}, "did you mean 'ask'"),
        ({"task": "reconcile", "protocol": "serial"}, "unknown protocol"),
        ({"task": "ask", "protocol": "sequential"}, "reconcile task alone"),
        ({"task": "read", "premises": True}, "premises"),
        ({"task": "ask", "system": ["Be brief", "and kind"]}, "must be text"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(lifegen.LifegenError, match=cause):
        Exercises(**options)
