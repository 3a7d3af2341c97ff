import asyncio
import json
import shutil
import threading
from datetime import date

import pytest
from attrs import evolve
from loopback import knowing, prompt_of

import lifegen
from lifegen import LifegenError
from lifegen.baselines.registry import BASELINES
from lifegen.harness import prompts
from lifegen.harness.folder import Run
from lifegen.harness.shelf_lives import with_shelf_lives
from lifegen.schema.passport import PassportEntry

TASKS = ("ask", "write", "read", "reconcile")


@pytest.fixture(scope="module")
def right(pair):
    return knowing(pair)


def test_a_probe_sees_its_past_with_dates_and_nothing_later(pair):
    story = pair[0]
    probe = evolve(story.probes[0], asked_at=story.items[5].at)
    text = prompt_of(prompts.ask_messages(story, probe))
    for number, item in enumerate(story.items):
        assert all(turn.text in text for turn in item.turns) == (number < 5)
    assert all(str(item.at.date()) in text for item in story.items[:5])
    assert text.endswith(f"{probe.asked_at.date()}. The user's new message:\n\n{probe.question}")


def test_no_prompt_depends_on_the_key(pair):
    story = pair[0]
    bare = evolve(story, events=(), facts=(), mentions=(), probes=(), checks=(), edits=(), reads=(), cases=())
    probe, read, case = story.probes[0], story.reads[0], story.cases[0]
    blank = {"answer": "?", "subject": "?", "attribute": "?", "kind": "?"}
    other_probe = evolve(probe, **blank, aliases=(), reference="", traps=(), evidence=(), tags=(), about=date.min)
    assert prompts.ask_messages(bare, other_probe) == prompts.ask_messages(story, probe)
    assert prompts.read_messages(evolve(read, **blank)) == prompts.read_messages(read)
    assert prompts.reconcile_messages(bare, evolve(case, after={}, mode="?")) == prompts.reconcile_messages(story, case)


def test_text_that_looks_like_a_template_reaches_the_model_unchanged(pair):
    text = "[a|b] {{ 7 * 7 }} [~ c]"
    assert text in prompt_of(prompts.ask_messages(pair[0], pair[0].probes[0], recalled=text))


@pytest.mark.parametrize("task", TASKS)
def test_a_right_model_scores_one_and_a_dry_run_counts_its_calls(task, pair, right, tmp_path):
    planned = lifegen.run(pair, task, right, out=tmp_path / "run", dry_run=True, price_in=2, price_out=10)
    assert not (tmp_path / "run").exists()
    run = lifegen.run(pair, task, right, out=tmp_path / "run")
    calls = list(run.calls())
    assert (run.score, run.complete, len(calls)) == (1, True, planned.calls)
    characters = sum(len(message["content"]) for call in calls for message in call["messages"])
    assert planned.input_tokens == pytest.approx(characters / 4, rel=0.02)
    assert planned.cost == pytest.approx((2 * planned.input_tokens + 10 * planned.output_tokens) / 1e6)
    assert lifegen.score(pair, task, run.path).as_dict() == run.scores()
    assert lifegen.run(pair, task, right, out=run.path, dry_run=True).calls == 0


@pytest.mark.parametrize("task", TASKS)
def test_the_oracle_and_a_baseline_need_no_server(task, pair_folder, lifegen_cli, tmp_path):
    rule = next(name for name, baseline in BASELINES[task].items() if baseline.sort == "rule")
    scores = []
    for model in ("oracle", rule):
        done = lifegen_cli("run", pair_folder, "--task", task, "--model", model, "--out", tmp_path / model, "--json")
        assert done.exit_code == 0, done.output
        scores.append(json.loads(done.stdout)["score"])
    assert scores[0] == 1 > scores[1]


def test_functions_run_inside_an_event_loop_and_at_once(pair, right):
    together = threading.Barrier(2, timeout=60)
    waited = []

    async def reply(messages):
        await asyncio.sleep(0)
        return right(messages)

    def meet(messages):
        if len(waited) < 2:
            waited.append(1)
            together.wait()
        return asyncio.run(reply(messages))

    async def notebook():
        return lifegen.run(pair, "read", reply), lifegen.run(pair, "read", meet, concurrency=2)

    assert [run.score for run in asyncio.run(notebook())] == [1, 1]


