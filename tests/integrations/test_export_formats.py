"""What each export holds, read back with code that shares nothing with the writers."""

import json
import re
from datetime import datetime, timedelta

import pytest
from attrs import evolve

import lifegen
from lifegen.harness.prompts import ask_messages
from lifegen.integrations import locomo

LONGMEMEVAL_TYPES = {
    "knowledge-update",
    "temporal-reasoning",
    "multi-session",
    "single-session-user",
    "single-session-preference",
}


@pytest.fixture(scope="module")
def stories(lives):
    return [story for data in lives for story in data]


@pytest.fixture(scope="module")
def exported(lives, tmp_path_factory):
    def rows(name):
        paths = [lifegen.export(data, name, tmp_path_factory.mktemp(name) / "out").path for data in lives]
        if name == "chat":
            return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]
        return [row for path in paths for row in json.loads(path.read_bytes())]

    return {name: rows(name) for name in ("longmemeval", "locomo", "chat")}


def minute(at):
    return at.replace(second=0, microsecond=0)


def longmemeval_time(text):
    at = datetime.strptime(text, "%Y/%m/%d (%a) %H:%M")
    assert at.strftime("%Y/%m/%d (%a) %H:%M") == text
    return at


def probes_of(stories):
    return [(story, probe) for story in stories for probe in story.probes]


def test_longmemeval_shows_each_question_its_date_and_only_its_past(stories, exported):
    cut_short = 0
    for (story, probe), row in zip(probes_of(stories), exported["longmemeval"], strict=True):
        past = [item for item in story.items if item.at < probe.asked_at]
        cut_short += len(past) < len(story.items)
        assert row["question"] == probe.question
        assert longmemeval_time(row["question_date"]) == minute(probe.asked_at)
        assert list(map(longmemeval_time, row["haystack_dates"])) == [minute(item.at) for item in past]
        for item, session in zip(past, row["haystack_sessions"], strict=True):
            for turn, written in zip(item.turns, session, strict=True):
                assert written["role"] == ("assistant" if turn.speaker == "assistant" else "user")
                label, text, _ = written["content"].partition(turn.text)
                assert (text, "third party" in label) == (turn.text, turn.speaker == "third_party")
    assert cut_short


def test_longmemeval_marks_evidence_and_abstention_as_its_scripts_need(stories, exported):
    for (_, probe), row in zip(probes_of(stories), exported["longmemeval"], strict=True):
        assert row["question_type"] in LONGMEMEVAL_TYPES
        assert ("_abs" in row["question_id"]) == (probe.kind in ("unknown", "abstain"))
        assert row["answer"] and (probe.answer in row["answer"] or probe.kind == "abstain")
        assert row["answer_session_ids"] == [key for key in row["haystack_session_ids"] if "answer" in key]
        assert {key.removeprefix("answer_") for key in row["answer_session_ids"]} == set(probe.evidence)
        for key, session in zip(row["haystack_session_ids"], row["haystack_sessions"], strict=True):
            flags = [turn.get("has_answer") for turn in session if turn["role"] == "user"]
            assert (True in flags and None not in flags) if "answer" in key else not any(flags)


def test_longmemeval_predictions_are_scored(tiny, tiny_folder, tmp_path, lifegen_cli):
    out, predictions = tmp_path / "questions.json", tmp_path / "predictions.jsonl"
    assert lifegen_cli("export", tiny_folder, "--format", "longmemeval", "--out", out).exit_code == 0
    references = {probe.probe_id: probe.reference for story in tiny for probe in story.probes}
    ids = [row["question_id"] for row in json.loads(out.read_bytes())]
    rows = [{"question_id": key, "hypothesis": references[key.removesuffix("_abs")]} for key in ids]
    rows[0]["hypothesis"] = ""
    predictions.write_text("".join(json.dumps(row) + "\n" for row in rows))

    scored = json.loads(lifegen_cli("score", tiny_folder, "--task", "ask", "--answers", predictions, "--json").stdout)
    assert [row["verdict"] for row in scored["results"]] == ["fail"] + ["pass"] * (len(references) - 1)


def test_longmemeval_ids_of_unanswerable_questions_are_scored(stories, exported):
    ids = [row["question_id"] for row in exported["longmemeval"] if row["kind"] == "unknown"]
    scores = lifegen.score(stories, "ask", [{"question_id": key, "hypothesis": "I don't know."} for key in ids])
    assert scores.groups["unknown"].passed == len(ids) > 0


def test_locomo_holds_every_turn_and_never_gives_a_third_party_the_users_name(stories, exported):
    samples = {sample["sample_id"]: sample["conversation"] for sample in exported["locomo"]}
    for story in stories:
        conversation = samples[story.story_id]
        assert len(conversation) == 2 + 2 * len(story.items)
        for session, item in enumerate(story.items, 1):
            stamp = conversation[f"session_{session}_date_time"]
            assert re.fullmatch(r"[1-9]\d?:\d\d [ap]m on [1-9]\d? [A-Z][a-z]+, \d{4}", stamp)
            assert datetime.strptime(stamp, "%I:%M %p on %d %B, %Y") == minute(item.at)
            rows = [row for row in conversation[f"session_{session}"] if session > 1 or row["text"] != "..."]
            for number, (turn, row) in enumerate(zip(item.turns, rows, strict=True), 1):
                assert row["dia_id"] == f"D{session}:{number}"
                assert row["speaker"] == conversation["speaker_a" if turn.speaker == "user" else "speaker_b"]
                label, text, _ = row["text"].partition(turn.text)
                assert (text, "third party" in label) == (turn.text, turn.speaker == "third_party")


