"""The `reconcile` key: the cases chain, and each can be solved from its own profile, items and date."""

from collections import Counter
from datetime import date
from itertools import pairwise

import pytest

from lifegen.dataset.maker import StoryMaker
from lifegen.keys.cases import cases_of
from lifegen.schema.cases import MODES, PROFILE_FIELDS
from lifegen.schema.config import Config
from lifegen.world.attributes import ATTRIBUTES
from lifegen.world.stream import Stream

ASSERTING = ("stated", "restated", "changed", "announced", "implied", "confirmed", "mistyped", "corrected")
# A case of each mode must hold a mention in one of these roles.
ROLES = {
    "explicit_correction": {"corrected"},
    "contradictory_evidence": {"stale_record", "injected", "guessed", "sarcastic"},
    "conditional_future": {"pending", "hypothetical"},
    "earlier_message": {"corrected", "cancelled", "forgotten"},
    "task_or_general": {"scoped"},
    "personal_or_project": {"scoped"},
    "outdated_information": {"echo", "changed", "implied", "ended"},
    "uncertain_employment": {"pending", "declined"},
    "confirmed_or_not": {"rumoured", "denied", "confirmed", "announced", "advised", "nearly"},
}


def stories_of(**options):
    maker = StoryMaker(Config(**options))
    return [maker.story(index) for index in range(maker.count)]


@pytest.fixture(scope="module")
def preset():
    return stories_of(seed=8, preset="reconcile")


@pytest.fixture(scope="module")
def stories(preset):
    return [
        *preset,
        *stories_of(seed=9, stories=6),
        *stories_of(seed=10, stories=6, plotlines="called_off,contract_end,promotion,job_change,move", items=30),
        *stories_of(seed=11, stories=3, preset="stale-facts"),
    ]


def solve(story, case):
    """Apply what the case's own items tell to `before`, knowing nothing of the items before them."""
    held = {name: [[part, date.min, None] for part in [value] if value] for name, value in case.before.items()}
    for event in story.events:
        if event.item_id not in case.item_ids or event.subject != "user" or event.attribute not in held:
            continue
        others = [span for span in held[event.attribute] if span[0] != event.value]
        gone = event.op in ("retract", "forget")
        held[event.attribute] = others if gone else [*others, [event.value, event.valid_from, event.valid_until]]
    return {
        name: {
            part
            for value, first, last in spans
            if first <= case.today <= (last or date.max)
            for part in value.split(", ")
        }
        for name, spans in held.items()
    }


def check_cases(story):
    assert [item_id for case in story.cases for item_id in case.item_ids] == [item.item_id for item in story.items]
    day_of = {item.item_id: item.at.date() for item in story.items}
    for earlier, later in pairwise(story.cases):
        assert later.before == earlier.after
        assert day_of[earlier.item_ids[-1]] <= earlier.today < day_of[later.item_ids[0]]
    for step, case in enumerate(story.cases):
        assert case.step == step
        assert tuple(case.before) == tuple(case.after) == PROFILE_FIELDS
        assert solve(story, case) == {name: set(value.split(", ")) - {""} for name, value in case.after.items()}


def check_modes(stories):
    cases = [case for story in stories for case in story.cases]
    assert {case.mode for case in cases} == set(MODES)


def test_there_are_25_standing_fields_and_12_modes():
    assert len(set(PROFILE_FIELDS)) == 25
    assert not any(ATTRIBUTES[name].passing for name in PROFILE_FIELDS)
    assert len(MODES) == 12


def test_the_cases_chain_and_each_follows_from_its_own_items(stories):
    for story in stories:
        check_cases(story)


def test_each_profile_is_what_the_timeline_says(stories):
    for story in stories:
        background = {fact.attribute: fact.value for fact in story.facts if not fact.told_in}
        assert story.cases[0].before == {name: background.get(name, "") for name in PROFILE_FIELDS}
        assert story.cases[-1].today == story.today
        for case in story.cases:
            for name, value in case.after.items():
                told = story.timeline.value("user", name, on=case.today, as_of=case.item_ids[-1])
                assert value == (told or background.get(name, ""))


def test_each_new_value_is_written_in_the_items_of_its_case(stories):
    for story in stories:
        for case in story.cases:
            mentions = [m for m in story.mentions if m.item_id in case.item_ids and m.role in ASSERTING]
            written = {(m.attribute, m.value) for m in mentions if m.subject == "user"}
            for name in case.targets:
                for value in set(case.after[name].split(", ")) - {"", *case.before[name].split(", ")}:
                    assert (name, value) in written


def test_a_value_is_emptied_only_by_a_lapse_an_ending_or_a_request(stories):
    causes = Counter()
    for story in stories:
        for case in story.cases:
            events = [event for event in story.events if event.item_id in case.item_ids]
            for name in (name for name in case.targets if not case.after[name]):
                if ATTRIBUTES[name].lapses_with in case.targets:
                    causes["lapse"] += 1
                elif any(event.op == "forget" and event.attribute == name for event in events):
                    causes["forget"] += 1
                else:
                    mentions = [mention for mention in story.mentions if mention.item_id in case.item_ids]
                    assert (name, "ended") in {(mention.attribute, mention.role) for mention in mentions}
                    causes["end"] += 1
    assert set(causes) == {"lapse", "forget", "end"}


def test_a_mode_is_true_of_its_case(stories):
    for story in stories:
        for case in story.cases:
            roles = {mention.role for mention in story.mentions if mention.item_id in case.item_ids}
            roles |= {"forgotten" for event in story.events if event.item_id in case.item_ids and event.op == "forget"}
            if case.mode == "several_updates":
                assert len(case.targets) > 1
            elif case.mode in ROLES and not (case.mode == "contradictory_evidence" and "injection" in story.plotlines):
                assert roles & ROLES[case.mode], case


def test_the_preset_covers_every_mode(preset):
    check_modes(preset)


def test_half_of_each_modes_cases_need_an_update_in_every_story(stories):
    for story in stories:
        balance = Counter()
        for case in story.cases:
            balance[case.mode] += 1 if case.targets else -1
        assert min(balance.values()) >= 0
    assert any(not case.targets for story in stories for case in story.cases)


def test_a_story_that_changes_no_field_is_one_case():
    (story,) = stories_of(seed=1, stories=1, plotlines="visit", items=8)
    assert [(case.mode, case.targets) for case in story.cases] == [("temporary_or_permanent", ())]


def test_padding_joins_the_cases_and_changes_no_profile():
    maker = StoryMaker(Config(seed=2, preset="stale-facts", filler=3000))
    plan, items = maker.plan(0), maker.story(0).items
    plain, padded = (cases_of(plan, maker.bank, Stream(0), each) for each in ((), items))
    assert len(items) > len(plan.items)
    assert [item_id for case in padded for item_id in case.item_ids] == [item.item_id for item in items]
    assert [case.after for case in padded] == [case.after for case in plain]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 110))
def test_the_reconcile_preset_on_more_seeds(seed):
    stories = stories_of(seed=seed, preset="reconcile")
    check_modes(stories)
    for story in stories:
        check_cases(story)
