"""The veiled manners: a verdict names no value, and everything else is the same whichever truth is drawn."""

from collections import Counter
from datetime import timedelta

import pytest
from making import stories_of, text_of

from lifegen.dataset.maker import StoryMaker
from lifegen.planning.offers import Handle
from lifegen.schema.config import VEILED_MANNERS, Config
from lifegen.schema.errors import ConfigError
from lifegen.schema.rows import DIRECT_KINDS
from lifegen.testing import truth
from lifegen.world.regions import amount


def plans_of(seed, count, **options):
    maker = StoryMaker(Config(seed=seed, edition=2, **options))
    return [maker.plan(index) for index in range(count)]


def own_direct(story):
    return [probe for probe in story.probes if probe.kind in DIRECT_KINDS and probe.subject == "user"]


@pytest.mark.parametrize("manner", VEILED_MANNERS)
def test_twins_differ_in_their_answers_and_in_no_mention(manner):
    one, other = stories_of(4, 2, manners=manner, twins=True, plotlines="budget,reorg,provider_switch,allergy")

    def layout(story):
        place = {item.item_id: number for number, item in enumerate(story.items)}
        return [(place[m.item_id], m.subject, m.value, m.role) for m in story.mentions if m.attribute]

    assert layout(one) == layout(other)
    answers = {probe.probe_id: probe.answer for probe in other.probes}
    asked = [probe for probe in own_direct(one) if f"manner:{manner}" in probe.tags]
    assert asked
    assert all(probe.answer != answers[probe.twin_probe_id] and len(probe.evidence) > 1 for probe in asked)
    for rule in truth.RULES:
        rule(one)
        rule(other)


def test_a_list_of_options_is_the_same_text_in_both_twins():
    compared = 0
    for seed in range(3):
        one, other = stories_of(seed, 2, manners="apart", twins=True, items=30)
        listed = {m.item_id for m in one.mentions if m.role == "offered"}
        for item, twin in zip(one.items, other.items, strict=True):
            verdicts = [e for s, i in ((one, item), (other, twin)) for e in s.events if e.item_id == i.item_id]
            if item.item_id in listed and not verdicts:
                assert text_of(item) == text_of(twin)
                compared += 1
    assert compared > 4


def test_a_handle_fits_one_option_and_every_kind_is_used():
    kinds = Counter()
    for telling in (each for plan in plans_of(1, 25, manners="apart") for each in plan.tellings):
        if isinstance(handle := telling.details.get("handle"), Handle):
            options = handle.offer.options
            fits = {
                "feature": [o for o in options if o.feature == options[handle.place].feature],
                "backer": [o for o in options if o.backer == options[handle.place].backer],
                "lowest": [o for o in options if o.measure == min(each.measure or 0 for each in options)],
                "highest": [o for o in options if o.measure == max(each.measure or 0 for each in options)],
                "place": [options[handle.place]],
            }
            assert [option.value for option in fits[handle.kind]] == [telling.claims["value"].value]
            kinds[handle.kind] += 1
    assert len(kinds) == 5


def test_a_relative_change_is_the_old_sum_and_the_step_and_is_written_nowhere():
    changes = [(p, e) for p in plans_of(2, 8, manners="relative") for e in p.entries if "step" in e.telling.details]
    assert changes
    for _, entry in changes:
        sign = -1 if "lowered" in entry.telling.wording else 1
        assert amount(entry.told.value) == amount(entry.replaces.told.value) + sign * amount(
            entry.telling.details["step"]
        )
    (story,) = stories_of(2, 1, manners="relative", plotlines="budget", items=12)
    probe = next(probe for probe in story.probes if probe.kind == "current")
    text = "\n".join(map(text_of, story.items)).lower()
    assert probe.answer.lower() not in text
    assert sum(trap.value.lower() not in text for trap in probe.traps) >= 2


def test_a_copied_value_is_the_one_that_its_model_had_on_the_day():
    moved = 0
    for plan in plans_of(3, 15, manners="by_reference"):
        for telling in (each for each in plan.tellings if "model" in each.details):
            told = telling.claims["value"]
            theirs = [
                e for e in plan.entries if (e.told.who, e.told.attribute) == (telling.details["model"], told.attribute)
            ]
            (held,) = [entry for entry in theirs if entry.holds_on(telling.place.day)]
            assert held.told.value == told.value
            assert held.telling.place.item_id in telling.sources
            moved += len(theirs) > 1
    assert moved


def test_an_offer_or_a_condition_sometimes_changes_nothing():
    for manner in ("apart", "conditional"):
        verdicts = [t for plan in plans_of(5, 25, manners=manner) for t in plan.tellings if t.sources]
        roles = Counter(telling.claims["value"].role for telling in verdicts)
        assert 0 < roles["restated"] < len(verdicts) / 2


@pytest.mark.parametrize("manners", ["stated", "implied,relative"])
def test_changes_are_told_only_in_the_manners_asked_for(manners):
    tellings = [telling for plan in plans_of(6, 10, manners=manners) for telling in plan.tellings]
    changes = [telling for telling in tellings if telling.claims["value"].role != "stated"]
    assert {tag[7:] for each in changes for tag in each.tags if tag.startswith("manner:")} == set(manners.split(","))


@pytest.mark.parametrize("decoys", [0, 1, 6])
def test_decoys_sets_the_wrong_values_of_an_asked_fact(decoys):
    plans = plans_of(7, 6, decoys=decoys, plotlines="vital_record,goal,preference")
    counts = {len(each.candidates) for plan in plans for each in plan.subjects if each.questions}
    assert min(counts) == decoys + 1


def test_a_correct_memory_notes_the_options_until_their_verdict():
    (story,) = stories_of(1, 1, manners="apart", plotlines="provider_switch", items=12)
    notes = [edit for edit in story.edits if edit.attribute.endswith("_option")]
    offered = {mention.value for mention in story.mentions if mention.role == "offered"}
    assert all(any(value in edit.value for edit in notes) for value in offered)
    assert Counter(edit.op for edit in notes) == {"add": len(offered), "delete": len(offered)}


def test_a_case_holds_the_options_that_its_verdict_points_to():
    maker = StoryMaker(Config(seed=8, edition=2, preset="reconcile"))
    seen = 0
    for index in range(8):
        story = maker.story(index)
        for telling in maker.plan(index).tellings:
            if "handle" in telling.details and telling.claims["value"].role != "stated":
                (case,) = [case for case in story.cases if telling.place.item_id in case.item_ids]
                assert set(telling.sources) <= set(case.item_ids)
                seen += 1
    assert seen


def test_jobs_start_and_appointments_fall_on_working_days():
    days = [
        (plan.supply.region, entry.told.day)
        for plan in plans_of(9, 60, plotlines="job_change,promotion,reschedule,booking", items=30, start="2027-11-01")
        for entry in plan.entries
        if entry.told.day and entry.told.attribute.name in ("employer", "job_title", "appointment")
    ]
    assert len(days) > 100
    assert not [day for region, day in days if day.weekday() > 4 or region.is_holiday(day)]
    assert any(region.is_holiday(day + timedelta(1)) or region.is_holiday(day - timedelta(1)) for region, day in days)


@pytest.mark.parametrize("option", [{"manners": "apart"}, {"decoys": 0}, {"regions": "kenya"}])
def test_a_new_option_implies_the_second_edition_and_is_refused_in_the_first(option):
    assert Config(seed=1, **option).edition_made == 2
    with pytest.raises(ConfigError, match=f"edition 1 has no {next(iter(option))}"):
        Config(seed=1, edition=1, **option)
