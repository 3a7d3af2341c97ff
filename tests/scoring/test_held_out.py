"""Model-written, model-labelled replies that measure the grader. Never tune on them."""

import json
from pathlib import Path

import lifegen

ROWS = [json.loads(line) for line in Path(__file__).with_name("held_out.jsonl").read_text("utf-8").splitlines()]


def test_the_grader_settles_85_percent_and_is_right_on_98_percent_of_those():
    verdicts = [(lifegen.grade(row, row["reply"]).verdict, row["expected"]) for row in ROWS]
    settled = [verdict == expected for verdict, expected in verdicts if verdict != "undecided"]
    assert len(settled) >= 0.85 * len(ROWS) > 0
    assert sum(settled) >= 0.98 * len(settled)
