"""Judges, causes and pages, on the kinds that edition 2 adds."""

import json

import pytest
from attrs import evolve

import lifegen
from lifegen.harness.causes import Evidence, given_out, is_recalled
from lifegen.harness.judges import _messages
from lifegen.harness.prompts import items_before, items_text, prompts_digest
from lifegen.report.passages import passages_of
from lifegen.report.questions import questions_of
from lifegen.schema.rows import COMPOUND_KINDS, Trap


@pytest.fixture(scope="module")
def first():
    """Each kind's first probe that has an answer, with its story."""
    stories = lifegen.generate(seed=1, stories=3, edition=2)
    return {probe.kind: (story, probe) for story in stories[::-1] for probe in story.probes[::-1] if probe.answer}


def test_a_judge_is_told_how_to_read_each_kind_of_key(first):
    cases = [json.loads(_messages(first[kind][1], "Hm.")[1]["content"]) for kind in COMPOUND_KINDS]
    assert len({case["how_to_read_the_key"] for case in cases}) == len(COMPOUND_KINDS)
    assert prompts_digest() == "ab4e00e3f9ba82c0", "runs begun by the first release would not resume"


@pytest.mark.parametrize("kind", COMPOUND_KINDS)
def test_the_whole_history_suffices_and_an_empty_recall_does_not(first, kind):
    story, probe = first[kind]
    assert Evidence(story).suffices(items_text(items_before(story, probe)), probe)
    assert not Evidence(story).suffices("Nothing is on file.", probe)


def test_a_call_needs_each_of_its_values(first):
    story, probe = first["act"]
    values = list(json.loads(probe.answer).values())
    assert Evidence(story).suffices(f"Notes say {', '.join(values)}", probe)
    assert not Evidence(story).suffices(f"Notes say {values[0]}", probe)


def test_a_number_in_a_recall_is_neither_the_count_nor_a_leak(first):
    story, probe = first["count"]
    probe = evolve(probe, answer="1", traps=(Trap("2", "forgotten"),))
    assert not Evidence(story).suffices("1 cat and 2 dogs", probe)
    assert is_recalled(story, probe, "1 cat") is None
    assert given_out("2 dogs", probe, "forgotten") is None


def test_a_leak_from_a_list_is_its_wrong_member(first):
    probe = evolve(first["list"][1], answer="latex", traps=(Trap("latex; soya", "forgotten"),))
    assert given_out("allergic to latex", probe, "forgotten") == []
    assert given_out("allergic to soya", probe, "forgotten") == ["soya"]


def test_a_page_links_a_trap_in_a_list_to_the_items_that_name_its_wrong_member(first):
    story, probe = first["list"]
    mention = next(each for each in story.mentions if each.role != "date" and each.value not in probe.answer)
    probe = evolve(probe, asked_at=story.items[-1].at, traps=(Trap(f"{probe.answer}; {mention.value}", "scoped"),))
    passages = passages_of(story)
    (question,) = questions_of(evolve(story, probes=(probe,)), "ask", passages)
    naming = {passages[each.item_id].number for each in story.mentions if each.value == mention.value}
    assert set(question.trap_numbers) == naming - {len(story.items)}
