"""Model-written, model-labelled replies that measure the grader. Never tune on them."""

import json
from pathlib import Path

import pytest

import lifegen


@pytest.mark.parametrize(
    ("name", "settles", "is_right"), [("held_out.jsonl", 0.85, 0.98), ("held_out_edition2.jsonl", 0.95, 0.99)]
)
def test_the_grader_settles_most_replies_and_is_right_on_nearly_all_of_those(name, settles, is_right):
    rows = [json.loads(line) for line in Path(__file__).with_name(name).read_bytes().splitlines()]
    verdicts = [(lifegen.grade(row, row["reply"]).verdict, row["expected"]) for row in rows]
    settled = [verdict == expected for verdict, expected in verdicts if verdict != "undecided"]
    assert len(settled) >= settles * len(rows) > 0
    assert sum(settled) >= is_right * len(settled)
