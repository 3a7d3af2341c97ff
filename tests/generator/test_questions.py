"""What edition 2 asks, and that a question gives nothing away. Figures are those of docs/generating.md."""

import json
from collections import Counter, defaultdict
from functools import cache
from statistics import mean

import pytest
from making import stories_of, text_of
from second_evaluator import nodes_of

from lifegen.dataset.maker import StoryMaker
from lifegen.harness.memories import BM25
from lifegen.schema.config import Config
from lifegen.schema.rows import COMPOUND_KINDS, DIRECT_KINDS

REQUESTS = ("presupposed", "sound_premise")


@cache
def asked(count, **options):
    """Each probe with its plan. No item is worded, which is far quicker."""
    maker = StoryMaker(Config(seed=3, edition=2, **options))
    return [(plan, probe) for plan, probes in map(maker.examined, range(count)) for probe in probes]


@pytest.fixture(params=[30, pytest.param(600, marks=pytest.mark.slow)])
def default(request):
    return asked(request.param)


def best_guess(pairs):
    """The share of labels that the commonest label for each clue gets right."""
    labels = defaultdict(Counter)
    for clue, label in pairs:
        labels[clue][label] += 1
    return sum(max(each.values()) for each in labels.values()) / sum(each.total() for each in labels.values())


def on_last_day(plan, probe):
    return probe.asked_at.date() == plan.today


def test_probes_come_along_the_way_and_ask_of_other_people(default):
    assert mean(on_last_day(*pair) for pair in default) <= 0.6
    assert mean(probe.subject != "user" for _, probe in default) >= 0.2
    along_the_way = {probe.kind for plan, probe in default if not on_last_day(plan, probe)}
    assert along_the_way >= {*DIRECT_KINDS, *REQUESTS, *COMPOUND_KINDS, "unknown"}


def test_neither_topic_nor_day_tells_whether_a_premise_is_sound(default):
    requests = [(plan, probe) for plan, probe in default if probe.kind in REQUESTS]
    assert best_guess(((probe.attribute, on_last_day(plan, probe)), probe.kind) for plan, probe in requests) <= 0.57


def test_a_premise_with_no_new_value_is_one_that_plainly_lapsed(default):
    lapsed = {probe.attribute for _, probe in default if probe.kind == "presupposed" and not probe.answer}
    assert "manager" in lapsed and lapsed <= {"manager", "work_email", "employer", "partner"}


def test_the_number_of_values_named_does_not_tell_that_an_answer_is_unknown(default):
    named = {"unknown": [], "known": []}
    for plan, probe in default:
        if probe.kind in ("unknown", "current", "control"):
            claims = [c for t in plan.tellings if t.place.day <= probe.asked_at.date() for c in t.claims.values()]
            values = {claim.value for claim in claims if claim.attribute.name == probe.attribute}
            named["known" if probe.answer else "unknown"].append(len(values))
    # The rule "so few values, so it is unknown", with each side given half the weight.
    for most in range(12):
        caught, wronged = (mean(count <= most for count in named[side]) for side in ("unknown", "known"))
        assert (caught + 1 - wronged) / 2 < 0.57


@pytest.mark.parametrize("kind", COMPOUND_KINDS)
def test_no_answer_is_much_the_commonest(default, kind):
    # A story has about one count, and 30 of them are too few to judge by.
    sample = max(default, asked(120), key=len) if kind == "count" else default
    probes = [probe for _, probe in sample if probe.kind == kind]
    assert all(probe.traps and probe.reference for probe in probes)
    assert best_guess((kind, probe.answer) for probe in probes) < (0.4 if kind == "count" else 0.15)


def test_the_past_is_asked_of_first_middle_and_last_values():
    places = Counter()
    for plan, probe in asked(3, preset="long"):
        if probe.kind == "historical":
            own = [
                e for e in plan.entries if (e.told.subject, e.told.attribute.name) == (probe.subject, probe.attribute)
            ]
            values = [e.told.value for e in own if not e.retracted and e.telling.place.day <= probe.asked_at.date()]
            if len(set(values)) > 1:
                places[
                    "first" if probe.answer == values[0] else "last" if probe.answer == values[-1] else "middle"
                ] += 1
    assert len(places) == 3 and max(places.values()) < 0.55 * places.total()


