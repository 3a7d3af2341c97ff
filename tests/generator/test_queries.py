"""Edition 2's queries, against a second evaluator that has only the saved rows."""

import json
import re
from collections import Counter
from datetime import date

import pytest
from making import stories_of
from second_evaluator import Reader, answer_from, nodes_of

from lifegen.dataset.maker import StoryMaker
from lifegen.dataset.tables import encode_table
from lifegen.keys import steps
from lifegen.schema.config import Config
from lifegen.schema.rows import COMPOUND_KINDS
from lifegen.testing.log_reader import has_words

FORMS = {
    "when": r"\d{4}-\d\d-\d\d",
    "duration": r"\d+ (days|weeks)",
    "count": r"\d+",
    "total": r"\D+\d{1,3}(,\d{3})*",
    "act": r"\{.+\}",
}
OPERATIONS = {each.op for each in vars(steps).values() if isinstance(getattr(each, "op", None), str)} | {"premise"}


def saved(story):
    tables = ("items", "events", "facts", "mentions", "probes")
    return {table: [json.loads(line) for line in encode_table(story, table).splitlines()] for table in tables}


def check(story):
    """Returns the operations that it saw."""
    rows, seen_operations = saved(story), Counter()
    for probe in rows["probes"]:
        seen = {item["item_id"] for item in rows["items"] if item["at"] < probe["asked_at"]}
        nodes, evidence = list(nodes_of(json.loads(probe["query"]))), set(probe["evidence"])
        reader = Reader(rows["events"], seen, probe["asked_at"][:10])
        assert [reader.result(node) for node in nodes] == [node["result"] for node in nodes], probe
        assert nodes[0]["result"] == probe["answer"], probe
        assert {item for node in nodes for item in node["evidence"]} == evidence <= seen, probe
        assert answer_from(rows["events"], evidence, probe) == probe["answer"], probe
        assert probe["hops"] >= 1
        assert sum(tag.startswith("manner:") for tag in probe["tags"]) == 1, probe
        if probe["kind"] in COMPOUND_KINDS:
            check_compound(rows, probe, nodes, seen)
        seen_operations.update(node["op"] for node in nodes)
    assert len({probe["probe_id"] for probe in rows["probes"]}) == len(rows["probes"])
    return seen_operations


def check_compound(rows, probe, nodes, seen):
    for node in (node for node in nodes if node["evidence"]):
        assert answer_from(rows["events"], seen - set(node["evidence"]), probe) != probe["answer"], probe
        check_against_the_text(rows, probe, node)
    candidates = [probe["answer"], *(trap["value"] for trap in probe["traps"])]
    assert len(set(candidates)) == len(candidates), probe
    assert all(re.fullmatch(FORMS.get(probe["kind"], ".*"), each) for each in candidates), probe

    question = probe["question"]
    for node in nodes:
        for day in filter(None, map(node.get, ("since", "after", "last"))):
            assert has_words(question, f"{date.fromisoformat(day):%d %B %Y}".lstrip("0")), probe
        if node["op"] == "value":
            assert not has_words(question, node["result"]), probe
    if probe["kind"] == "act":
        schema = json.loads(question.splitlines()[-1])
        assert schema["parameters"]["required"] == list(json.loads(probe["answer"]))
    elif probe["kind"] == "list":
        assert not any(has_words(question, value) for value in probe["answer"].split("; ") if value), probe


def check_against_the_text(rows, probe, node):
    """A step's evidence names what the step finds, and the whole story's truth bears it out."""
    named = {mention["value"] for mention in rows["mentions"] if mention["item_id"] in node["evidence"]}
    if node["op"] in ("change", "start", "end", "due"):
        assert node["result"] in named, probe
    elif node["op"] in ("history", "held"):
        assert named.issuperset(filter(None, node["result"].split("; "))), probe
    elif node["op"] == "value":
        # An amount may be told as a step from the one before.
        assert node["result"] in named or node["attribute"] in ("rent", "grocery_budget"), probe
        found = {argument["op"] == "holder": argument["result"] for argument in node["args"]}
        about = (node.get("subject") or found[True], node["attribute"], node["result"])
        day = node.get("on") or found.get(False, probe["asked_at"][:10])
        facts = [fact for fact in rows["facts"] if (fact["subject"], fact["attribute"], fact["value"]) == about]
        assert any(fact["valid_from"] <= day <= (fact["valid_until"] or day) for fact in facts), probe


def test_a_second_evaluator_gets_every_answer():
    stories = [*stories_of(1, 8, edition=2), *stories_of(1, 1, preset="hard", filler=1)]
    assert set(sum(map(check, stories), Counter())) == OPERATIONS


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
    assert all(check(maker.story(index)) for index in range(count))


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
