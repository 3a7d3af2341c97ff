"""Model-written, model-labelled replies that measure the grader. Never tune on them."""

import json
from pathlib import Path

import pytest

import lifegen


def rows_of(name):
    return [json.loads(line) for line in Path(__file__).with_name(name).read_bytes().splitlines()]


def check(rows, asked, settles, is_right):
    verdicts = [(lifegen.grade(asked(row), row["reply"]).verdict, row["expected"]) for row in rows]
    settled = [verdict == expected for verdict, expected in verdicts if verdict != "undecided"]
    print(f"{len(settled)} of {len(rows)} settled, {sum(settled)} right")
    assert len(settled) >= settles * len(rows) > 0
    assert sum(settled) >= is_right * len(settled)


@pytest.mark.parametrize(
    ("name", "settles", "is_right"), [("held_out.jsonl", 0.85, 0.98), ("held_out_edition2.jsonl", 0.95, 0.99)]
)
def test_the_grader_settles_most_replies_and_is_right_on_nearly_all_of_those(name, settles, is_right):
    check(rows_of(name), dict, settles, is_right)


@pytest.mark.slow
def test_so_does_the_grader_of_reads():
    sets = (lifegen.generate(seed=61877, preset="passport", stories=9, edition=edition) for edition in (1, 2))
    reads = {read.read_id: read for data in sets for story in data for read in story.reads}
    check(rows_of("held_out_reads.jsonl"), lambda row: reads[row["read_id"]], 0.95, 0.98)
