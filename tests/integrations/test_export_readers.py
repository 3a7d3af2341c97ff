"""What other tools' readers need of an export. Each test names the script that needs it."""

import json

import pytest
from attrs import evolve

import lifegen
from lifegen.integrations import locomo, longmemeval
from lifegen.schema.rows import Mention, Turn


@pytest.fixture
def read_back(tmp_path):
    def read(module, *stories):
        written = module.write(stories, tmp_path / "out")
        return json.loads((tmp_path / "out").read_text("ascii")), written.warnings

    return read


@pytest.fixture(scope="module")
def stories(lives):
    return [story for data in lives for story in data]


@pytest.fixture(scope="module")
def picking(tiny):
    """A chat with a tool call, in which only the assistant names the value that the user picks."""
    story = tiny[0]
    turns = (
        Turn("user", "Find me a gym"),
        Turn("assistant", '{"tool": "search", "arguments": {}}'),
        Turn("third_party", '{"found": 2}'),
        Turn("assistant", "Orrivale, or Café Vantorra?"),
        Turn("user", "The first"),
    )
    item = evolve(story.items[0], channel="chat", turns=turns)
    mention = Mention(story.story_id, item.item_id, 3, 0, 8, "Orrivale", "user", "gym", "Orrivale", "offered")
    probe = evolve(
        story.probes[-1], kind="control", subject="user", attribute="gym", answer="Orrivale", evidence=(item.item_id,)
    )
    return evolve(story, items=(item, *story.items[1:]), mentions=(mention,), probes=(probe,))


def asking(story, **fields):
    return evolve(story, probes=(evolve(story.probes[0], **fields),))


@pytest.mark.parametrize("module", [locomo, longmemeval])
def test_text_survives_a_reader_with_any_default_encoding(module, picking, read_back):
    assert "Café Vantorra" in json.dumps(read_back(module, picking)[0], ensure_ascii=False)


@pytest.mark.parametrize("speaker", ["user", "third_party"])
def test_locomo_s_first_session_has_both_speakers(tiny, read_back, speaker):
    """evaluate_gpts.py reads the two names from `session_1`."""
    story = tiny[0]
    first = evolve(story.items[0], channel="email", turns=(Turn(speaker, "Hello"),))
    too_early = evolve(story.probes[0], kind="count", asked_at=first.at, evidence=())
    samples, _ = read_back(locomo, evolve(story, items=(first, *story.items[1:]), mentions=(), probes=(too_early,)))
    assert len(samples) == 2
    for conversation in (sample["conversation"] for sample in samples):
        turns = conversation["session_1"]
        assert {turn["speaker"] for turn in turns} == {conversation["speaker_a"], conversation["speaker_b"]}
        assert [turn["dia_id"] for turn in turns] == ["D1:1", "D1:2"] and conversation["session_1_date_time"]
    assert samples[0]["conversation"]["session_1"][0]["text"].endswith("Hello")


def test_locomo_offers_a_trap_in_category_5_and_asks_no_value_as_a_date(stories, read_back):
    """evaluate_gpts.py sets category 5's `answer` against "not mentioned", and adds a call for a date to category 2."""
    rows = {row["probe_id"]: row for sample in read_back(locomo, *stories)[0] for row in sample["qa"]}
    probes = [probe for story in stories for probe in story.probes]
    trapped = [probe for probe in probes if probe.kind == "unknown" and probe.traps]
    assert trapped and all(rows[probe.probe_id]["answer"] == probe.traps[0].value for probe in trapped)
    assert all(rows[probe.probe_id]["answer"] != probe.reference for probe in probes if probe.kind == "unknown")
    assert {row["category"] for row in rows.values() if row["kind"] == "historical"} <= {1, 4}


@pytest.mark.parametrize(("sessions", "is_warned"), [(100, False), (101, True)])
def test_a_conversation_too_long_for_memorybench_is_warned_of(tiny, read_back, sessions, is_warned):
    story = evolve(tiny[0], items=tiny[0].items[:1] * sessions, probes=())
    assert ["memorybench" in warning for warning in read_back(locomo, story)[1]] == [True] * is_warned


def test_longmemeval_names_each_mean_that_would_be_nan(stories, picking, read_back):
    """print_qa_metrics.py takes the mean of each of six types, and of the abstentions."""
    linked = asking(picking, kind="linked", evidence=tuple(item.item_id for item in picking.items[:2]))
    (warning,) = read_back(longmemeval, *stories, linked)[1]
    assert "no single-session-assistant question" in warning and "task average" in warning
    assert "abstention" in read_back(longmemeval, picking)[1][0]
    assert read_back(longmemeval, *stories, linked, picking)[1] == ()


def test_a_tool_result_in_a_chat_is_labelled_and_a_pick_is_evidence_with_its_offer(picking, read_back):
    ((question,), _), ((sample,), _) = read_back(longmemeval, picking), read_back(locomo, picking)
    session, turns = question["haystack_sessions"][0], sample["conversation"]["session_1"]
    assert [turn["role"] for turn in session] == ["user", "assistant", "user", "assistant", "user"]
    assert [turn["has_answer"] for turn in session] == [True, False, True, True, True]
    assert question["question_type"] == "single-session-assistant"
    assert turns[2]["speaker"] == sample["conversation"]["speaker_b"]
    assert turns[2]["text"] == session[2]["content"] and turns[2]["text"].startswith("[A tool result")
    assert sample["qa"][0]["evidence"] == ["D1:1", "D1:3", "D1:4", "D1:5"]


@pytest.mark.parametrize(
    ("kind", "answer", "question_type", "category", "in_locomo"),
    [
        ("linked", "Reims", "multi-session", 1, "Reims"),
        ("when", "2027-03-04", "temporal-reasoning", 2, "4 March 2027"),
        ("duration", "6 weeks", "temporal-reasoning", 1, "6 weeks"),
        ("count", "3", "multi-session", 1, "3"),
        ("total", "£940", "multi-session", 1, "£940"),
        ("list", "nuts; kiwi", "multi-session", 1, "nuts, kiwi"),
        ("list", "", "multi-session", 1, "There are none."),
        ("act", '{"city": "York"}', "multi-session", 3, '{"city": "York"}'),
    ],
)
def test_each_computed_kind_has_its_place(picking, read_back, kind, answer, question_type, category, in_locomo):
    evidence = tuple(item.item_id for item in picking.items[:2])
    asked = {"kind": kind, "answer": answer, "reference": "There are none.", "asked_at": picking.items[2].at}
    story = asking(picking, evidence=evidence, **asked)
    ((question,), _), (samples, _) = read_back(longmemeval, story), read_back(locomo, story)
    assert (question["question_type"], question["answer"]) == (question_type, answer or "There are none.")
    ((row,),) = [sample["qa"] for sample in samples if sample["qa"]]
    assert (row["category"], row["answer"]) == (category, in_locomo)
    # A later session could change any fact that the answer is worked out from.
    assert "session_3" not in samples[-1]["conversation"]


def test_the_command_prints_a_warning(tiny_folder, tmp_path, lifegen_cli):
    done = lifegen_cli("export", tiny_folder, "--format", "chat", "--out", tmp_path / "out")
    (warning,) = lifegen.export(tiny_folder, "chat", tmp_path / "again").warnings
    assert "max_length=" in warning and done.stdout.endswith(f"Warning: {warning}\n")
