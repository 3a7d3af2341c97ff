import json
import shutil
from statistics import fmean

import pytest
from report_systems import forgetful_writer

import lifegen
from lifegen.report.board import report_of
from lifegen.report.failures import failures_of
from lifegen.report.survival import kaplan_meier

WIPE_AT = 5


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    lifegen.generate(seed=3, stories=3).save(folder / "data")
    return folder


@pytest.fixture(scope="module")
def stories(folder):
    return list(lifegen.load(folder / "data"))


@pytest.fixture(scope="module")
def runs(folder, stories):
    plans = {
        "oracle": ("ask", "oracle", {}),
        "last": ("ask", "last_mention", {"repeats": 2}),
        "naive": ("write", "last_write_wins", {}),
        "forgetful": ("write", forgetful_writer(stories, WIPE_AT), {"name": "forgetful"}),
        "perfect": ("write", forgetful_writer(stories, 10**6), {"name": "oracle"}),
        "reader": ("read", "latest_entry", {}),
        "reconciler": ("reconcile", "take_every_value", {}),
    }
    return {
        key: lifegen.run(folder / "data", task, model, out=folder / key, **options)
        for key, (task, model, options) in plans.items()
    }


@pytest.fixture(scope="module")
def as_json(lifegen_cli, runs):
    def report(keys, *words):
        return json.loads(lifegen_cli("report", *(runs[key].path for key in keys), "--json", *words).stdout)

    return report


@pytest.mark.parametrize("key", ["last", "naive", "reader", "reconciler"])
def test_scores_and_groups_are_the_scorer_s_however_many_repeats(as_json, runs, key):
    run, report = runs[key], as_json([key])
    assert (report["runs"][0]["score"], report["runs"][0]["interval"]) == (run.score, list(run.interval))
    shown = {next(iter(row["values"].values())): row["runs"][run.name] for row in report["tables"][0]["rows"]}
    assert shown.keys() == run.scores()["groups"].keys()
    for name, group in run.scores()["groups"].items():
        assert [shown[name]["score"], *shown[name]["interval"]] == pytest.approx([group["score"], *group["interval"]])
        assert shown[name]["count"] == group["passed"] * run.repeats


def test_by_crosses_a_field_with_a_tag_for_each_run_and_pooled(as_json, runs, stories):
    passed = {row["id"] for row in runs["last"].rows() if row["verdict"] == "pass"}
    expected = {}
    for probe in (probe for story in stories for probe in story.probes):
        manner = next((tag[7:] for tag in probe.tags if tag.startswith("manner:")), "(none)")
        key = (probe.kind, manner, "yes" if "decoys" in probe.tags else "no")
        expected.setdefault(key, []).append(probe.probe_id in passed)
    rows = as_json(["oracle", "last"], "--by", "kind, manner,decoys")["tables"][1]["rows"]
    assert [tuple(row["values"].values()) for row in rows] == sorted(expected)
    for row in rows:
        share = fmean(expected[tuple(row["values"].values())])
        assert (row["runs"]["oracle"]["score"], row["runs"]["last_mention"]["score"]) == (1, pytest.approx(share))
        assert row["pooled"]["score"] == pytest.approx((1 + share) / 2)


def test_by_takes_a_setting_and_skips_a_task_without_the_field(as_json):
    report = as_json(["oracle", "last", "naive"], "--by", "model", "--by", "category")
    tables = {(table["task"], *table["by"]): table["rows"] for table in report["tables"]}
    assert ("write", "category") in tables
    assert ("ask", "category") not in tables
    assert [row["runs"]["oracle"] is None for row in tables["ask", "model"]] == [True, False]


def test_figures_add_up_over_repeats_without_narrowing_the_interval(as_json, runs):
    one = runs["last"].scores()["traps"]["stale"]
    both = as_json(["last"])["runs"][0]["figures"]["traps/stale"]
    assert (both["count"], both["of"], both["interval"]) == (2 * one["count"], 2 * one["of"], one["interval"])
    figures, scores = as_json(["reconciler"])["runs"][0]["figures"], runs["reconciler"].scores()
    assert figures["retention"]["score"] == scores["retention"] < 1
    assert figures["incidental_mutations"] == scores["incidental_mutations"]


