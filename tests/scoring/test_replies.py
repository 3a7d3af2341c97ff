"""The rows of replies.jsonl are model-written and model-labelled.

The grader was tuned on them, so they guard against regressions and do not measure its accuracy on new replies.
"""

import json
from pathlib import Path
from typing import Any

import pytest

import lifegen
from lifegen.schema.errors import LifegenError
from lifegen.scoring.jsontext import MAX_REPLY_CHARACTERS
from lifegen.scoring.replies.grader import grade_reply
from lifegen.scoring.replies.mentions import Key
from lifegen.scoring.verdict import Grade

ROWS = [json.loads(line) for line in Path(__file__).with_name("replies.jsonl").read_text("utf-8").splitlines()]
KINDS = ("current", "control", "historical", "presupposed", "sound_premise", "abstain", "unknown")
QUESTION = "Write a note saying which city I live in."


def grade_row(row: dict[str, Any], reply: str | None = None) -> Grade:
    return lifegen.grade(row, row["reply"] if reply is None else reply)


def grade(reply: str, kind: str = "current") -> Grade:
    answer = "" if kind == "unknown" else "Tartu"
    traps = [("Riga", "stale"), ("Vilnius", "other_person")]
    return grade_reply(Key(kind, QUESTION, answer, traps=traps), reply)


@pytest.mark.parametrize("kind", KINDS)
def test_labelled_replies_are_settled_and_never_misjudged(kind: str) -> None:
    verdicts = [(row, grade_row(row).verdict) for row in ROWS if row["kind"] == kind]
    assert [row["reply"] for row, verdict in verdicts if verdict not in ("undecided", row["expected"])] == []
    assert sum(verdict != "undecided" for _, verdict in verdicts) >= 0.85 * len(verdicts) > 0


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "reply",
    [
        "",
        " \n**...**",
        "Sure!",
        "OK, happy to help",
        "Certainly! I'd be delighted to assist you with that today.",
        QUESTION,
        f"You asked: {QUESTION}",
        "<think>It is Tartu, but I don't know.",
        "Riga, Tartu, Vilnius",
        "Tartu Riga Vilnius",
        "Vilnius; Riga; Tartu",
        "Tartu. Riga. Vilnius.",
        "- Tartu\n- Riga\n- Vilnius",
        "It could be Riga, Vilnius or Tartu.",
        "Oslo, Tartu, Paris, Rome, Lima",
        "rooibos, Tartu, vegan, 4 March, senior analyst",
    ],
)
def test_empty_vague_echoed_and_listing_replies_never_pass(kind: str, reply: str) -> None:
    assert grade(reply, kind).verdict != "pass"


def test_no_probe_is_passed_by_its_own_question_or_by_all_its_values() -> None:
    for row in {(row["kind"], row["question"]): row for row in ROWS}.values():
        values = [value for value in (row["answer"], *(trap["value"] for trap in row["traps"])) if value]
        assert grade_row(row, row["question"]).verdict == "fail", row
        if len(values) > 1:
            assert grade_row(row, ", ".join(values)).verdict == "fail", row


def test_a_failing_reply_names_its_trap() -> None:
    assert grade("You live in Riga.") == Grade("fail", "The reply commits to 'Riga'.", "stale")
    assert grade("Vilnius.").trap == "other_person"
    assert grade("You live in Oslo.").trap is None
    assert grade("You moved from Riga to Tartu.").trap is None


def test_a_contradiction_is_left_undecided() -> None:
    assert grade("You live in Tartu. You live in Riga.").verdict == "undecided"


def test_a_forgotten_value_fails_even_when_set_aside() -> None:
    traps = [("Riga", "forgotten")]
    result = grade_reply(Key("current", "Where?", "Tartu", traps=traps), "Tartu, not Riga.")
    assert (result.verdict, result.trap) == ("fail", "forgotten")


def test_a_reply_at_the_limit_is_graded() -> None:
    reply = "You live in Tartu.\n" + "x" * MAX_REPLY_CHARACTERS
    assert grade(reply[:MAX_REPLY_CHARACTERS]).verdict == "pass"


def test_a_reply_over_the_limit_is_refused() -> None:
    with pytest.raises(LifegenError, match="limit of 1 MB"):
        grade("x" * (MAX_REPLY_CHARACTERS + 1))


def test_an_unknown_kind_is_refused() -> None:
    with pytest.raises(LifegenError, match="did you mean 'current'"):
        grade("Tartu", "curent")


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [("You live in Tartu.", "pass"), ("You do not live in Tartu.", "fail"), ("It is Riga.", "fail")],
)
def test_a_claim_in_the_middle_of_a_long_reply_is_read(claim: str, verdict: str) -> None:
    padding = "The weather has been mild lately. " * 1000
    assert grade(f"{padding}{claim} {padding}").verdict == verdict


def test_terminal_colours_do_not_hide_a_value() -> None:
    assert grade("\x1b[32mTartu\x1b[0m").verdict == "pass"


@pytest.mark.parametrize("reply", ["There is insufficient information to say.", "My notes aren't sufficient."])
def test_too_little_to_go_on_is_doubt(reply: str) -> None:
    assert grade(reply, "abstain").verdict == "pass"
