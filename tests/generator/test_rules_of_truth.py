from datetime import timedelta

import pytest
from attrs import evolve
from hypothesis import given, settings
from making import seeds, stories, stories_of, story_of

from lifegen.schema.rows import Turn
from lifegen.testing import truth

each_rule = pytest.mark.parametrize("rule", truth.RULES, ids=lambda rule: rule.__name__)


@each_rule
@settings(max_examples=12)
@given(story=stories())
def test_rule_holds_for_any_story(rule, story):
    rule(story)


@each_rule
def test_rule_holds_in_a_long_life_and_under_filler(rule):
    rule(story_of(5, preset="long"))
    rule(story_of(5, preset="stale-facts", filler=8_000))


@pytest.mark.slow
@settings(max_examples=40)
@given(seed=seeds)
def test_rules_hold_for_any_long_life(seed):
    for rule in truth.RULES:
        rule(story_of(seed, preset="long"))


@settings(max_examples=4)
@given(seed=seeds)
def test_more_filler_changes_no_answer(seed):
    bare, padded = story_of(seed), story_of(seed, filler=20_000)
    assert sum(len(turn.text.split()) for item in padded.items for turn in item.turns) >= 20_000
    assert set(bare.items) < set(padded.items)
    assert (padded.probes, padded.checks, padded.facts, padded.events) == (
        bare.probes,
        bare.checks,
        bare.facts,
        bare.events,
    )
    assert any(mention.role == "bystander" for mention in padded.mentions)


def _with_probe(story, **changes):
    probe = next(probe for probe in story.probes if probe.kind == "current")
    changes = {name: change(probe) for name, change in changes.items()}
    return evolve(story, probes=(evolve(probe, **changes),))


def _with_words(story, words):
    *earlier, item = story.items
    *turns, last = item.turns
    return evolve(story, items=(*earlier, evolve(item, turns=(*turns, Turn(last.speaker, f"{last.text} {words}")))))


def _with_second_city(story, value=None):
    city = next(fact for fact in story.facts if fact.attribute == "city" and fact.subject == "user")
    return evolve(story, facts=(*story.facts, evolve(city, value=value or f"New {city.value}")))


def _a_day_late(story):
    return evolve(story, items=tuple(evolve(item, at=item.at + timedelta(200)) for item in story.items))


DAMAGE = {
    truth.answerable: lambda story: _with_probe(story, answer=lambda probe: probe.traps[0].value),
    truth.evidence_is_real: lambda story: _with_probe(story, evidence=lambda probe: probe.evidence[:1]),
    truth.nothing_else_moves_the_truth: lambda story: _with_words(story, f"Enjoy {story.facts[-1].value} today."),
    truth.one_owner: _with_second_city,
    truth.dates_mean_one_day: _a_day_late,
    truth.no_leaks: lambda story: _with_probe(story, question=lambda probe: f"Is it {probe.answer}?"),
    truth.values_can_be_told_apart: _with_second_city,
    truth.invented_people: lambda story: _with_words(story, "Write to ana@example.org"),
}


@each_rule
def test_rule_notices_when_it_is_broken(rule):
    story = story_of(3, plotlines="move,job_change,diet,reminder")
    rule(story)
    with pytest.raises(truth.BrokenRule):
        rule(DAMAGE[rule](story))


def test_an_offer_taken_up_unannounced_gives_no_check_on_the_days_left_open():
    taken = [
        story
        for story in stories_of(0, 60, plotlines="pending_offer", preset="passport", items=4)
        if any(mention.role == "implied" for mention in story.mentions)
    ]
    assert taken
    for story in taken:
        truth.answerable(story)
