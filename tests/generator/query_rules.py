"""What must hold of edition 2's queries, going by the saved rows and the second evaluator."""

import json
import re
from collections import Counter
from datetime import date

from second_evaluator import Reader, answer_from, nodes_of

from lifegen.dataset.tables import encode_table
from lifegen.schema.rows import COMPOUND_KINDS
from lifegen.testing.log_reader import has_words

FORMS = {
    "when": r"\d{4}-\d\d-\d\d",
    "duration": r"\d+ (days|weeks)",
    "count": r"\d+",
    "total": r"\D+\d{1,3}(,\d{3})*",
    "act": r"\{.+\}",
}


def saved(story):
    tables = ("items", "events", "facts", "mentions", "probes")
    return {table: [json.loads(line) for line in encode_table(story, table).splitlines()] for table in tables}


def queries_hold(story):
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
