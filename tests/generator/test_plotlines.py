"""The contract that every registered plot line meets."""

import inspect
from collections import Counter
from itertools import chain
from pathlib import Path

import pytest
from making import stories_of, story_of

from lifegen.dataset.maker import StoryMaker
from lifegen.plotlines import PLOTLINES
from lifegen.schema.config import Config
from lifegen.testing import truth

NOTHING_TO_ASK = {"disruption"}


@pytest.mark.parametrize("plotline", PLOTLINES, ids=lambda plotline: plotline.name)
def test_contract(plotline):
    source = Path(inspect.getfile(plotline))
    assert (source.parent.name, source.stem) == (plotline.family, plotline.name)
    assert len(source.read_text().splitlines()) < 90
    assert plotline.summary.endswith(".")

    stories = stories_of(1, 10, plotlines=[plotline.name], items=12)
    stories += stories_of(1, 4, plotlines=[plotline.name], items=8, preset="passport")
    for story in stories:
        assert story.plotlines == (plotline.name,)
        assert story.checks
        assert {row.plotline for row in (*story.checks, *story.probes)} == {plotline.name}
        for rule in truth.RULES:
            rule(story)
    assert plotline.family in {check.family for story in stories for check in story.checks}
    # An episode is asked about in only some stories.
    more = (story_of(2, index, plotlines=plotline.name, items=6) for index in range(60))
    assert any(story.probes for story in chain(stories, more)) != (plotline.name in NOTHING_TO_ASK)


def test_there_are_36_with_distinct_names():
    assert len({plotline.name for plotline in PLOTLINES}) == 36


@pytest.fixture(scope="module")
def plans():
    maker = StoryMaker(Config(seed=7))
    return [maker.plan(index) for index in range(200)]


def test_each_appears_in_10_of_200_default_stories(plans):
    counts = Counter(name for plan in plans for name in plan.plotlines)
    assert min(counts[plotline.name] for plotline in PLOTLINES) >= 10


def test_a_third_of_changes_are_only_implied(plans):
    entries = [entry for plan in plans for entry in plan.entries if not entry.retracted and entry.told.who is None]
    roles = [entry.told.role for entry in entries if entry.replaces]
    assert roles.count("implied") / len(roles) >= 1 / 3


def test_default_stories_have_the_stated_size(plans):
    for plan in plans:
        assert 46 <= len(plan.items) <= 54
        assert 8 <= len(plan.plotlines) <= 12
        assert 181 <= (plan.today - plan.chapters[0].first).days <= 365
    assert len({plan.supply.region for plan in plans}) >= 8
    assert len({plan.supply.region.continent for plan in plans}) >= 4
    assert any(sum(part is not None for part in item.parts) > 1 for item in plans[0].items + plans[1].items)


def test_appointments_fall_on_weekdays(plans):
    days = [entry.valid_from for plan in plans for entry in plan.entries if entry.told.attribute.name == "appointment"]
    assert len(days) > 50
    assert max(day.weekday() for day in days) <= 4