def test_locomo_questions_carry_their_date_and_point_at_real_turns(stories, exported):
    asked = {row["probe_id"]: (row, each["conversation"]) for each in exported["locomo"] for row in each["qa"]}
    assert len(asked) == sum(len(each["qa"]) for each in exported["locomo"]) == len(probes_of(stories))
    for story, probe in probes_of(stories):
        row, conversation = asked[probe.probe_id]
        assert f" {probe.asked_at.day} {probe.asked_at:%B %Y}" in row["question"].removesuffix(probe.question)
        assert row["question"].endswith(probe.question) and row["answer"]
        assert (row["category"] == 5) == (probe.kind == "unknown") == bool(row.get("adversarial_answer"))
        places = [[int(number) for number in key[1:].split(":")] for key in row["evidence"]]
        assert {story.items[session - 1].item_id for session, _ in places} == set(probe.evidence)
        texts = [conversation[f"session_{session}"][turn - 1]["text"] for session, turn in places]
        for mention in story.mentions:
            about = (mention.subject, mention.attribute, mention.value)
            is_told = story.items[story.timeline.position(mention.item_id)].turns[mention.turn].speaker != "assistant"
            if (
                is_told
                and mention.item_id in probe.evidence
                and about == (probe.subject, probe.attribute, probe.answer)
            ):
                assert any(mention.text in text for text in texts)


@pytest.mark.parametrize(("later", "is_cut"), [("close", False), ("retract", True), ("forget", True)])
def test_locomo_hides_later_sessions_that_would_make_the_key_wrong(stories, tmp_path, later, is_cut):
    story, probe = next(pair for pair in probes_of(stories) if pair[1].kind == "control")
    told = next(e for e in reversed(story.timeline.events(probe.subject, probe.attribute)) if e.value == probe.answer)
    item = evolve(story.items[-1], item_id="later", at=probe.asked_at + timedelta(days=30))
    day = item.at.date()
    event = evolve(told, item_id="later", op=later, valid_until=day, earliest=day, latest=day)
    past = [each for each in story.items if each.at < probe.asked_at]
    events = [each for each in story.events if story.timeline.position(each.item_id) < len(past)]
    longer = evolve(story, items=(*past, item), events=(*events, event), probes=(probe,))

    locomo.write([longer], tmp_path / "out")
    samples = json.loads((tmp_path / "out").read_bytes())
    (asked,) = [sample for sample in samples if sample["qa"]]
    assert len(samples) == len({sample["sample_id"] for sample in samples}) == 1 + is_cut
    assert (f"session_{len(past) + 1}" not in asked["conversation"]) == is_cut


@pytest.mark.parametrize("task", ["ask", "write", "read", "reconcile"])
def test_every_chat_reply_is_correct(stories, exported, task):
    replies = {}
    for row in exported["chat"]:
        assert [message["role"] for message in row["messages"]] == ["system", "user", "assistant"]
        if row["task"] == task:
            replies.setdefault(row["id"], []).append(row["messages"][-1]["content"])
    answers = [
        {"id": key, "operations": each} if task == "write" else {"id": key, "reply": each[0]}
        for key, each in replies.items()
    ]
    assert [row for row in lifegen.score(stories, task, answers).rows() if row["verdict"] != "pass"] == []


def test_chat_prompts_are_those_of_a_run_and_give_the_date(stories, exported):
    prompts = {row["id"]: row["messages"][:-1] for row in exported["chat"]}
    for story in stories:
        days = {probe.probe_id: probe.asked_at.date() for probe in story.probes}
        days |= {read.read_id: read.today for read in story.reads} | {c.case_id: c.today for c in story.cases}
        assert all(f"{day:%A} {day}" in prompts[key][-1]["content"].rpartition(">")[2] for key, day in days.items())
        assert prompts[story.probes[0].probe_id] == ask_messages(story, story.probes[0])


def test_chat_keeps_one_task_when_asked(tiny, tmp_path):
    written = lifegen.export(tiny[:1], "chat", tmp_path / "out", task="read")
    rows = [json.loads(line) for line in written.path.read_bytes().splitlines()]
    assert [row["id"] for row in rows] == [read.read_id for read in tiny[0].reads]
    assert written.counts == {"stories": 1, "read prompts": len(rows)}


@pytest.mark.parametrize("task", ["ask", "write", "read", "reconcile"])
def test_a_run_sends_the_exported_prompts(twins, correct_replies, task):
    run = lifegen.run(twins[:1], task, lambda messages: correct_replies[tuple(each["content"] for each in messages)])
    assert run.score == 1


def test_each_chat_batch_earns_the_full_reward(stories, exported):
    story = stories[-1]
    rows = [row for row in exported["chat"] if row["id"] == story.story_id]
    assert {lifegen.score_batch(story, row["step"], row["messages"][-1]["content"]).score for row in rows} == {1}