def test_kaplan_meier_counts_a_fact_only_while_it_is_watched():
    survival = kaplan_meier([(3, True), (3, False), (6, True), (9, False)])
    assert [(step.items, step.watched, step.surviving) for step in survival.steps] == [
        (3, 4, 0.75),
        (6, 2, 0.375),
        (9, 1, 0.375),
    ]
    assert (survival.stored, survival.lost) == (4, 2)


def test_a_correct_memory_loses_nothing_and_a_wiped_one_everything(as_json):
    perfect, forgetful = (as_json([key])["runs"][0]["survival"] for key in ("perfect", "forgetful"))
    assert perfect["stored"] > forgetful["stored"] == forgetful["lost"] > perfect["lost"] == 0
    assert forgetful["steps"][-1]["surviving"] == 0
    assert forgetful["steps"][-1]["items"] <= 3 * WIPE_AT
    assert as_json(["naive"])["runs"][0]["survival"] is None


def test_the_terminal_shows_every_task_within_its_width(lifegen_cli, runs, monkeypatch):
    monkeypatch.setenv("COLUMNS", "90")
    text = lifegen_cli("report", *(run.path for run in runs.values())).stdout
    assert max(map(len, text.splitlines())) <= 90
    for run in runs.values():
        assert f"{run.score:.3f} ({run.interval[0]:.2f}-{run.interval[1]:.2f})" in text
    assert all(title in text for title in ("All tasks", "write: By family", "injections refused", "pooled"))


def test_a_few_failures_are_shared_among_the_groups(runs):
    report = report_of([runs["naive"].path])
    failed = [row for row in runs["naive"].rows() if row["verdict"] != "pass"]
    families = {row["family"] for row in failed}
    shown, total = failures_of(report.boards[0], report.shelf, len(families))
    assert ({failure.group for failure in shown}, total) == (families, len(failed))
    assert all(failure.passages and failure.question.id == failure.id for failure in shown)


def test_runs_that_cannot_be_compared_are_flagged_and_names_stay_text(lifegen_cli, runs, tiny, tmp_path):
    for key in ("one", "two"):
        lifegen.run(tiny[:1], "ask", "oracle", name="red\x1b[31m", out=tmp_path / key)
    result = lifegen_cli("report", tmp_path / "one", tmp_path / "two", runs["last"].path)
    assert "different datasets" in result.stderr
    assert "red\\x1b[31m (one)" in result.stdout
    assert "red\\x1b[31m (two)" in result.stdout


def test_without_its_dataset_a_page_keeps_the_replies_and_data_restores_the_rest(lifegen_cli, runs, folder, tmp_path):
    run, out = shutil.copytree(runs["last"].path, tmp_path / "run"), tmp_path / "report.html"
    header = json.loads((run / "run.json").read_text(encoding="utf-8"))
    header["dataset"]["config"] = None
    (run / "run.json").write_text(json.dumps(header), encoding="utf-8")
    assert "--data" in lifegen_cli("report", run, "--out", out).stderr
    page = out.read_text(encoding="utf-8")
    assert ("<blockquote" in page, "<article" in page) == (True, False)
    assert "--data" not in lifegen_cli("report", run, "--out", out, "--data", folder / "data").stderr
    assert "<article" in out.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["last", "--by", "knid"], "did you mean 'kind'"),
        (["last", "--by", ","], "at least one field"),
        (["last", "naive", "--by", "kind,family"], "no one task"),
        (["last", "./last"], "twice"),
        (["data"], "not a run folder"),
        (["last", "--data", "nowhere"], "does not exist"),
    ],
)
def test_a_mistake_is_named(lifegen_cli, runs, folder, monkeypatch, words, cause):
    monkeypatch.chdir(folder)
    result = lifegen_cli("report", *words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(("name", "text"), [("score.json", '{"results": [{}]}'), ("passports.jsonl", '{"a": 1}\n')])
def test_a_damaged_run_is_named(lifegen_cli, runs, folder, tmp_path, name, text):
    run = shutil.copytree(runs["forgetful"].path, tmp_path / "run")
    (run / name).write_text(text)
    result = lifegen_cli("report", run, "--data", folder / "data")
    assert (result.exit_code, "damaged" in result.stderr) == (2, True)
