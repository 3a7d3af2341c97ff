import json
import os
import sys
from datetime import datetime
from importlib.util import find_spec
from math import log2

import pytest
from attrs import evolve

import lifegen
from lifegen import LifegenError
from lifegen.harness import embed_memory
from lifegen.harness.memories import Index
from lifegen.schema.rows import Item, Turn

needs_embed = pytest.mark.skipif(
    not find_spec("sentence_transformers") and os.environ.get("CI") != "true", reason="needs the extra embed"
)


@pytest.fixture
def one(pair):
    """A story's first probe, with two items as its evidence, and the ids of the items."""
    ids = [item.item_id for item in pair[0].items]
    return evolve(pair[0], probes=(evolve(pair[0].probes[0], evidence=tuple(ids[:2])),)), ids


def test_the_figures_of_one_ranking(one):
    story, (a, b, c, d, *_) = one
    answers = [{"id": story.probes[0].probe_id, "item_ids": [c, a, a, d, b]}]
    short, deep = (lifegen.score(story, "retrieve", answers, k=k) for k in (3, 4))
    assert (short.score, short.extras["recall"], short.extras["mrr"]) == (0, 0.5, 0.5)
    assert short.extras["ndcg"] == pytest.approx((1 / log2(3)) / (1 + 1 / log2(3)))
    assert (deep.score, deep.extras["recall"]) == (1, 1)
    assert lifegen.score(story, "retrieve", []).overall.missing == 1


def test_a_table_is_read_and_strange_ids_are_counted(one, tmp_path, caplog):
    story, (a, b, *_) = one
    (tmp_path / "a.csv").write_text(f'id,item_ids\n{story.probes[0].probe_id},"{a}, nonsense, {b}"\n')
    scores = lifegen.score(story, "retrieve", tmp_path / "a.csv")
    assert (scores.score, scores.extras["unknown_items"]) == (1, 1)
    assert "no item" in caplog.text


def test_a_probe_with_no_evidence_is_left_out(one):
    story = evolve(one[0], probes=(evolve(one[0].probes[0], evidence=()),))
    assert lifegen.score(story, "retrieve", {story.probes[0].probe_id: []}).rows() == []


def test_a_search_is_run_scored_again_and_reported(pair_folder, lifegen_cli, tmp_path):
    run = tmp_path / "run"
    done = lifegen_cli("run", pair_folder, "--task", "retrieve", "--memory", "bm25", "--k", 2, "--out", run)
    assert done.exit_code == 0 and "ndcg" in done.stdout, done.output
    again = json.loads(lifegen_cli("score", pair_folder, "--task", "retrieve", "--answers", run, "--json").stdout)
    assert again == json.loads((run / "score.json").read_text())
    assert again["k"] == 2 and 0 < again["recall"] < 1
    assert lifegen_cli("report", run, "--out", tmp_path / "page.html").exit_code == 0
    assert "The first 2 lack" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_the_oracle_finds_everything(pair):
    assert lifegen.run(pair, "retrieve", "oracle").score == 1


@pytest.mark.parametrize(
    ("task", "options", "message"),
    [
        ("retrieve", {"model": "gpt"}, "give a memory"),
        ("retrieve", {"memory": "bm25", "k": 0}, "k must"),
        ("retrieve", {"memory": "bm25", "reranker": "x"}, "only for the memory 'embed'"),
        ("retrieve", {"memory": "summary", "model": lambda _: ""}, "search"),
        ("ask", {"memory": "bm25", "k": 3}, "option of retrieve"),
    ],
)
def test_a_wrong_option_is_named(task, options, message, pair):
    with pytest.raises(LifegenError, match=message):
        lifegen.run(pair, task, **options)


class Leaky(Index):
    def __init__(self):
        super().__init__(0)

    def add(self, item):
        pass


class Sealed:
    def add(self, item):
        pass

    def recall(self, question, at):
        return ""


@pytest.mark.parametrize(
    ("memory", "cause"),
    [
        (Leaky, "never_stored"),
        (lambda: Index(0), "stored_not_recalled"),
        ("full", "recalled_misused"),
        (Sealed, "not_recalled"),
    ],
)
def test_each_miss_has_one_cause(memory, cause, pair, lifegen_cli, tmp_path):
    run = lifegen.run(pair, "ask", lambda _: "I don't know.", memory=memory, out=tmp_path / "run")
    assert {row["cause"] for row in run.rows() if row["kind"] in ("current", "historical")} == {cause}
    assert all((row["cause"] is None) == (row["verdict"] == "pass") for row in run.rows())
    assert (run.summary["recall"]["words_handed_over"] > 0) == (memory == "full")
    assert bool(run.summary["recall"]["words_held"]) == (memory not in (Leaky, Sealed))
    assert f"misses {cause.replace('_', ' ')}" in lifegen_cli("report", run.path).stdout


def test_a_memory_that_gives_out_a_forgotten_value_fails_its_probe():
    data = lifegen.generate(seed=1, stories=2, items=8, plotlines=["forget"])
    hoarding, empty = (lifegen.run(data, "ask", memory=memory) for memory in ("full", Sealed))
    asked = {p.probe_id for story in data for p in story.probes if any(trap.kind == "forgotten" for trap in p.traps)}
    assert {(row["verdict"], row["cause"]) for row in hoarding.rows() if row["id"] in asked} == {
        ("fail", "not_forgotten")
    }
    assert [run.summary["recall"]["forgotten_values_given_out"]["rate"] for run in (hoarding, empty)] == [1, 0]


def test_with_no_model_an_empty_memory_passes_only_by_not_knowing():
    data = lifegen.generate(seed=1, stories=2, items=12, plotlines=["job_change", "rumour"])
    assert lifegen.run(data, "ask", memory="full").score == 1
    passed = {row["kind"] for row in lifegen.run(data, "ask", memory=Sealed).rows() if row["verdict"] == "pass"}
    assert passed <= {"unknown", "abstain"}


def test_without_sentence_transformers_the_error_gives_the_install_command(pair, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    embed_memory.loaded.cache_clear()
    with pytest.raises(LifegenError, match=r"\[embed\]"):
        lifegen.run(pair, "retrieve", memory="embed")


@pytest.mark.slow
@needs_embed
@pytest.mark.parametrize(
    "models", [{}, {"model": "intfloat/e5-small-v2"}, {"reranker": "cross-encoder/ms-marco-MiniLM-L6-v2"}]
)
def test_embed_finds_other_words_at_the_end_of_a_long_item(models):
    memory, at = embed_memory.Embedded(**models), datetime(2027, 1, 1)
    assert memory.search("anything", at, 1) == []
    texts = ("The invoice is late again.", "Add the columns up. " * 150 + "We adopted a puppy, a young beagle.", "")
    for number, text in enumerate(texts):
        memory.add(Item("", str(number), at, "chat", (Turn("user", text),)))
    assert memory.search("Which breed of dog did we adopt?", at, 1) == ["1"]
    assert memory.search("Which invoice is overdue?", at, 1) == ["0"]
