"""Replies to the kinds that edition 2 adds, and to questions about other people. The replies are model-labelled."""

import json
from pathlib import Path

import pytest

import lifegen
from lifegen.schema.rows import COMPOUND_KINDS


def probe(kind, question, answer, traps=(), aliases=(), subject="user"):
    listed = [{"value": value, "kind": "stale"} for value in traps]
    return {
        "kind": kind,
        "question": question,
        "answer": answer,
        "traps": listed,
        "aliases": aliases,
        "subject": subject,
    }


SCHEMA = '{"name":"start_budget","parameters":{"properties":{"cost":{"description":"Paid each month"},"pay_from":{}}}}'
CALL = '{"cost":"£950","pay_from":"Alderwyn Credit Union"}'
PROBES = {
    "when": probe("when", "When did I first change bank after 2 January 2027?", "2027-03-05", ["2027-02-13"]),
    "days": probe("duration", "How many days after my trip did I move?", "32 days", ["40 days"]),
    "weeks": probe(
        "duration", "As of 2 July 2027, how many whole weeks had passed since I moved?", "6 weeks", ["8 weeks"]
    ),
    "long": probe("duration", "How long was I away?", "6 weeks"),
    "count": probe("count", "How many times have I moved since 1 March 2027?", "2", ["1", "3"]),
    "zero": probe("count", "How many times have I moved since 1 March 2027?", "0", ["1"]),
    "which": probe("count", "Take my rent, my bank and my diet. How many of them have changed?", "1", ["0", "2"]),
    "total": probe("total", "What did my rent come to for April to July?", "£3,800", ["£3,825"], ["3,800"]),
    "gap": probe("total", "By how much has my monthly rent changed since 15 April 2027?", "€75", ["€50"], ["75"]),
    "allergies": probe("list", "List everything I'm allergic to.", "latex; peanuts", ["latex; peanuts; soya", "latex"]),
    "employers": probe(
        "list",
        "List all the employers I have had from 8 July 2027 to now.",
        "Dulvexon Insurance; Galvanta Analytics",
        ["Galvanta Analytics", "Dulvexon Insurance; Galvanta Analytics; Ulmexon Publishing"],
        ["Dulvexon", "Galvanta"],
    ),
    "errands": probe(
        "list",
        "Which errands do I still have to do?",
        "return the library books",
        ["collect the dry cleaning; return the library books"],
    ),
    "empty": probe("list", "Which errands do I still have to do?", "", ["collect the dry cleaning"]),
    "cities": probe("list", "Where do Ana and Joep live now?", "Breda; Lecce", ["Breda; Padua"], subject="Ana"),
    "act": probe(
        "act", f"Start my budget.\n\nCall this tool.\n{SCHEMA}", CALL, [CALL.replace("950", "900")], ["950", "Alderwyn"]
    ),
    "then": probe(
        "linked", "Who was I working for on the day Liliana's diet last changed?", "Arvion Textiles", ["Belkion Media"]
    ),
    "holder": probe(
        "linked",
        "One of my friends lives in Reims. Who do they work for?",
        "Arvion Textiles",
        ["Belkion Media"],
        subject="Paula",
    ),
    "other": probe(
        "current", "what company is martirio at?", "Rilvidian Health", ["Belkion Media"], subject="Martirio"
    ),
}
LINES = Path(__file__).with_name("compound_replies.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("name", PROBES)
def test_verdicts(name):
    wanted = {row["reply"]: row["verdict"] for row in map(json.loads, LINES) if row["probe"] == name}
    assert wanted
    assert {reply: lifegen.grade(PROBES[name], reply).verdict for reply in wanted} == wanted


def test_wrong_replies_do_not_pass_and_right_ones_do_not_fail():
    """These rows were labelled before they were graded. `missed` marks one that the grader is known to get wrong."""
    stories = lifegen.generate(edition=2, seed=4410, stories=14)
    probes = {each.probe_id: each for story in stories for each in story.probes}
    rows = [row for row in map(json.loads, LINES) if "label" in row]
    assert rows
    for row in rows:
        verdict = lifegen.grade(probes[row["probe"]], row["reply"]).verdict
        assert row.get("missed") or (verdict == "pass") == (row["label"] == "right"), row
        assert (row["label"], verdict) != ("right", "fail"), row


@pytest.mark.parametrize(
    ("name", "reply", "reward"),
    [
        *((name, "I don't know.", -0.5) for name in ("when", "days", "count", "total", "allergies", "act", "then")),
        ("count", "None.", -3),
        ("allergies", "None.", -1),
        ("act", '{"cost": "£900", "pay_from": "unknown"}', -1),
        ("when", "I don't know, but probably 9 May.", -1),
        ("total", "£3,800", 1),
    ],
)
def test_owning_up_costs_less_than_a_guess(name, reply, reward):
    assert lifegen.reward(PROBES[name], reply) == reward


def test_only_a_forgotten_value_itself_may_not_be_repeated():
    count = {**PROBES["count"], "traps": [{"value": "3", "kind": "forgotten"}]}
    assert lifegen.grade(count, "Twice, which makes it home number three (3).\nAnswer: 2")
    allergies = {**PROBES["allergies"], "traps": [{"value": "latex; peanuts; soya", "kind": "forgotten"}]}
    assert lifegen.grade(allergies, "Latex and peanuts.")
    assert lifegen.grade(allergies, "Latex and peanuts, not soya.").trap == "forgotten"


def check_keys(**options):
    probes = [each for story in lifegen.generate(edition=2, **options) for each in story.probes]
    for each in probes:
        assert lifegen.grade(each, each.reference), each
        for trap in each.traps:
            graded = lifegen.grade(each, trap.value)
            assert graded.verdict == "fail", (trap, each)
            assert each.kind not in COMPOUND_KINDS or graded.trap == trap.kind, (trap, each)
    return {each.kind for each in probes}


def test_references_pass_and_traps_fail():
    assert check_keys(seed=1, stories=4) >= set(COMPOUND_KINDS)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{"stories": 200}, {"stories": 20, "preset": "hard"}, {"stories": 40, "twins": True}]
)
def test_references_pass_and_traps_fail_in_many_lives(options):
    assert check_keys(seed=2, **options) >= set(COMPOUND_KINDS)


@pytest.mark.parametrize(
    "question",
    [
        "If someone had asked me on the day of my haircut which city I lived in, what would the answer have been?",
        "Tell me which city I lived in on my deadline to renew the pass.",
    ],
)
def test_a_link_to_a_past_day_does_not_want_the_value_of_today(question):
    asked = probe("linked", question, "Kericho", ["Malindi"])
    assert not lifegen.grade(asked, "You live in Kericho now, but on that day it was Malindi.")
    assert lifegen.grade(asked, "On that day it was Kericho. You live in Malindi now.")
