"""No rule that looks only at where values appear solves a set."""

from collections import Counter
from itertools import chain
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from making import seeds, starts, stories_of, story_of, text_of

from lifegen.baselines.bounds import luck_limit
from lifegen.baselines.positions import POSITION_RULES, Sighting, candidates, position_scores, sightings
from lifegen.schema.config import SPLITS
from lifegen.schema.rows import DIRECT_KINDS


def twin_pairs(seed, preset, **options):
    one, other = (story_of(seed, index, twins=True, preset=preset, **options) for index in (0, 1))
    by_id = {probe.probe_id: probe for probe in other.probes}
    return one, other, [(probe, by_id[probe.twin_probe_id]) for probe in one.probes if probe.twin_probe_id]


@pytest.mark.parametrize(("edition", "examples"), [(1, 15), pytest.param(2, 40, marks=pytest.mark.slow)])
def test_no_function_of_mention_order_gets_a_twin_pair_right(edition, examples):
    met = []

    @settings(max_examples=examples)
    @given(seeds, st.sampled_from(["default", "stale-facts"]), st.data())
    def check(seed, preset, data):
        one, other, pairs = twin_pairs(seed, preset, edition=edition)
        choose = data.draw(st.functions(like=lambda seen, about: 0, returns=st.integers(0, 50), pure=True))

        def answer(story, probe):
            seen = tuple(sightings(story, probe))
            return seen[choose(seen, probe.about) % len(seen)].value

        for probe, twin in (pair for pair in pairs if pair[0].kind in DIRECT_KINDS):
            met.append(probe)
            assert not (answer(one, probe) == probe.answer and answer(other, twin) == twin.answer)

    check()
    assert len(met) >= 2 * examples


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


@pytest.mark.parametrize(("edition", "examples", "stories"), [(1, 10, 3), (2, 7, 2)])
def test_no_position_rule_passes_40_percent_of_direct_probes(edition, examples, stories):
    """One draw is too small to show much, so the draws are judged together too."""
    drawn = []

    def assert_within_luck(sample):
        for name, groups in position_scores(sample).items():
            right, asked = groups["direct"]
            assert right / asked <= luck_limit(0.4, asked), name
        return asked

    @settings(max_examples=examples)
    @given(seeds, starts, st.sampled_from(SPLITS))
    def check(seed, start, split):
        drawn.append(stories_of(seed, stories, edition=edition, start=start, split=split))
        assert_within_luck(drawn[-1])

    check()
    assert assert_within_luck(chain(*drawn)) >= 100


@pytest.mark.slow
@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("preset", ["default", "stale-facts"])
def test_position_ceilings_on_500_stories(preset, edition):
    for name, groups in position_scores(stories_of(7, 500, preset=preset, edition=edition)).items():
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
