"""Answers, folders and systems as people really have them."""

import asyncio
import csv
import json
import multiprocessing
import sqlite3
from datetime import date
from types import SimpleNamespace

import pytest

import lifegen
from lifegen.testing import check_memory

NAN = float("nan")


@pytest.fixture(scope="module")
def data():
    return lifegen.generate(seed=1, stories=1, items=8, plotlines="move")


@pytest.fixture(scope="module")
def story(data):
    return data[0]


def write_scores(story, passport):
    return lifegen.score(story, "write", [{"id": story.story_id, "passport": passport}])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac_roman"])
def test_a_result_says_when_its_file_was_not_unicode(encoding, story, tmp_path, caplog):
    with (tmp_path / "a.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows([("id", "reply"), *((p.probe_id, f"Voilà. {p.reference}") for p in story.probes)])
    scores = lifegen.score(story, "ask", tmp_path / "a.csv")
    said = ["Windows-1252" in text for text in (str(scores), str(scores.as_dict()["notes"]), caplog.text)]
    assert (scores.score, said) == (1, [not encoding.startswith("utf")] * 3)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_configs_templates_and_prompts_are_read_alike(encoding, tmp_path, lifegen_cli, caplog):
    (tmp_path / "café").mkdir()
    (tmp_path / "café" / "a.jinja").write_text("== question.city.now\n- Où est ma ville?\n", encoding)
    (tmp_path / "c.toml").write_text("seed=1\nstories=1\nitems=8\nplotlines='move'\ntemplates='café'", encoding)
    (tmp_path / "system.txt").write_text("Réponds.", encoding)
    lifegen.generate(config=tmp_path / "c.toml").save(tmp_path / "data")
    assert "est ma ville" in (text := str(lifegen.load(tmp_path / "data")[0])) and "ù est" in text
    flags = ("--task", "read", "--model", "oracle", "--system-file", tmp_path / "system.txt", "--out", tmp_path / "run")
    assert lifegen_cli("run", tmp_path / "data", *flags).exit_code == 0
    assert json.loads((tmp_path / "run" / "run.json").read_bytes())["settings"]["system"] == "Réponds."
    assert ("c.toml is not Unicode" in caplog.text) == (encoding == "cp1252")


MESSAGES = {
    "message": lambda text: {"role": "assistant", "content": text},
    "parts": lambda text: {"role": "assistant", "content": [{"type": "thinking"}, {"type": "text", "text": text}]},
    "chat": lambda text: [{"role": "user", "content": "Well?"}, {"role": "assistant", "content": text}],
    "completion": lambda text: {"choices": [{"message": {"role": "assistant", "content": text}}]},
    "object": lambda text: SimpleNamespace(choices=[SimpleNamespace(message=SimpleNamespace(content=text))]),
}


@pytest.mark.parametrize("wrap", MESSAGES.values(), ids=list(MESSAGES))
def test_a_chat_message_stands_for_its_content(wrap, story):
    rows = [{"id": case.case_id, "reply": wrap(json.dumps(case.after))} for case in story.cases]
    assert lifegen.score(story, "reconcile", rows).score == 1
    assert lifegen.grade(story.cases[0], rows[0]["reply"]).verdict == "pass"
    batch = next(batch for batch in lifegen.batches(story) if batch.operations)
    assert lifegen.score_batch(story, batch, wrap(json.dumps(batch.operations))).score == 1
    assert {row["reply"] for row in lifegen.run(story, "ask", lambda _: wrap("York")).answers()} == {"York"}
    assert lifegen.score(story, "ask", [{"id": story.probes[0].probe_id, "reply": wrap(None)}]).overall.failed == 0


@pytest.mark.parametrize(
    "nothing", [None, NAN, False, {"role": "assistant"}, {"content": None}, MESSAGES["message"]("")], ids=repr
)
def test_a_function_that_returns_nothing_has_not_answered(nothing, story):
    run = lifegen.run(story, "ask", lambda messages: nothing)
    assert (run.complete, run.answers()) == (False, [])
    assert {call["status"] for call in run.calls()} == {"failed"}


def with_days(passport, spell):
    return [{**entry, **{end: spell(entry[end]) for end in ("valid_from", "valid_until")}} for entry in passport]


def with_days_as(passport, form):
    return with_days(passport, lambda day: day and date.fromisoformat(day).strftime(form))


PASSPORTS = {
    "repr": repr,
    "NaN": lambda passport: with_days(passport, lambda day: day or NAN),
    "no-break spaces": lambda passport: json.dumps(passport).replace(" ", "\N{NO-BREAK SPACE}"),
    **{
        form: lambda passport, form=form: with_days_as(passport, form)
        for form in ("%d %b %Y", "%B %d, %Y", "%A %d %B %Y", "%d-%b-%Y", "%Y/%m/%d")
    },
}


@pytest.mark.parametrize("form", PASSPORTS.values(), ids=list(PASSPORTS))
def test_a_passport_in_a_common_form_keeps_its_score(form, story):
    scores = write_scores(story, form([entry.row() for entry in lifegen.correct_passport(story)]))
    assert (scores.score, scores.notes) == (1, ())


def test_a_month_in_words_covers_all_of_it():
    passport = [{"value": "York", "valid_from": "Feb 2028", "valid_until": "February 2028"}]
    (entry,) = lifegen.apply_operations(passport, []).passport
    assert (entry.valid_from, entry.valid_until) == (date(2028, 2, 1), date(2028, 2, 29))


@pytest.mark.parametrize("day", ["03/04/2027", "31 April 2027", "14 March"])
def test_a_passport_that_cannot_be_read_is_noted(day, story, caplog):
    bad = {"value": "York", "valid_from": day}
    for passport in ([bad], [bad, {"value": "Leeds"}]):
        (note,) = write_scores(story, passport).notes
        assert "could not be read" in note and note in caplog.text


def test_operations_that_are_skipped_are_noted(story):
    operations = [{"op": "add", "value": "York", "valid_from": day} for day in ("03/04/2027", "2027-04-03")]
    (note,) = lifegen.score(story, "write", [{"id": story.story_id, "operations": operations}]).notes
    assert note.startswith("Operations that were skipped: 1;") and "YYYY-MM-DD" in note


@pytest.mark.parametrize("text", ["", "id,reply\n", "id,reply\nID,\n"])
def test_a_file_with_no_answers_is_noted(text, story, tmp_path):
    (tmp_path / "a.csv").write_text(text.replace("ID", story.probes[0].probe_id))
    (note,) = lifegen.score(story, "ask", tmp_path / "a.csv").notes
    assert "holds no answers" in note


def test_full_width_letters_are_letters(story):
    def wide(text):
        return text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)})

    probe = next(probe for probe in story.probes if probe.kind == "current")
    assert lifegen.grade(probe, wide(probe.answer)).verdict == "pass"
    assert lifegen.score(story, "read", {read.read_id: wide(read.answer) for read in story.reads}).score == 1
    case = story.cases[-1]
    assert lifegen.grade(case, json.dumps(case.after | {"city": wide(case.after["city"])})).verdict == "pass"


