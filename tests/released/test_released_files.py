"""A dataset and runs that the first release stored still open, whole."""

import json
import shutil

import pytest
from released_systems import STORED, TASKS, Student

import lifegen
from lifegen.harness.folder import Run

DIGEST = "c7f9ed2792d299965a48d4448fd339cd96654f8154068910c8f776e59084e5f3"
TABLES = ("stories", "items", "events", "facts", "mentions", "probes", "checks", "edits", "reads", "cases")
UNFINISHED = {"ask": 8 / 12, "write": 1 / 2, "read": 17 / 26, "reconcile": 5 / 6}
each_task = pytest.mark.parametrize("task", TASKS)


def lines_of(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def verdicts(rows):
    return {row["id"]: row["verdict"] for row in rows}


@pytest.fixture(scope="module")
def data():
    return lifegen.load(STORED / "data")


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


def test_the_dataset_loads_with_every_row(data):
    assert data.digest == DIGEST
    assert data.manifest.items() >= json.loads((STORED / "data" / "manifest.json").read_bytes()).items()
    for table in TABLES:
        assert data.rows(table) == lines_of(STORED / "data" / f"{table}.jsonl") != []
    assert data == lifegen.generate(seed=3, stories=2, items=8, twins=True, plotlines="move,provider_switch")


def test_the_dataset_verifies_and_is_saved_again_unchanged(data, tmp_path, lifegen_cli):
    assert lifegen.verify(STORED / "data").status == "verified"
    assert lifegen_cli("verify", STORED / "data").exit_code == 0
    data.save(tmp_path / "again")
    assert lifegen.verify(tmp_path / "again").ok
    assert lifegen.load(tmp_path / "again").digest == DIGEST


def test_the_dataset_is_shown(data, tmp_path, lifegen_cli):
    assert data[0].user.name in lifegen_cli("show", STORED / "data").stdout
    assert lifegen_cli("view", STORED / "data", "--out", tmp_path / "page.html").exit_code == 0
    assert data[1].story_id in (tmp_path / "page.html").read_text(encoding="utf-8")


@each_task
def test_a_run_opens(task, data):
    path = STORED / f"{task}-unfinished"
    run = Run(path)
    assert (run.task, run.name, run.complete) == (task, "released_systems:Student", False)
    assert run.score == pytest.approx(UNFINISHED[task])
    assert f"{run.score:.3f}" in str(run)
    assert list(run.calls()) == lines_of(path / "calls.jsonl")
    assert run.answers() == lines_of(path / "answers.jsonl")
    assert list(run.data()) == list(data)


@each_task
def test_a_run_whose_data_is_gone_makes_it_again(task, tmp_path):
    assert Run(shutil.copytree(STORED / f"{task}-oracle", tmp_path / "run")).data().digest == DIGEST


@each_task
@pytest.mark.parametrize("system", ["oracle", "unfinished"])
def test_a_run_scores_as_it_did(task, system, data):
    run = Run(STORED / f"{task}-{system}")
    scores = lifegen.score(data, task, run)
    assert scores.score == pytest.approx(1 if system == "oracle" else UNFINISHED[task])
    assert verdicts(scores.rows()) == verdicts(run.rows())
    assert scores.as_dict().keys() >= run.scores().keys()


@each_task
def test_an_unfinished_run_resumes_with_only_the_call_that_failed(task, data, copy):
    path, student = copy / f"{task}-unfinished", Student(data, task)
    saved = list(Run(path).calls())
    run = lifegen.run(copy / "data", task, student, out=path)
    assert (run.complete, student.calls) == (True, 1)
    assert list(run.calls())[:-1] == saved
    assert verdicts(run.rows()) == verdicts(lifegen.run(data, task, student).rows())


def test_a_run_of_a_memory_resumes_with_what_it_recalled(copy):
    recalls = lines_of(copy / "ask-memory" / "recalls.jsonl")
    run = lifegen.run(copy / "data", "ask", memory="bm25", out=copy / "ask-memory")
    assert (run.complete, run.score, list(run.recalls())) == (True, 1, recalls)


@each_task
def test_runs_compare_with_each_other_and_with_a_new_one(task, data):
    old = STORED / f"{task}-oracle"
    fall = lifegen.compare(old, STORED / f"{task}-unfinished")
    assert (fall.difference, fall.passed) == (pytest.approx(UNFINISHED[task] - 1), False)
    same = lifegen.compare(old, lifegen.run(data, task, "oracle"))
    assert (same.difference, same.newly_failing, same.passed) == (0, (), True)


@each_task
def test_runs_are_reported(task, tmp_path, lifegen_cli):
    runs = (STORED / f"{task}-oracle", STORED / f"{task}-unfinished")
    done = lifegen_cli("report", *runs, "--out", tmp_path / "page.html")
    assert done.exit_code == 0
    for text in (done.stdout, (tmp_path / "page.html").read_text(encoding="utf-8")):
        assert "released_systems:Student" in text
        assert f"{UNFINISHED[task]:.3f}" in text
