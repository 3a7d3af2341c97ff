import json
import pickle

import pytest
from click.testing import CliRunner

import lifegen
from lifegen.cli import main
from lifegen.schema.rows import COMPOUND_KINDS


@pytest.fixture(scope="module")
def data():
    return lifegen.generate(seed=1, stories=3, edition=2)


@pytest.fixture(scope="module")
def folder(data, tmp_path_factory):
    data.save(path := tmp_path_factory.mktemp("select") / "data")
    return path


def probes(stories):
    return [probe for story in stories for probe in story.probes]


def command(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result.stdout


def test_select_keeps_the_first_probes_that_match(data, folder):
    wanted = [each for each in probes(data) if each.kind in ("when", "linked") and "channel:chat" in each.tags][:4]
    for whole in (data, lifegen.load(folder)):
        chosen = whole.select(kinds="when, linked", tags=["channel:chat"], limit=4)
        assert probes(chosen) == probes(pickle.loads(pickle.dumps(chosen))) == wanted
        assert [row["probe_id"] for row in chosen.rows("probes")] == [each.probe_id for each in wanted]
        assert chosen.manifest["counts"]["probes"] == 4
        assert [story.items for story in chosen] == [story.items for story in data]
        assert probes(chosen[1:]) == [each for each in wanted if each.story_id != data[0].story_id]
        assert probes(chosen.select(kinds="when")) == [each for each in wanted if each.kind == "when"]
    assert lifegen.verify(data[:1].select(limit=1))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kinds": "wen"}, "'when'"),
        ({"kinds": []}, "kinds is empty"),
        ({"tags": "channel:chat,channel:caht"}, "'channel:caht'"),
        ({"limit": 0}, "1 or more"),
        ({"limit": "3"}, "limit"),
    ],
)
def test_bad_options_are_refused(data, options, message):
    with pytest.raises(lifegen.LifegenError, match=message):
        data.select(**options)


def test_what_a_selection_cannot_do_is_refused(data, tmp_path):
    with pytest.raises(lifegen.LifegenError, match="no probe with the kind act"):
        data.select(kinds="when").select(kinds="act")
    with pytest.raises(lifegen.LifegenError, match="cannot be saved"):
        data.select(limit=1).save(tmp_path / "out")
    with pytest.raises(lifegen.LifegenError, match="not write"):
        lifegen.run(data, "write", "oracle", limit=1)


@pytest.mark.slow
def test_a_selected_run_resumes_and_is_scored_and_reported_again(folder, tmp_path):
    out, chosen = tmp_path / "run", ("--kinds", ",".join(COMPOUND_KINDS), "--limit", 9)
    for _ in range(2):
        command("run", folder, "--task", "ask", "--model", "oracle", "--out", out, *chosen)
    with pytest.raises(lifegen.LifegenError, match="kinds, tags or limit are not the same"):
        lifegen.run(folder, "ask", "oracle", out=out, limit=8)
    scores = json.loads(command("score", folder, "--task", "ask", "--answers", out, "--json"))
    assert (scores["score"], len(scores["results"])) == (1, 9)
    command("report", out, "--data", folder, "--out", tmp_path / "report.html")
    assert "was not found" not in (tmp_path / "report.html").read_text()


def test_a_run_finds_its_selected_slice_from_the_seed(data):
    chosen = data[1:].select(limit=3)
    assert probes(lifegen.run(chosen, "ask", "oracle").data()) == probes(chosen)


def test_answers_to_other_probes_are_left_aside_and_unknown_ids_are_not(data):
    answers = {each.probe_id: each.reference for each in probes(data)}
    scores = lifegen.score(data.select(limit=2), "ask", answers)
    assert (scores.score, scores.overall.total) == (1, 2)
    with pytest.raises(lifegen.LifegenError, match="unknown id"):
        lifegen.score(data.select(limit=2), "ask", {**answers, "f00": "Leeds"})


def test_an_export_holds_only_the_selection(data, tmp_path):
    lifegen.export(data.select(kinds="act", limit=2), "longmemeval", tmp_path / "out.json")
    assert [row["kind"] for row in json.loads((tmp_path / "out.json").read_text())] == ["act", "act"]
    assert lifegen.export(data.select(limit=1), "locomo", tmp_path / "one.json").counts["questions"] == 1
    assert {row["sample_id"][:16] for row in json.loads((tmp_path / "one.json").read_text())} == {data[0].story_id}
