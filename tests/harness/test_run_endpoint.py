import _thread
import json
import signal
import subprocess
import sys
import threading
from collections import Counter
from itertools import count

import pytest
from loopback import completion, error, knowing, prompt_of, serving

import lifegen
from lifegen import LifegenError
from lifegen.harness.folder import Run

KEY = "sk-test-0123456789abcdef"


def saved_prompts(folder, *statuses):
    return [prompt_of(call["messages"]) for call in Run(folder).calls() if call["status"] in statuses]


def asked(server):
    return [prompt_of(request["messages"]) for request in server.requests]


@pytest.mark.slow
@pytest.mark.parametrize("task", ["ask", "write", "read", "reconcile"])
def test_a_killed_run_on_a_faulty_server_ends_as_a_clean_one(task, lifegen_cli, tmp_path):
    stories, data = lifegen.generate(seed=7, stories=4), tmp_path / "data"
    stories.save(data)
    model = knowing(stories, wrong_in=4)
    clean = lifegen.run(stories, task, model)
    assert 0 < clean.score < 1
    total = clean.summary["calls"]["ok"]
    halfway, killed, over = threading.Event(), threading.Event(), threading.Event()
    faults = {
        "429": lambda: error(429, "slow down"),
        "cut off": lambda: completion("You live in **", "length"),
        "500": lambda: error(500, "oops"),
        "bad JSON": lambda: (200, b'{"choices": [{"mess'),
        "time-out": lambda: over.wait(60) and error(504, "too late"),
        "short body": lambda: (200, b'{"choices"', 50),
        "no choice": lambda: (200, {"choices": []}),
    }
    met, order, numbers = Counter(), {}, count()

    def respond(request):
        prompt = prompt_of(request["messages"])
        if prompt not in order:
            order[prompt] = number = next(numbers)
            if number == total // 2:
                halfway.set()
                killed.wait(60)
            name = list(faults)[number % len(faults)]
            if name != "time-out" or met[name] < 2:
                met[name] += 1
                return faults[name]()
        return completion(model(request["messages"]))

    out = tmp_path / "run"
    with serving(respond) as server:
        words = ["run", data, "--task", task, "--model", "m", "--base-url", server.url, "--out", out, "--timeout", 1]
        # A cut-off reply ends a story's writing, so the process may end before it is halfway.
        while not halfway.is_set():
            with subprocess.Popen([sys.executable, "-m", "lifegen", *map(str, words)]) as process:
                while not halfway.wait(0.01) and process.poll() is None:
                    pass
                process.kill()
            assert halfway.is_set() or process.returncode == 3
        killed.set()
        assert process.returncode not in (0, 3)
        before_kill = list(Run(out).calls())
        with (out / "calls.jsonl").open("ab") as log:
            log.write(b'{"repeat": 1, "story_')
        for _ in range(total):
            saved = saved_prompts(out, "ok")
            server.requests.clear()
            done = lifegen_cli(*words)
            assert not set(saved) & set(asked(server))
            assert {row["verdict"] for row in Run(out).rows() if row not in clean.rows()} <= {"missing"}
            if done.exit_code != 3:
                break
        over.set()

    run = Run(out)
    assert done.exit_code == 0
    assert met.keys() == faults.keys()
    assert before_kill and list(run.calls())[: len(before_kill)] == before_kill
    assert sorted(saved_prompts(out, "ok")) == sorted(saved_prompts(clean.path, "ok"))
    assert run.answers() == clean.answers()
    assert run.scores() == clean.scores()
    print(f"{task}: {total} calls, killed after {len(before_kill)}, {met.total()} faults: {dict(met)}")


@pytest.mark.parametrize("fault", [error(429, "wait"), error(500, "oops"), (200, b"<html>"), (200, b"{", 50)])
def test_a_passing_fault_is_retried(fault, pair):
    with serving(lambda _: fault if len(server.requests) % 2 else completion("{}")) as server:
        run = lifegen.run(pair[0], "reconcile", "m", base_url=server.url, concurrency=1)
    assert {(call["status"], call["attempts"]) for call in run.calls()} == {("ok", 2)}


def test_ctrl_c_keeps_the_calls_in_flight(pair, tmp_path):
    numbers, interrupted = count(), threading.Event()

    def on_signal(*_):
        interrupted.set()
        raise KeyboardInterrupt

    def model(_):
        if next(numbers) == 1:
            _thread.interrupt_main()
        assert interrupted.wait(60)
        return "none"

    usual = signal.signal(signal.SIGINT, on_signal)
    try:
        with pytest.raises(KeyboardInterrupt):
            lifegen.run(pair, "read", model, out=tmp_path, concurrency=2)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert len(Run(tmp_path).answers()) == next(numbers) >= 2