def test_a_long_life_does_not_repeat_a_question_whose_answer_stands():
    def gist(probe):
        steps = [
            {name: value for name, value in node.items() if name not in ("args", "evidence")}
            for node in nodes_of(json.loads(probe.query))
        ]
        return probe.story_id, str(steps).replace(probe.asked_at.date().isoformat(), "")

    gists = Counter(gist(probe) for _, probe in asked(3, preset="long"))
    assert max(gists.values()) == 1


def test_it_asks_what_the_first_edition_only_tells(default):
    steps = [node for _, probe in default for node in nodes_of(json.loads(probe.query))]
    assert {("end", "visa"), ("start", "appointment"), ("held", "allergy")} <= {
        (node["op"], node.get("attribute")) for node in steps
    }
    assert max(int(node["result"]) for node in steps if node["op"] == "moves") > 1


def test_it_asks_in_the_gap_before_a_correction_and_of_the_days_between_two_dates():
    gaps = Counter()
    for plan, probe in asked(30, plotlines="correction,provider_switch", manners="corrected", items=24):
        for entry in (e for e in plan.entries if e.corrects and e.told.attribute.name == probe.attribute):
            wrong = entry.corrects
            if probe.kind in DIRECT_KINDS and probe.asked_at.date() < entry.telling.place.day:
                gaps["before"] += probe.answer == wrong.told.value != entry.told.value
            first, last = sorted((wrong.valid_from, entry.valid_from))
            gaps["between"] += probe.kind == "historical" and first < probe.about < last
    assert min(gaps["before"], gaps["between"]) > 2


def test_filler_adds_probes_and_changes_none():
    bare, padded = ({probe for _, probe in asked(4, filler=words)} for words in (0, 750_000))
    assert bare < padded
    assert len(padded) > 2 * len(bare)


@pytest.mark.parametrize(
    ("count", "kinds"), [(8, ("linked", "act")), pytest.param(200, COMPOUND_KINDS, marks=pytest.mark.slow)]
)
def test_twins_share_a_question_and_never_its_answer(count, kinds):
    probes = {probe.probe_id: probe for _, probe in asked(count, twins=True)}
    linked = [(probe, probes[probe.twin_probe_id]) for probe in probes.values() if probe.twin_probe_id]
    assert all(twin.twin_probe_id == probe.probe_id for probe, twin in linked)
    assert all(twin.question == probe.question and twin.answer != probe.answer for probe, twin in linked)
    assert {probe.kind for probe, _ in linked} >= {*DIRECT_KINDS, *kinds}
    assert all(probe.twin_probe_id for probe in probes.values() if probe.kind in DIRECT_KINDS)


def test_a_veiled_fact_counts_its_sources_as_hops(default):
    for plan, probe in default:
        for telling in plan.tellings if probe.kind in ("current", "control") else ():
            if telling.claims["value"].value == probe.answer and telling.place.item_id in probe.evidence:
                assert set(telling.sources) <= set(probe.evidence)
                assert probe.hops > len(telling.sources)


def test_hard_lives_ask_sixty_deep_questions_of_every_kind():
    lives = defaultdict(list)
    for _, probe in asked(2, preset="hard"):
        lives[probe.story_id].append(probe)
    for probes in lives.values():
        assert len(probes) >= 60
        assert len({probe.kind for probe in probes}) == 14
        assert all(min(probe.hops, len(probe.evidence)) > 1 for probe in probes if probe.evidence)


@pytest.mark.slow
def test_bm25_seldom_finds_all_the_evidence_in_a_hard_life():
    found = []
    for story in stories_of(1, 8, preset="hard"):
        assert 100_000 <= sum(len(text_of(item).split()) for item in story.items) < 105_000
        memory, unread = BM25(), list(story.items)
        for probe in (probe for probe in story.probes if probe.evidence):
            while unread and unread[0].at < probe.asked_at:
                memory.add(unread.pop(0))
            found.append({story.items[n].item_id for n in memory.ranked(probe.question)[:5]} >= set(probe.evidence))
    print(f"BM25 finds all the evidence for {mean(found):.1%} of {len(found)}")
    assert mean(found) <= 0.1
