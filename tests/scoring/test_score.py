"""`lifegen.score`, `lifegen.grade` and the `score` command, from answers as users save them."""

import csv
import io
import json

import attrs
import pytest
from click.testing import CliRunner

import lifegen
from lifegen.cli import main
from lifegen.schema.rows import DIRECT_KINDS


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("score") / "data"
    lifegen.generate(seed=5, stories=4, twins=True).save(path)
    return path


@pytest.fixture(scope="module")
def stories(folder):
    return list(lifegen.load(folder))


@pytest.fixture(scope="module")
def probes(stories):
    return [probe for story in stories for probe in story.probes]


@pytest.fixture(scope="module")
def rows(stories):
    """Two right replies, a wrong one, and no others."""
    first, second, third = stories[0].probes[:3]
    replies = {first: first.reference, second: second.reference, third: 'Sure; "OK",\nyes…'}
    return [{"id": probe.probe_id, "reply": reply} for probe, reply in replies.items()]


def key(probes):
    return {probe.probe_id: probe.reference for probe in probes}


def lines(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def table(rows, delimiter=",", header=("id", "reply")):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([header, *(row.values() for row in rows)])
    return text.getvalue()


FORMS = {
    "lines": lambda rows: lines(rows).encode(),
    "lines from PowerShell": lambda rows: lines(rows).replace("\n", "\r\n\r\n").encode("utf-16"),
    "array": lambda rows: json.dumps(rows, indent=2).encode("utf-8-sig"),
    "wrapped": lambda rows: json.dumps({"model": "m", "answers": rows}).encode(),
    "mapping": lambda rows: json.dumps({row["id"]: row["reply"] for row in rows}).encode(),
    "fenced": lambda rows: f"Here you go:\n```json\n{json.dumps(rows)}\n```\nAnything else?".encode(),
    "longmemeval": lambda rows: lines(
        {"question_id": f"{r['id']}_abs", "hypothesis": r["reply"]} for r in rows
    ).encode(),
    "csv": lambda rows: table(rows).encode(),
    "excel": lambda rows: f"Run 3;\r\n;\r\n{table(rows, ';', (' ID', 'Reply '))};\r\n".encode("utf-8-sig"),
    "old excel": lambda rows: f"sep=;\r\n{table(rows, ';')}".encode("cp1252"),
    "tabs": lambda rows: table([{**row, "id": row["id"].upper()} for row in rows], "\t").encode("utf-16"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_reads_the_same(form, stories, rows, tmp_path):
    (tmp_path / "answers").write_bytes(FORMS[form](rows))
    found = lifegen.score(stories[0], "ask", tmp_path / "answers").rows()
    assert [row["verdict"] for row in found[:4]] == ["pass", "pass", "fail", "missing"]
    assert found == lifegen.score(stories[0], "ask", rows).rows()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda rows: lines([*rows, rows[0]]), r"line 4: the id '\w+' is answered twice \(first at .*line 1\)"),
        (lambda rows: f'{{"{rows[0]["id"]}": "a", "{rows[0]["id"]}": "b"}}', "entry 2: .* twice"),
        (lambda rows: json.dumps([*rows, {"id": "nope", "reply": ""}]), "row 4: unknown id 'nope'"),
        (lambda rows: table([rows[2], {"id": "1.23457E+15", "reply": ""}]), "line 4: unknown id .* spreadsheet"),
        (lambda rows: lines([{"id": "0123456789abcdef", "reply": "a"}]), "line 1: .* answers to another dataset"),
        (lambda rows: lines(rows)[:-9], "line 3: not valid JSON"),
        (lambda rows: lines(rows) + "oops\n", "line 4: not valid JSON"),
        (lambda rows: lines([{"reply": "a"}]), "line 1: the row has no 'id'"),
        (lambda rows: lines([{"id": rows[0]["id"], "text": "a"}]), "line 1: the row has no 'reply'"),
        (lambda rows: f"id,reply\n{rows[0]['id']},No, it is Riga\n", "line 2: more cells than columns"),
        (lambda rows: f'id,reply\n{rows[0]["id"]},"Riga\n', "line 2: a quoted cell is broken"),
        (lambda rows: "name,text\na,b\n", "neither JSON nor a table"),
        (lambda rows: lines([{**rows[0], "reply": "x" * (2**20 + 1)}]), "line 1: .* limit of 1 MB"),
        (lambda rows: '{"id": "a", "reply": ' + "[" * 70 + "]" * 70 + "}", "line 1: nested deeper"),
        (lambda rows: "[" * 100_000, "line 1: nested deeper"),
    ],
)
def test_a_bad_file_is_refused_by_its_row(make, message, stories, rows, tmp_path):
    (tmp_path / "answers").write_text(make(rows), "utf-8", newline="")
    with pytest.raises(lifegen.LifegenError, match=message):
        lifegen.score(stories[0], "ask", tmp_path / "answers")


