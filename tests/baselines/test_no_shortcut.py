"""No cheap trick solves a set, and each property notices the bias that it guards against."""

from functools import cache

import planting
import pytest
from attrs import evolve
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from planting import audited, fair_stories

import lifegen
from lifegen.baselines.learners import Learners, training_for
from lifegen.baselines.origins import Origin
from lifegen.baselines.registry import BASELINES, baselines_of
from lifegen.baselines.write import FLAWS
from lifegen.schema.rows import COMPOUND_KINDS, DIRECT_KINDS

# Shrinking a seed teaches nothing, and each try costs a whole set.
whole_sets = settings(max_examples=5, phases=[Phase.generate])
# A rule can pass all of one kind, but only by failing its opposite.
OPPOSITES = {"presupposed": "sound_premise", "abstain": "direct", "unknown": "direct"}


@cache
def small_training(edition):
    return Learners(lifegen.generate(seed=99, stories=6, split="train", edition=edition))


def rules_of(task, edition=1):
    return [baseline.name for baseline in baselines_of(task, edition) if baseline.sort == "rule"]


def assert_no_rule_passes(stories, task, names=None, edition=1):
    names = names or rules_of(task, edition)
    result = audited(stories, task, *names, learners=small_training(edition), edition=edition)
    ceiling, parts = (0.6, ("direct", "all", *COMPOUND_KINDS)) if task == "ask" else (0.7, ("all",))
    for name in names:
        figures = result.figures(task, name)
        for part in filter(figures.__contains__, parts):
            assert figures[part].score <= ceiling, f"{name} passes {figures[part].score:.0%} of {part}"
        for pair in OPPOSITES.items():
            if set(pair) <= set(figures):
                assert sum(figures[part].score for part in pair) <= 1.5, f"{name} passes both of {pair}"
    return result


def assert_flaw_is_caught(stories, name):
    figures = audited(stories, "write", name).figures("write", name)
    for part in ("touched", *FLAWS[name].touches):
        assert figures[part].score <= 0.5, f"{name} passes {figures[part].score:.0%} of {part}"


@pytest.mark.parametrize("task", BASELINES)
def test_no_rule_solves_a_default_set(task):
    result = assert_no_rule_passes(fair_stories()[: 10 if task == "write" else 20], task)
    assert {finding.verdict for finding in result.findings} == {"ok"}


@pytest.mark.parametrize("name", ["never_expire", "trust_every_third_party"])
def test_a_flawed_key_fails_the_checks_that_it_touches(name):
    assert audited(fair_stories()[:12], "write", name).figures("write", name)["touched"].score <= 0.5


@pytest.mark.parametrize(
    ("plant", "task", "name"),
    [
        (planting.newest_is_true, "ask", "last_mention"),
        (planting.longest_is_true, "ask", "longest_value"),
        (planting.truth_echoes_the_question, "ask", "bm25_sentence"),
        (planting.truth_has_rare_words, "ask", "rarest_sentence"),
        (planting.premises_are_stale, "ask", "always_challenge"),
        (planting.checks_only_forbid, "write", "store_nothing"),
        (planting.checks_only_require, "write", "store_everything"),
        (planting.reads_ask_for_the_newest, "read", "latest_entry"),
        (planting.cases_change_nothing, "reconcile", "change_nothing"),
        (planting.cases_have_no_decoys, "reconcile", "take_every_value"),
    ],
)
def test_a_planted_bias_fails_the_property(plant, task, name):
    with pytest.raises(AssertionError, match=f"{name} passes"):
        assert_no_rule_passes(map(plant, fair_stories()[:12]), task, [name])


@pytest.mark.parametrize("name", FLAWS)
def test_toothless_checks_fail_the_property(name):
    with pytest.raises(AssertionError, match=f"{name} passes 100% of touched"):
        assert_flaw_is_caught([planting.toothless(story, FLAWS[name].touches) for story in fair_stories()[:8]], name)


@pytest.mark.parametrize(
    ("plant", "name", "verdict"),
    [
        (
            lambda story: planting.with_a_tell(story, lambda probe: probe.answer, "assistant"),
            "position_learner",
            "over",
        ),
        (lambda story: planting.with_a_tell(story, lambda probe: f"truly {probe.answer}"), "word_learner", None),
    ],
)
def test_a_learner_finds_a_tell_that_no_rule_knows(plant, name, verdict):
    stories = [plant(story) for story in fair_stories()]
    learners = Learners(stories[:10])
    (finding,) = audited(stories[10:], "ask", name, learners=learners).findings
    assert finding.figures["direct"].score > 0.85
    assert finding.verdict == verdict


def test_the_commonest_answer_finds_a_favourite_value():
    stories = [planting.longest_is_true(story) for story in fair_stories()[:6]]
    learners = Learners(stories)
    with_bias, without = (
        audited(each, "ask", "commonest_answer", learners=learners).figures("ask", "commonest_answer")
        for each in (stories, fair_stories()[:6])
    )
    assert with_bias["direct"].score > 0.85
    assert without["direct"].score < 0.6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edition", "preset", "count", "tasks"),
    [
        (1, "default", 32, ("ask", "write", "read", "reconcile")),
        (1, "stale-facts", 100, ("ask",)),
        (1, "passport", 16, ("write", "read")),
        (1, "reconcile", 24, ("reconcile",)),
        (2, "default", 24, ("ask", "write", "read", "reconcile")),
        (2, "stale-facts", 100, ("ask",)),
        (2, "passport", 16, ("write", "read")),
        (2, "reconcile", 24, ("reconcile",)),
    ],
)
@whole_sets
@given(options=planting.options, twins=st.booleans())
def test_no_rule_solves_a_set_of_any_seed(edition, preset, count, tasks, options, twins):
    stories = list(lifegen.generate(edition=edition, preset=preset, stories=count, twins=twins, **options))
    for task in tasks:
        assert not assert_no_rule_passes(stories, task, edition=edition).over


@pytest.mark.slow
@settings(whole_sets, max_examples=2)
@given(seed=planting.seeds)
def test_each_flawed_key_fails_each_category_that_it_touches(seed):
    # A third of bookings are told by the user, so it takes this many for luck not to reach a half.
    stories = list(lifegen.generate(seed=seed, preset="passport", stories=160))
    for name in FLAWS:
        assert_flaw_is_caught(stories, name)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["default", "stale-facts"])
def test_the_ceilings_on_direct_probes_hold_on_500_stories(preset):
    stories = (
        evolve(s, probes=tuple(planting.direct(s))) for s in lifegen.generate(seed=7, stories=500, preset=preset)
    )
    learners = training_for(Origin(preset=preset), 120).other_split()
    result = audited(stories, "ask", *rules_of("ask"), "position_learner", learners=learners)
    assert result.figures("ask", "position_learner")["direct"].score <= 0.5
    for name in rules_of("ask"):
        figures = result.figures("ask", name)
        assert figures["direct"].score <= 0.4, name
        assert max(figures[kind].score for kind in DIRECT_KINDS) <= 0.5, name
