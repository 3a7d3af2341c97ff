"""No rule that looks only at where values appear solves a set."""

from collections import Counter
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from making import seeds, stories_of, story_of, text_of

from lifegen.baselines.positions import POSITION_RULES, Sighting, candidates, position_scores, sightings
from lifegen.schema.rows import DIRECT_KINDS


def twin_pairs(seed, preset):
    one, other = (story_of(seed, index, twins=True, preset=preset) for index in (0, 1))
    by_id = {probe.probe_id: probe for probe in other.probes}
    return one, other, [(probe, by_id[probe.twin_probe_id]) for probe in one.probes if probe.twin_probe_id]


@settings(max_examples=15)
@given(seeds, st.sampled_from(["default", "stale-facts"]), st.data())
def test_no_function_of_mention_order_gets_a_twin_pair_right(seed, preset, data):
    one, other, pairs = twin_pairs(seed, preset)
    choose = data.draw(st.functions(like=lambda seen, about: 0, returns=st.integers(0, 50), pure=True))

    def answer(story, probe):
        seen = tuple(sightings(story, probe))
        return seen[choose(seen, probe.about) % len(seen)].value

    assert pairs
    for probe, twin in pairs:
        assert not (answer(one, probe) == probe.answer and answer(other, twin) == twin.answer)


@pytest.mark.parametrize("preset", ["default", "stale-facts", "long"])
@settings(max_examples=3)
@given(seed=seeds)
def test_twins_differ_in_their_answers_alone(preset, seed):
    one, other, pairs = twin_pairs(seed, preset)
    assert (one.twin_story_id, other.twin_story_id) == (other.story_id, one.story_id)
    assert (one.people, one.region, one.plotlines, one.today) == (
        other.people,
        other.region,
        other.plotlines,
        other.today,
    )
    assert [(item.at, item.channel) for item in one.items] == [(item.at, item.channel) for item in other.items]
    assert len(pairs) == sum(probe.kind in DIRECT_KINDS for probe in one.probes)
    for probe, twin in pairs:
        assert twin.twin_probe_id == probe.probe_id
        assert (probe.question, probe.asked_at, probe.about) == (twin.question, twin.asked_at, twin.about)
        assert probe.answer != twin.answer
        assert candidates(probe) == candidates(twin)
        assert sightings(one, probe) == sightings(other, twin)


@settings(max_examples=2)
@given(seed=seeds)
def test_no_position_rule_passes_60_percent_of_200_direct_probes(seed):
    for name, groups in position_scores(stories_of(seed, 36)).items():
        right, asked = groups["direct"]
        assert asked >= 200
        assert right / asked <= 0.6, name


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["default", "stale-facts"])
def test_position_ceilings_on_500_stories(preset):
    for name, groups in position_scores(stories_of(7, 500, preset=preset)).items():
        assert set(groups) == {"direct", *DIRECT_KINDS}
        for group, (right, asked) in groups.items():
            assert right / asked <= (0.4 if group == "direct" else 0.5), (name, group)


def test_position_rules_pick_what_their_names_say():
    day = story_of(0).start
    days = [day.replace(month=month) for month in range(1, 7)]
    speakers = ["user"] * 5 + ["third_party"]
    seen = [Sighting(*fields) for fields in zip("ABBCDA", range(6), days, speakers, strict=True)]
    about = day.replace(month=4, day=28)
    assert {name: rule(seen, about) for name, rule in POSITION_RULES.items()} == {
        "first_mention": "A",
        "second_mention": "B",
        "second_to_last_mention": "D",
        "last_mention": "A",
        "most_frequent": "A",
        "least_frequent": "D",
        "last_said_by_user": "D",
        "last_before_day": "C",
        "nearest_to_day": "D",
    }


def test_the_hour_of_a_probe_does_not_show_its_kind():
    probes = [probe for story in stories_of(11, 20) for probe in story.probes]
    assert all(7 <= probe.asked_at.hour <= 23 for probe in probes)
    assert Counter(probe.asked_at.time() for probe in probes).most_common(1)[0][1] <= 2


def test_chats_with_evidence_look_like_the_rest():
    figures = {True: [], False: []}
    for story in stories_of(11, 40):
        evidence = {item for probe in story.probes for item in probe.evidence}
        for item in (item for item in story.items if item.channel == "chat"):
            row = Counter(
                words=len(text_of(item).split()), turns=len(item.turns), hour=item.at.hour, id=int(item.item_id[0], 16)
            )
            figures[item.item_id in evidence].append(row)
    for figure in ("words", "turns", "hour", "id"):
        with_evidence, without = (mean(row[figure] for row in figures[side]) for side in (True, False))
        assert with_evidence == pytest.approx(without, rel=0.1), figure