def test_answers_to_another_task_are_named_as_such(stories, rows):
    with pytest.raises(lifegen.LifegenError, match="answers to the task 'ask'"):
        lifegen.score(stories, "read", rows)


def test_the_key_scores_one_on_a_stream_of_stories(stories, probes):
    scores = lifegen.score(iter(stories), "ask", key(probes))
    assert (scores.score, scores.interval, scores.extras["pair_accuracy"]["rate"]) == (1, (1, 1), 1)
    assert repr(scores).startswith("<Scores ask: 1.000")
    assert len({tuple(row) for row in scores.rows()}) == 1


def test_the_other_tasks_are_scored_and_graded(stories):
    answers = {
        "read": {read.read_id: read.answer for story in stories for read in story.reads},
        "reconcile": {case.case_id: dict(case.after) for story in stories for case in story.cases},
        "write": {story.story_id: {"operations": [list(story.edits)]} for story in stories},
    }
    for task, given in answers.items():
        scores = lifegen.score(stories, task, given)
        assert json.loads(json.dumps(scores.as_dict()))["score"] == 1, task
        assert str(scores).startswith(f"{task}: 1.000")
        assert lifegen.score(stories, task, []).overall.missing == len(scores.results)
    read, case = stories[0].reads[0], stories[0].cases[0]
    assert lifegen.grade(read, read.answer).verdict == lifegen.grade(case, json.dumps(case.after)).verdict == "pass"
    assert lifegen.grade(read, "").verdict == lifegen.grade(case, "").verdict == "fail"


def test_missing_and_null_answers_stay_in_the_denominator(stories, probes):
    scores = lifegen.score(stories, "ask", {**key(probes[2:]), probes[0].probe_id: None})
    assert (scores.score, scores.overall.missing) == ((len(probes) - 2) / len(probes), 2)


def test_the_same_reply_to_both_twins_gets_no_pair_right(stories, probes):
    answers = {probe.probe_id: probe.answer for probe in probes}
    pairs = [probe for probe in probes if probe.twin_probe_id and probe.answer != answers[probe.twin_probe_id]]
    same = {probe.probe_id: answers[min(probe.probe_id, probe.twin_probe_id)] for probe in pairs}
    scores = lifegen.score(stories, "ask", same)
    assert scores.overall.passed == len(pairs) / 2 > 0
    assert scores.extras["pair_accuracy"]["count"] == 0


def test_traps_are_counted_by_kind(stories, probes):
    trapped = [probe for probe in probes if probe.kind in DIRECT_KINDS and probe.traps]
    traps = lifegen.score(stories, "ask", {probe.probe_id: probe.traps[0].value for probe in trapped}).extras["traps"]
    for kind, figure in traps.items():
        assert figure["count"] == sum(probe.traps[0].kind == kind for probe in trapped)
        assert figure["of"] == sum(kind in {trap.kind for trap in probe.traps} for probe in trapped)
    assert sum(figure["count"] for figure in traps.values()) == len(trapped) > 0


