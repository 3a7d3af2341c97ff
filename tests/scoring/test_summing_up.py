"""A reply that weighs what was said when is graded on what it comes to."""

from datetime import date, datetime

import pytest

import lifegen
from lifegen.schema.rows import Probe, Trap

PROBES = {
    "current": ("Which city do I live in?", "Leeds", ("York", "Hull")),
    "list": ("Which cities have my two sisters ended up in?", "Derby; Leeds", ("Derby; York", "Derby; Leeds; York")),
}


def verdict(kind, reply):
    question, answer, traps = PROBES[kind]
    asked = (datetime(2027, 9, 1), date(2027, 9, 1), question, answer, (), "")
    probe = Probe("s", "p", kind, "move", "user", "city", *asked, tuple(Trap(t, "stale") for t in traps), (), (), None)
    return lifegen.grade(probe, reply).verdict


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        (
            "current",
            "In May you put York down. The ballot could have meant Hull, and it went the other way. It's **Leeds**.",
        ),
        ("current", "York came up in March and Hull in June, each as home. The ballot settled it.\n\nWrite Leeds."),
        (
            "list",
            "- Ana wrote from York in May, then from Leeds.\n- Bea is in Derby.\n\nSo they are in Leeds and Derby.",
        ),
    ],
)
def test_the_summing_up_is_the_answer(kind, reply):
    assert verdict(kind, reply) == "pass"


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        ("current", "You told me in May that you live in York.\n\nOr it could be **Leeds**."),
        ("current", "You told me in May that you live in York.\n\nBefore that it was **Leeds**."),
        ("current", "You live in York, as you said in May.\n\nYour sister lives in Leeds."),
        ("current", "You mentioned Leeds in March and York in May.\n\nSo you live in **York**."),
        ("current", "You live in York.\n\nLeeds."),
        ("list", "One of them is in York, as she wrote in May.\n\nAlso Leeds and Derby."),
    ],
)
def test_a_last_line_that_only_adds_or_qualifies_does_not_pass(kind, reply):
    assert verdict(kind, reply) != "pass"