def test_repeats_are_separate_calls_with_a_spread(pair, right):
    seen = set()

    def right_once(messages):
        is_new = prompt_of(messages) not in seen
        seen.add(prompt_of(messages))
        return right(messages) if is_new else "Pass."

    run = lifegen.run(pair, "reconcile", right_once, repeats=2)
    assert (run.summary["scores"], run.score, run.interval) == ([1, 0], 0.5, (0.5, 0.5))
    assert run.summary["spread"]["stdev"] == pytest.approx(0.5**0.5)
    assert {(row["repeat"], row["verdict"]) for row in run.rows()} == {(1, "pass"), (2, "fail")}
    assert "2 repeats: from 0.000 to 1.000" in str(run)


@pytest.mark.parametrize(("protocol", "carried"), [("independent", False), ("sequential", True)])
def test_only_the_sequential_protocol_carries_the_profile_on(protocol, carried, pair):
    story = max(pair, key=lambda story: len(story.cases))
    run = lifegen.run(story, "reconcile", lambda _: {"font": "Zapfino"}, protocol=protocol)
    later = [prompt_of(call["messages"]) for call in run.calls()][1:]
    assert {"Zapfino" in prompt for prompt in later} == {carried}
    assert run.scores()["protocol"] == protocol


@pytest.mark.parametrize(("preset", "is_warned"), [("passport", True), ("stale-facts", False)])
def test_ask_warns_of_data_with_no_direct_probes(preset, is_warned, caplog):
    lifegen.run(lifegen.generate(seed=7, stories=1, preset=preset), "ask", "oracle", dry_run=True)
    assert ("no direct probes" in caplog.text) == is_warned


def test_a_run_is_scored_under_its_own_protocol(pair, pair_folder, tmp_path, lifegen_cli):
    out = tmp_path / "run"
    run = lifegen.run(pair, "reconcile", lambda _: {"font": "Zapfino"}, protocol="sequential", out=out)
    scored = lifegen_cli("score", pair_folder, "--task", "reconcile", "--answers", out, "--json")
    assert json.loads(scored.stdout) == run.scores()
    assert lifegen.score(pair, "reconcile", run).as_dict() == run.scores()
    assert lifegen.score(pair, "reconcile", out / "answers.jsonl").as_dict() == run.scores()
    assert lifegen.score(pair, "reconcile", out, protocol="independent").as_dict()["protocol"] == "independent"

    (out / "run.json").write_text("{")
    with pytest.raises(LifegenError, match="protocol is not known"):
        lifegen.score(pair, "reconcile", out)
    assert lifegen.score(pair, "reconcile", out, protocol="sequential").as_dict() == run.scores()


@pytest.mark.parametrize("is_on", [False, True])
def test_the_switches_of_write(is_on, pair):
    story = pair[0]
    ache = {"op": "add", "attribute": "health", "value": "a bad headache", "valid_from": "2027-01-01", "source": "user"}
    run = lifegen.run(story, "write", lambda _: [ache], batch_size=5, sources=is_on, shelf_lives=is_on)
    calls = list(run.calls())
    assert len(calls) == len(list(run.passports())) == -(-len(story.items) // 5)
    assert ['"source"' in message["content"] for message in calls[1]["messages"]] == [is_on, is_on]
    assert {entry["valid_until"] for entry in run.answers()[0]["passport"]} == {"2027-01-08" if is_on else None}


def test_a_shelf_life_leaves_standing_facts_and_given_days_alone():
    kept = (PassportEntry("user", "city", "Leeds"), PassportEntry("user", "illness", "flu", None, date(2027, 5, 1)))
    assert with_shelf_lives(kept, date(2027, 1, 1)) == kept
    assert with_shelf_lives([PassportEntry("", "", "power cut")], date(2027, 1, 1))[0].valid_until == date(2027, 1, 3)


def test_the_system_prompt_can_be_varied_replaced_or_dropped(pair):
    def first_message(**options):
        return next(lifegen.run(pair[0], "ask", lambda _: "", **options).calls())["messages"][0]

    default = first_message()["content"]
    assert first_message(premises=True)["content"].startswith(f"{default}\nIf a request rests")
    assert first_message(system="Be brief.") == {"role": "system", "content": "Be brief."}
    assert first_message(system="")["role"] == "user"


def test_a_function_that_raises_leaves_answers_missing_until_it_is_resumed(pair, right, tmp_path, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "sk-not-to-be-saved")
    calls = []

    def flaky(messages):
        calls.append(messages)
        if len(calls) == 2:
            raise OSError("refused sk-not-to-be-saved")
        return right(messages)

    run = lifegen.run(pair, "write", flaky, out=tmp_path)
    assert not run.complete
    assert {row["verdict"] for row in run.rows()} == {"pass", "missing"}
    assert run.summary["errors"] == {"OSError: refused [hidden]": 1}
    run = lifegen.run(pair, "write", flaky, out=tmp_path)
    batches = sum(len(lifegen.batches(story)) for story in pair)
    assert (run.score, len(calls), len(list(run.passports()))) == (1, batches + 1, batches)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"temperature": 1}, "temperature was None and is now 1"),
        ({"premises": True}, "system differs"),
        ({"model": "chance"}, "model was 'oracle'"),
        ({"data": slice(1)}, "the data is not the same"),
    ],
)
def test_a_run_refuses_to_resume_under_other_settings(change, cause, pair, tmp_path, snapshot_of):
    lifegen.run(pair, "ask", "oracle", out=tmp_path)
    before = snapshot_of(tmp_path)
    options = {"model": "oracle", **change, "data": pair[change.get("data", slice(None))]}
    with pytest.raises(LifegenError, match=cause):
        lifegen.run(task="ask", out=tmp_path, **options)
    assert snapshot_of(tmp_path) == before