def test_a_cut_off_reply_is_missing_and_is_asked_again_only_after_the_run_has_ended(pair, tmp_path):
    def interrupt(_):
        raise KeyboardInterrupt

    with serving(lambda _: completion("Answer: Le", "length")) as server:
        options = {"base_url": server.url, "out": tmp_path, "concurrency": 1}
        with pytest.raises(KeyboardInterrupt):
            lifegen.run(pair, "reconcile", "m", progress=interrupt, **options)
        assert len(server.requests) == len(pair[0].cases)
        run = lifegen.run(pair, "reconcile", "m", **options)
        cases = len(pair.rows("cases"))
        assert len(server.requests) == run.summary["calls"]["cut_off"] == run.summary["missing"] == cases
        assert {call["reply"] for call in run.calls()} == {"Answer: Le"}
        lifegen.run(pair, "reconcile", "m", **options)
        assert len(server.requests) == 2 * cases


@pytest.mark.parametrize(
    ("refusal", "cause"),
    [
        (error(401, f"Incorrect API key provided: {KEY}"), "check the key"),
        (error(404, "no such thing"), "check the model's name"),
        (error(400, "Invalid model name passed in"), "Invalid model"),
        (error(400, "Unsupported parameter: 'temperature'"), "with these settings"),
        (error(429, "none left", code="insufficient_quota"), "credit"),
        (error(429, "none left", type="insufficient_quota", code=None), "check the account's credit"),
        (error(400, "Your credit balance is too low to access the Anthropic API."), "check the account's credit"),
        (error(402, "Insufficient credits"), "check the account's credit"),
        (error(403, "Key limit exceeded"), "check the key"),
    ],
)
def test_a_hopeless_call_stops_the_run_at_once(refusal, cause, pair_folder, lifegen_cli, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    words = ["run", pair_folder, "--task", "read", "--out", tmp_path, "--model"]
    with serving(lambda _: refusal) as server:
        done = lifegen_cli(*words, "m", "--base-url", server.url)
    assert (done.exit_code, len(server.requests)) == (2, 1)
    assert cause in done.stderr
    assert KEY not in done.output
    # Nothing was saved, so the mistake can be put right in the same folder.
    assert lifegen_cli(*words, "oracle").exit_code == 0


def test_a_server_that_only_fails_halts_the_run_and_one_that_is_down_is_named(pair):
    with serving(lambda _: error(503, "busy")) as server:
        run = lifegen.run(pair, "read", "m", base_url=server.url, retries=1)
    assert (run.complete, run.summary["errors"], len(server.requests)) == (False, {"HTTP 503: busy": 5}, 10)
    with pytest.raises(LifegenError, match="cannot reach"):
        lifegen.run(pair, "read", "m", base_url=server.url)


def test_keys_reach_the_server_and_no_file_or_output(pair_folder, lifegen_cli, tmp_path, monkeypatch):
    monkeypatch.setenv("MY_PASS", KEY)
    numbers = count()

    def echo(request):
        said = f"\x1b[2J \ud800 {request['authorization']}"
        return completion(said) if next(numbers) % 2 else error(400, f"over the context length {said}")

    with serving(echo) as server:
        url = f"{server.url}?code=query-secret"
        flags = ["--model", "m", "--base-url", url, "--api-key-env", "MY_PASS", "--out", tmp_path]
        done = lifegen_cli("run", pair_folder, "--task", "reconcile", *flags)
    assert done.exit_code == 3
    assert {request["authorization"] for request in server.requests} == {f"Bearer {KEY}"}
    written = done.output + "".join(path.read_text(encoding="utf-8") for path in tmp_path.iterdir())
    assert "Bearer [hidden]" in done.stdout
    assert not [secret for secret in (KEY, "query-secret", "\x1b") if secret in written]


def test_options_reach_the_server_and_prices_give_the_cost(pair, pair_folder, lifegen_cli, tmp_path):
    model = knowing(pair)

    def respond(request):
        if "max_tokens" in request:
            return error(400, "Use 'max_completion_tokens' instead.")
        return completion(model(request["messages"]))

    flags = "--temperature 0 --max-tokens 99 --reasoning-effort low --price-in 2 --price-out 30 --json"
    with serving(respond) as server:
        flags += f" --task write --model m --base-url {server.url}"
        done = lifegen_cli("run", pair_folder, "--out", tmp_path, *flags.split())
    summary, calls = json.loads(done.stdout), len(server.requests) - 1
    last = server.requests[-1]
    assert (last["temperature"], last["max_completion_tokens"], last["reasoning_effort"]) == (0, 99, "low")
    assert summary["score"] == 1
    assert summary["tokens"] == {"answer": {"input": 100 * calls, "output": 10 * calls, "uncounted_calls": 0}}
    assert summary["cost"] == pytest.approx(calls * 0.0005)


def test_without_the_client_the_error_gives_the_install_command(pair, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with serving(None) as server, pytest.raises(LifegenError, match=r'pip install "\.\[openai\]"'):
        lifegen.run(pair, "read", "m", base_url=server.url)


@pytest.mark.parametrize(("memory", "cause"), [("bm25", "give the model"), ("summary", "give a real one")])
def test_a_server_with_no_model_is_never_asked_for_the_oracle(memory, cause, pair):
    with serving(lambda _: completion("Leeds")) as server, pytest.raises(lifegen.LifegenError, match=cause):
        lifegen.run(pair, "ask", memory=memory, base_url=server.url)
    assert not server.requests