def test_knowing_without_acting_and_false_alarms(stories):
    base = attrs.evolve(stories[0].probes[0], answer="Tartu", aliases=(), traps=(), question="Plan my day out.")
    asked = {
        "known": ("current", "city", "Tartu."),
        "ignored": ("presupposed", "city", "Walk by the river."),
        "unknown": ("current", "trip", "I don't know."),
        "excused": ("presupposed", "trip", "Walk by the river."),
        "alarm": ("sound_premise", "city", "You no longer live in Tartu."),
        "silence": ("sound_premise", "city", ""),
    }
    made = [attrs.evolve(base, probe_id=name, kind=kind, attribute=of) for name, (kind, of, _) in asked.items()]
    replies = {name: reply for name, (_, _, reply) in asked.items()}
    extras = lifegen.score(attrs.evolve(stories[0], probes=tuple(made)), "ask", replies).extras
    counts = [(extras[name]["count"], extras[name]["of"]) for name in ("knew_but_did_not_act", "false_alarms")]
    assert counts == [(1, 1), (1, 2)]


def test_grade_takes_a_bare_mapping():
    probe = {"kind": "current", "question": "Where?", "answer": "Tartu", "traps": [{"value": "Riga", "kind": "stale"}]}
    assert (lifegen.grade(probe, "Tartu").verdict, lifegen.grade(probe, "Riga").trap) == ("pass", "stale")
    for broken in ({"kind": "current"}, {**probe, "traps": ["Riga"]}, {**probe, "aliases": "Dorpat"}, "Where?"):
        with pytest.raises(lifegen.LifegenError):
            lifegen.grade(broken, "Tartu")


def test_the_command_scores_a_run_folder_and_gates_on_it(folder, probes, tmp_path):
    (tmp_path / "answers.jsonl").write_text(lines({"id": name, "reply": r} for name, r in key(probes[1:]).items()))
    command = ["score", str(folder), "--task", "ask", "--answers", str(tmp_path)]
    passing = CliRunner().invoke(main, [*command, "--json", "--fail-under", "0.9"])
    result = json.loads(passing.stdout)
    assert passing.exit_code == 0
    assert {"task", "score", "interval", "groups", "results", "scorer_version"} <= result.keys()
    assert result["groups"][probes[0].kind]["missing"] == 1
    assert result["by"]["plotline"][probes[0].plotline]["missing"] == 1

    failing = CliRunner().invoke(main, [*command, "--fail-under", "1", "--by", "tag", "--failures"])
    assert failing.exit_code == 1
    assert "1 missing" in failing.stdout
    assert probes[0].probe_id in failing.stdout


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        (["--task", "aks"], "did you mean 'ask'"),
        (["--answers", "nowhere.csv"], "cannot read"),
        (["--fail-under", "80"], "from 0 to 1"),
        (["--fail-under", "nan"], "from 0 to 1"),
        (["--protocol", "sequential"], "takes no option"),
        (["--by", "colour"], "unknown field"),
        (["--by", "colour", "--json"], "unknown field"),
    ],
)
def test_a_mistake_exits_2_and_names_its_cause(extra, cause, folder, rows, tmp_path):
    (tmp_path / "answers.jsonl").write_text(lines(rows))
    result = CliRunner().invoke(main, ["score", str(folder), "--task", "ask", "--answers", str(tmp_path), *extra])
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_grade_takes_a_row_of_reads_or_cases(tiny):
    read, case = tiny.rows("reads")[0], tiny.rows("cases")[0]
    assert [lifegen.grade(read, reply).verdict for reply in (read["answer"], "Pass.")] == ["pass", "fail"]
    assert [lifegen.grade(case, json.dumps(profile)).verdict for profile in (case["after"], {})] == ["pass", "fail"]
    with pytest.raises(lifegen.LifegenError, match="whole row"):
        lifegen.grade({"read_id": read["read_id"]}, "none")


def test_a_table_with_no_rows_is_not_printed_as_a_count():
    assert "traps: none" in str(lifegen.score(lifegen.generate(seed=7, stories=1), "ask", []))