def test_a_folder_in_other_use_is_left_alone(pair, tmp_path, snapshot_of):
    (tmp_path / "answers.jsonl").write_text("mine")
    before = snapshot_of(tmp_path)
    with pytest.raises(LifegenError, match="holds no run"):
        lifegen.run(pair, "ask", "oracle", out=tmp_path)
    assert snapshot_of(tmp_path) == before

    def second_writer(_):
        with pytest.raises(LifegenError, match="another run is writing"):
            lifegen.run(pair, "read", "oracle", out=tmp_path / "run")

    lifegen.run(pair, "read", "oracle", out=tmp_path / "run", progress=second_writer)


def test_a_run_finds_its_data_by_path_or_seed_and_checks_it(pair, pair_folder, tmp_path):
    shutil.copytree(pair_folder, tmp_path / "a" / "data")
    lifegen.run(tmp_path / "a" / "data", "read", "oracle", out=tmp_path / "a" / "run")
    moved = Run((tmp_path / "a").rename(tmp_path / "b") / "run")
    moved.dataset["config"] = None
    assert moved.data() == pair
    sliced = lifegen.run(pair[1:], "read", "oracle")
    assert sliced.data() == sliced.data(pair_folder) == pair[1:]
    with pytest.raises(LifegenError, match="other data"):
        sliced.data(pair[:1])
    with pytest.raises(LifegenError, match="give the dataset"):
        lifegen.run(pair[0], "read", "oracle").data()


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": 2}', "upgrade lifegen"), ('{"format": 1}', "damaged"), ("{", "damaged")]
)
def test_a_newer_or_damaged_run_is_refused(text, cause, tmp_path):
    (tmp_path / "run.json").write_text(text)
    with pytest.raises(LifegenError, match=cause):
        Run(tmp_path)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--task asks --model oracle", "did you mean 'ask'"),
        ("--task ask --model orcale", "the baseline 'oracle'"),
        ("--task ask --model change_nothing", "unknown ask baseline"),
        ("--task ask --model oracle --protocol sequential", "not of ask"),
        ("--task ask --model oracle --repeats 0", "repeats must be"),
        ("--task ask --model oracle --temperature nan", "temperature must be"),
        ("--task ask --model oracle --price-in 1", "both price_in and price_out"),
        ("--task ask --model oracle --system-file nowhere.txt", "cannot read"),
        ("--task ask --model m --base-url localhost:8000", "must be a web address"),
        ("--task ask --memory bm52", "did you mean 'bm25'"),
        ("--task ask --memory nowhere:Memory", "cannot load the memory"),
        ("--task ask --memory summary", "give a real one"),
        ("--task ask", "--model"),
    ],
)
def test_a_mistaken_run_exits_2_and_names_its_cause(flags, cause, pair_folder, lifegen_cli, tmp_path):
    done = lifegen_cli("run", pair_folder, *flags.split(), "--out", tmp_path / "run")
    assert done.exit_code == 2
    assert cause in done.stderr


def test_write_names_the_method_that_a_memory_lacks(pair_folder, tmp_path):
    class NoDump:
        def add(self, item):
            pass

    with pytest.raises(lifegen.LifegenError, match=r"has no dump\(\), which write needs"):
        lifegen.run(lifegen.load(pair_folder), task="write", memory=NoDump, out=tmp_path / "run")
