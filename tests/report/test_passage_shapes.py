import json

import pytest
import report_lives
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from lifegen import LifegenError
from lifegen.report.blocks import blocks_of
from lifegen.report.differences import differences_of
from lifegen.report.passages import passages_of
from lifegen.report.picture import axis_of, rows_of
from lifegen.report.steps import steps_of
from lifegen.schema.rows import Turn


def shapes(text, speaker="user"):
    blocks = blocks_of(Turn(speaker, text))
    return [(block.kind, [[text[slice(*span)] for span in line.spans] for line in block.lines]) for block in blocks]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a | b\n-|:-:\n1 | 2\nend", [("table", [["a", "b"], ["1", "2"]]), ("prose", [["end"]])]),
        ("||b|\r\n|-|-|\r\n|1 \\| 2||3|", [("table", [["", "b"], ["1 \\| 2", "", "3"]])]),
        ("this | that\n---", [("prose", [["this | that\n---"]])]),
        ("````\n```\n  From: x\n````\nend", [("code", [["```\n  From: x"]]), ("prose", [["end"]])]),
        ("```sh\nnever closed", [("code", [["never closed"]])]),
        ("```one line```", [("prose", [["```one line```"]])]),
        ("From: A\nTo: B\nHi\n> was", [("headers", [["From: A\nTo: B"]]), ("prose", [["Hi"]]), ("quote", [["> was"]])]),
        ('{"a": [1, {}], "b": "}"}', [("code", [["{"], ['"a": ['], ["1,"], ["{}"], ["],"], ['"b": "}"'], ["}"]])]),
        ("42", [("prose", [["42"]])]),
    ],
)
def test_a_turn_falls_into_blocks(text, expected):
    assert shapes(text) == expected


@given(st.lists(st.sampled_from(["x", " ", "\n", "\n", "|", "\n|-|\n", "\n```\n", "From:", ">", "[", "]", "1", ","])))
def test_blocks_lose_no_word_and_repeat_none(parts):
    text = "".join(parts)
    kept = "".join(cell for _, lines in shapes(text) for line in lines for cell in line)
    assert [each for each in kept if each not in " \n|-`"] == [each for each in text if each not in " \n|-`"]


def test_an_item_that_the_twin_lacks_differs_throughout():
    story, twin = report_lives.twins()
    item = story.items[4]
    found = differences_of(story, evolve(twin, items=twin.items[:4]))
    assert found.keys() == {story.items[1].item_id, item.item_id}
    assert found[item.item_id] == {place: [(0, len(turn.text))] for place, turn in enumerate(item.turns)}


def test_a_verdict_that_names_no_value_is_on_the_timeline():
    story = report_lives.twins()[0]
    gym = next(row for row in rows_of(story, passages_of(story), axis_of(story)) if row.attribute == "gym")
    assert [dot.number for dot in gym.dots if dot.tone == "true"] == [2]


def test_a_step_used_twice_is_listed_once_and_a_damaged_query_is_named():
    probe, leaf = report_lives.twins()[0].probes[0], report_lives.node("value", "1")
    steps = steps_of(evolve(probe, query=json.dumps(report_lives.node("sum", "2", leaf, leaf))))
    assert [(step.op, step.inputs) for step in steps] == [("value", ()), ("sum", (1, 1))]
    for query in ("{", "[]", '{"args": []}'):
        with pytest.raises(LifegenError, match=probe.probe_id):
            steps_of(evolve(probe, query=query))