def test_a_task_with_no_questions_has_no_score(tmp_path, lifegen_cli, caplog):
    data = lifegen.generate(seed=1, stories=1, items=4, plotlines="disruption")
    assert str(lifegen.score(data, "ask", [])).startswith("ask: nothing to score")
    assert "no question for ask" in caplog.text
    data.save(tmp_path / "data")
    (tmp_path / "a.json").write_text("[]")
    done = lifegen_cli("score", tmp_path / "data", "--task", "ask", "--answers", tmp_path / "a.json")
    assert (done.exit_code, done.stdout) == (2, "")


def test_only_a_pass_is_true(story):
    probe = next(probe for probe in story.probes if probe.kind == "current")
    assert lifegen.grade(probe, probe.answer)
    assert not lifegen.grade(probe, "I don't know.")


def test_updating_a_profile_leaves_the_key_alone(story):
    case = next(case for case in story.cases if case.targets)
    profile = case.before
    profile.update(case.after)
    assert profile == case.after != case.before


@pytest.mark.parametrize("name", ["._items.jsonl", ".DS_Store", "Desktop.ini"])
def test_a_file_browsers_litter_is_in_nobodys_way(name, data, tmp_path):
    data.save(tmp_path / "data")
    (tmp_path / "run").mkdir()
    for folder in ("data", "run"):
        (tmp_path / folder / name).write_bytes(b"\x00\x05\x16\x07")
    data.save(tmp_path / "data", force=True)
    assert lifegen.run(tmp_path / "data", "read", "oracle", out=tmp_path / "run").score == 1


def digest_with(workers):
    return lifegen.generate(seed=1, stories=2, items=4, workers=workers).digest


def test_workers_inside_a_pool_give_the_same_data():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(digest_with, [2]) == digest_with(1)


class Database:
    """Plain and async methods share a connection, which sqlite3 ties to the thread that made it."""

    def __init__(self, chat=None):
        self.chat, self.db = chat, sqlite3.connect(":memory:")
        self.db.execute("create table turns (text)")
        asyncio.run(asyncio.sleep(0))

    def add(self, item):
        self.db.executemany("insert into turns values (?)", [(turn.text,) for turn in item.turns])

    async def recall(self, question, at):
        self.chat([{"role": "user", "content": question}])
        return [text for (text,) in self.db.execute("select text from turns")]


async def shrug(messages):
    return "I don't know."


@pytest.mark.parametrize("concurrency", [1, 3])
@pytest.mark.parametrize("factory", [Database, lambda chat: Database(chat)], ids=["class", "function"])
def test_an_async_memory_stays_on_one_thread(factory, concurrency, story):
    run = lifegen.run(story, "ask", shrug, memory=factory, repeats=3, concurrency=concurrency)
    assert (run.complete, run.summary["recall"]["value_recalled"]["rate"]) == (True, 1)


def test_an_async_memory_stays_on_one_thread_when_it_is_checked():
    check_memory(lambda: Database(chat=len), examples=1, plotlines="move", max_items=8)


def test_resuming_the_users_own_code_says_that_old_answers_stand(story, tmp_path, caplog):
    for _ in range(2):
        lifegen.run(story, "ask", memory="bm25", out=tmp_path / "built-in")
    lifegen.run(story, "ask", shrug, out=tmp_path / "own")
    assert "Resuming" not in caplog.text
    lifegen.run(story, "ask", shrug, out=tmp_path / "own")
    assert "test_ordinary_input:shrug gave before" in caplog.text
