"""Edition 2's queries, against a second evaluator that has only the saved rows."""

from collections import Counter

import pytest
from making import stories_of
from query_rules import queries_hold, saved
from second_evaluator import answer_from

from lifegen.dataset.maker import StoryMaker
from lifegen.keys import steps
from lifegen.schema.config import Config

OPERATIONS = {each.op for each in vars(steps).values() if isinstance(getattr(each, "op", None), str)} | {"premise"}


def test_a_second_evaluator_gets_every_answer():
    stories = [*stories_of(1, 8, edition=2), *stories_of(1, 1, preset="hard", filler=1)]
    assert set(sum(map(queries_hold, stories), Counter())) == OPERATIONS


@pytest.mark.slow
@pytest.mark.timeout(3600)
@pytest.mark.parametrize(
    ("count", "options"),
    [
        (1300, {}),
        (200, {"twins": True, "start": "2031-12-31"}),
        (200, {"preset": "stale-facts"}),
        (100, {"preset": "passport"}),
        (100, {"preset": "reconcile"}),
        (60, {"decoys": 0, "probes": 40}),
        (20, {"preset": "long"}),
        (20, {"preset": "hard", "filler": 1}),
    ],
)
def test_it_agrees_in_two_thousand_stories(count, options):
    maker = StoryMaker(Config(seed=2, edition=2, **options))
    assert all(queries_hold(maker.story(index)) for index in range(count))


@pytest.mark.parametrize(("seed", "start", "number"), [(556, "2027-12-31", 19), (811, "2028-02-28", 19)])
def test_evidence_holds_no_announcement_whose_withdrawal_it_lacks(seed, start, number):
    # In each, one chat gives a fact that a question needs, and announces a change to another that is called off.
    story = StoryMaker(Config(seed=seed, edition=2, preset="stale-facts", start=start)).story(number)
    assert any(event.op == "retract" for event in story.events)
    assert queries_hold(story)


def test_the_second_evaluator_notices_a_day_that_is_moved():
    rows = saved(stories_of(1, 1, plotlines="visa", kinds="when", items=8)[0])
    probe = next(probe for probe in rows["probes"] if probe["attribute"] == "visa")
    every = {item["item_id"] for item in rows["items"]}
    moved = [
        event | {"earliest": "2040-01-01", "latest": "2040-01-01"} if event["op"] == "close" else event
        for event in rows["events"]
    ]
    assert answer_from(rows["events"], every, probe) == probe["answer"] != answer_from(moved, every, probe)


def test_nobody_stays_in_a_job_whose_contract_has_ended():
    maker = StoryMaker(Config(seed=1, edition=2, preset="passport", plotlines="contract_end", items=12))
    verdicts = [telling for index in range(40) for telling in maker.plan(index).tellings if telling.sources]
    assert verdicts
    assert all(telling.claims["value"].role != "restated" for telling in verdicts)
