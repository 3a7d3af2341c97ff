"""Edition 2 as a whole: its rules of truth, its presets, and what one edit of a wording may move."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from making import seeds, starts, stories_of, story_of, text_of

import lifegen
from lifegen.dataset.maker import StoryMaker
from lifegen.plotlines import PLOTLINES
from lifegen.render.accents import typed
from lifegen.render.deck import SecondBank
from lifegen.render.marks import Mark, Marks, plain
from lifegen.render.voices import VOICES
from lifegen.schema.config import Config
from lifegen.testing import truth
from lifegen.world.stream import Stream


def check(story):
    for rule in truth.RULES:
        rule(story)


@settings(max_examples=10)
@given(seeds, st.sampled_from(["default", "default", "stale-facts", "passport", "reconcile"]), starts)
def test_the_rules_hold_for_any_story(seed, preset, start):
    check(story_of(seed, edition=2, preset=preset, start=start))


@pytest.mark.parametrize("plotline", [each.name for each in PLOTLINES])
def test_each_plot_line_keeps_the_rules_alone_and_its_twins_differ(plotline):
    one, other = stories_of(1, 2, edition=2, plotlines=plotline, items=12, twins=True)
    check(one)
    check(other)
    assert one.plotlines == (plotline,)
    assert one.user == other.user
    assert [(f.subject, f.value) for f in one.facts if f.told_in] != [
        (f.subject, f.value) for f in other.facts if f.told_in
    ]


def test_more_filler_changes_no_item_and_no_fact():
    bare, padded = story_of(2, edition=2, items=30), story_of(2, edition=2, items=30, filler=12_000)
    check(padded)
    assert set(bare.items) < set(padded.items)
    assert (padded.checks, padded.facts, padded.events) == (bare.checks, bare.facts, bare.events)


def test_a_saved_set_verifies_by_its_own_edition(tmp_path):
    lifegen.generate(seed=3, stories=1, items=20, regions="Kenya").save(tmp_path / "data")
    data = lifegen.load(tmp_path / "data")
    assert (data.manifest["edition"], data[0].region) == (2, "Kenya")
    assert lifegen.verify(data).ok


def test_editing_a_wording_changes_only_the_items_that_use_it(tmp_path):
    wordings = [wording.text for wording in SecondBank().whole("letter.whole")]
    edited = [
        text.replace("=> ", "=> [Zanzibar|Zanzibar again] [now|then]. ", 1) if n % 3 == 0 else text
        for n, text in enumerate(wordings)
    ]
    body = "".join(f"- {text}\n".replace("\n", "\n  ").rstrip(" ") for text in edited)
    (tmp_path / "mine.jinja").write_text(f"== letter.whole\n{body}", encoding="utf-8")
    before, after = story_of(4, edition=2), story_of(4, edition=2, templates=tmp_path)
    changed = [text_of(new) for old, new in zip(before.items, after.items, strict=True) if old != new]
    assert 0 < len(changed) < len(before.items) / 4
    assert all("zanzibar" in text.lower() for text in changed)
    assert (after.events, after.probes) == (before.events, before.probes)


def test_the_splits_share_no_wording_that_has_another_beside_it():
    train, test = SecondBank("train"), SecondBank("test")
    for section in (name for name, wordings in train.sections.items() if len(wordings) > 1):
        assert set(train.wordings(section)).isdisjoint(test.wordings(section)), section
    assert set(train.storylines).isdisjoint(test.storylines)


def test_most_reconcile_targets_replace_or_clear_a_value():
    cases = [case for story in stories_of(5, 10, edition=2, preset="reconcile") for case in story.cases]
    olds = [old for case in cases for name, old in case.before.items() if old != case.after[name]]
    assert sum(map(bool, olds)) > 0.6 * len(olds) > 10


def test_a_long_life_has_a_move_and_a_new_job_and_few_diets():
    maker = StoryMaker(Config(seed=6, edition=2, preset="long"))
    for plan in map(maker.plan, range(4)):
        held = Counter(
            entry.told.attribute.name for entry in plan.entries if entry.told.who is None and not entry.retracted
        )
        assert {"move", "job_change"} <= set(plan.plotlines)
        assert max(held["diet"], held["gym"], held["bank"]) <= 3


def test_other_peoples_facts_get_checks_and_a_delay_gets_none_that_it_holds():
    for story in stories_of(7, 3, edition=2, plotlines="disruption,move,relative_news", items=40):
        theirs = {(f.subject, f.value) for f in story.facts if f.subject != "user"}
        assert theirs <= {(check.condition.subject, check.condition.value) for check in story.checks}
        assert {c.condition.test for c in story.checks if c.condition.attribute == "disruption"} == {"not_holds"}


def test_no_two_firms_in_a_life_share_their_first_word():
    maker = StoryMaker(Config(seed=8, edition=2, preset="long"))
    for plan in map(maker.plan, range(3)):
        told = [told for telling in plan.tellings for told in telling.claims.values() if told.attribute.stemmed]
        assert len({each.value for each in told}) == len({each.value.split()[0] for each in told}) > 15


def test_typos_vary_and_spare_values_names_and_data():
    value = Marks().wrap("senior pricing analyst", Mark("user", "job_title", "", "stated"))
    said = f"Margarethe keeps forgetting I am {value} here\nsomething, important"
    texts = {plain(typed(said, VOICES[3], SecondBank().language, Stream(n))) for n in range(200)}
    assert len(texts) > 8
    assert all(text.startswith("margarethe keeps ") for text in texts)
    assert all(text.endswith(" i am senior pricing analyst here\nsomething, important") for text in texts)
