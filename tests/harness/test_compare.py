import json
import shutil

import pytest
from loopback import knowing

import lifegen
from lifegen import LifegenError
from lifegen.harness.repeats import paired_interval


@pytest.fixture(scope="module")
def runs(tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    for name, model in {"good": "oracle", "worse": knowing(tiny, wrong_in=2), "broken": lambda _: None}.items():
        lifegen.run(tiny, "read", model, out=folder / name)
    return folder


def test_a_comparison_gives_the_difference_and_the_ids_that_newly_fail(runs, tiny):
    worse = lifegen.score(tiny, "read", runs / "worse")
    comparison = lifegen.compare(runs / "good", runs / "worse")
    assert comparison.difference == pytest.approx(worse.score - 1)
    assert comparison.interval == pytest.approx([end - 1 for end in worse.interval], abs=0.05)
    assert comparison.newly_failing == tuple(each.id for each in worse.results if each.verdict != "pass")
    assert all(id in str(comparison) for id in comparison.newly_failing)
    assert set(lifegen.compare(runs / "worse", runs / "good").newly_passing) == set(comparison.newly_failing)
    assert lifegen.compare(runs / "good", runs / "worse", max_drop=1 - worse.score).passed
    assert not lifegen.compare(runs / "good", runs / "worse", max_drop=0.999 - worse.score).passed


def test_pairing_takes_out_how_hard_each_story_is():
    def rows(gain):
        return [
            {"id": (story, n), "story_id": str(story), "verdict": "pass" if n < story + gain else "fail"}
            for story in range(9)
            for n in range(10)
        ]

    assert paired_interval("ask", {}, rows(1), rows(0)) == pytest.approx((0.1, 0.1))
    low, high = paired_interval("ask", {}, rows(0))
    assert high - low > 0.25


def test_write_is_compared_on_its_own_headline(pair):
    old, new = lifegen.run(pair, "write", "oracle", repeats=2), lifegen.run(pair, "write", "store_nothing")
    assert lifegen.compare(old, new).difference == pytest.approx(new.score - 1)


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("good good --max-drop 0", 0),
        ("worse good", 0),
        ("good worse", 1),
        ("good worse --max-drop 0.01", 1),
        ("good worse --max-drop 1", 0),
        ("good worse --max-drop 5", 2),
        ("good nowhere", 2),
        ("broken good", 3),
    ],
)
def test_the_gate_s_exit_code(words, code, runs, lifegen_cli, monkeypatch):
    monkeypatch.chdir(runs)
    done = lifegen_cli("compare", *words.split(), "--json")
    assert done.exit_code == code
    assert code == 2 or json.loads(done.stdout)["passed"] == (code == 0)


def test_runs_that_cannot_be_paired_are_refused(runs, tiny, pair):
    with pytest.raises(LifegenError, match="different tasks"):
        lifegen.compare(runs / "good", lifegen.run(tiny, "reconcile", "oracle"))
    with pytest.raises(LifegenError, match="different data"):
        lifegen.compare(runs / "good", lifegen.run(pair, "read", "oracle"))


def test_a_run_from_another_scorer_is_scored_again(runs, tmp_path):
    old = shutil.copytree(runs / "worse", tmp_path / "old")
    shutil.copy(runs / "good" / "score.json", old)
    summary = json.loads((old / "summary.json").read_text())
    (old / "summary.json").write_text(json.dumps({**summary, "scorer_version": 0}))
    assert lifegen.compare(old, runs / "worse").difference == 0
