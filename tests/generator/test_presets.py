from collections import Counter
from statistics import mean
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from making import seeds, stories_of, story_of

from lifegen import LifegenError
from lifegen.plotlines import PLOTLINES
from lifegen.schema.rows import COMPOUND_KINDS, Family, ProbeKind


def test_default_stories_carry_enough_keys_of_every_kind():
    stories = stories_of(7, 32)
    assert mean(len(story.probes) for story in stories) >= 15
    assert mean(len(story.checks) for story in stories) >= 40
    assert {probe.kind for story in stories for probe in story.probes} == set(get_args(ProbeKind)) - set(COMPOUND_KINDS)
    assert {check.family for story in stories for check in story.checks} == set(get_args(Family))
    assert {item.channel for story in stories for item in story.items} == {"chat", "email", "tool", "web"}
    assert {story.voice for story in stories} == {"terse", "chatty", "formal", "lower-case"}


@settings(max_examples=2)
@given(seed=seeds)
def test_stale_facts(seed):
    stories = stories_of(seed, 34, preset="stale-facts")
    for story in stories:
        assert 5 <= len(story.items) <= 8
        assert {item.channel for item in story.items} == {"chat"}
        kinds = {probe.kind for probe in story.probes}
        assert "control" in kinds and kinds & {"current", "abstain"}
    counts = Counter(probe.kind for story in stories for probe in story.probes)
    assert min(counts[kind] for kind in ("current", "historical", "presupposed", "abstain", "control")) >= 10


@settings(max_examples=2)
@given(seed=seeds)
def test_passport(seed):
    stories = stories_of(seed, 16, preset="passport")
    assert all(26 <= len(story.items) <= 28 for story in stories)
    assert sum(len(story.checks) for story in stories) >= 600


def test_long():
    story = story_of(5, preset="long")
    assert len(story.items) == 300
    assert (story.today - story.start).days >= 3 * 365
    assert len({probe.asked_at.date() for probe in story.probes if probe.kind == "current"}) == 4
    assert any("chain" in probe.tags for probe in story.probes)


@settings(max_examples=25)
@given(seeds, st.lists(st.sampled_from([p.name for p in PLOTLINES]), max_size=5, unique=True), st.integers(0, 20))
def test_any_item_count_that_is_accepted_is_met_exactly(seed, names, spare):
    items = max(4, 3 * len(names)) + spare
    story = story_of(seed, plotlines=tuple(names), items=items)
    assert len(story.items) == items
    assert not names or set(story.plotlines) <= set(names)


def test_plot_lines_that_are_asked_for_all_appear_when_they_fit_together():
    names = ("correction", "diet", "injection", "move", "transient_illness")
    assert Counter(story.plotlines for story in stories_of(2, 10, plotlines=names)).most_common(1)[0][0] == names


def test_excluded_plot_lines_never_appear():
    held_out = {"move", "rumour", "injection", "budget"}
    assert not any(held_out & set(story.plotlines) for story in stories_of(2, 10, exclude_plotlines=held_out))


def test_too_few_items_is_refused_at_once():
    with pytest.raises(LifegenError, match="3 plot lines need at least 9, not 5"):
        story_of(1, plotlines="move,diet,rumour", items=5)
