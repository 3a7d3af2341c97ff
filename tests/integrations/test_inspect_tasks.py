"""The Inspect tasks, run by the real Inspect on mock models."""

import math
import subprocess
import sys
from pathlib import Path

import pytest

import lifegen

pytestmark = pytest.mark.slow

TWINS = {"seed": 7, "stories": 4, "items": 12, "twins": True}
TASKS = [("ask", {}), ("write", {}), ("read", {}), ("reconcile", {}), ("reconcile", {"protocol": "sequential"})]


@pytest.fixture
def evaluate(heavy):
    inspect_ai = heavy("inspect_ai")
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    def run(task, reply, arguments, stop_reason="stop", **options):
        def respond(messages, *_):
            output = ModelOutput.from_content("mock", reply(*[each.text for each in messages]), stop_reason)
            # With no usage, the mock would download a tokenizer to count it.
            output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
            return output

        model = get_model("mockllm/model", custom_outputs=respond, memoize=False)
        (log,) = inspect_ai.eval(f"lifegen/{task}", model=model, task_args=arguments, display="none", **options)
        assert log.status == "success", log.error
        return log

    return run


def metrics_of(log):
    (scores,) = log.results.scores
    return {name: metric.value for name, metric in scores.metrics.items()}


def answers_of(log, epoch=1):
    samples = [sample for sample in log.samples if sample.epoch == epoch]
    return [row for sample in samples for row in sample.scores["graded"].metadata["answers"]]


@pytest.mark.parametrize(("task", "options"), TASKS)
def test_correct_replies_score_one(evaluate, twins, correct_replies, task, options):
    log = evaluate(task, lambda *prompt: correct_replies[prompt], TWINS | options)
    assert metrics_of(log)["score"] == 1
    assert log.eval.metadata["digest"] == twins.digest


@pytest.mark.parametrize(("task", "options"), TASKS)
def test_the_figures_are_those_of_lifegen_score(evaluate, twins, flawed_reply, task, options):
    twins.save("data")
    log = evaluate(task, flawed_reply, {"data": "data", **options})
    scores, metrics = lifegen.score(twins, task, answers_of(log), **options), metrics_of(log)
    assert 0 < scores.score < 1 and not scores.overall.missing
    assert [metrics[name] for name in ("score", "ci_low", "ci_high")] == [scores.score, *scores.interval]
    assert all(metrics[name] == group.score for name, group in scores.groups.items())


def test_every_epoch_counts(evaluate, correct_replies):
    seen = set()

    def right_once(*prompt):
        reply = "Nowhere." if prompt in seen else correct_replies[prompt]
        seen.add(prompt)
        return reply

    assert metrics_of(evaluate("ask", right_once, TWINS, epochs=2, limit=3))["score"] == 0.5


@pytest.mark.parametrize("task", ["ask", "write"])
def test_a_cut_off_reply_is_missing(evaluate, correct_replies, task):
    metrics = metrics_of(evaluate(task, lambda *prompt: correct_replies[prompt], TWINS, "max_tokens", limit=2))
    assert (metrics["score"], metrics["missing"]) == (0, 1)


@pytest.fixture
def served(heavy, monkeypatch):
    """Inspect's own client for an OpenAI-compatible server, on one that gives every prompt the same response."""
    inspect_ai = heavy("inspect_ai")
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "harness")
    monkeypatch.setenv("LOCAL_API_KEY", "none")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    from loopback import completion, serving

    def run(task, text, ending, prompt_tokens=100, **options):
        usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 1, "total_tokens": prompt_tokens + 1}
        body = completion(text, ending)[1] | {"id": "1", "model": "m", "usage": usage}
        with serving(lambda _: (200, body)) as server:
            model = inspect_ai.model.get_model("openai-api/local/m", base_url=server.url, memoize=False)
            return inspect_ai.eval(f"lifegen/{task}", model, task_args=TWINS, display="none", limit=1, **options)[0]

    return run


@pytest.mark.parametrize(
    ("task", "text", "ending", "missing"),
    [
        ("ask", "You live in", "content_filter", 1),
        ("ask", "You live in", "model_length", 1),
        ("ask", "You live in", "abort", 1),
        ("ask", "", "stop", 1),
        ("ask", "<think>Hm.</think>", "stop", 1),
        ("ask", "I don't know.", "stop", 0),
        ("write", '[{"op": "add"}, {"op', "error", 1),
        ("write", "[]", "eos_token", 0),
    ],
)
def test_a_server_s_fault_is_missing_and_a_model_s_is_not(served, task, text, ending, missing):
    assert metrics_of(served(task, text, ending))["missing"] == missing


@pytest.mark.parametrize("is_own_solver", [True, False])
def test_a_server_that_cuts_the_prompt_stops_the_task(served, is_own_solver):
    from inspect_ai.solver import generate

    log = served("ask", "I don't know.", "stop", 258, solver=None if is_own_solver else generate())
    assert log.status == "error" and "OLLAMA_CONTEXT_LENGTH" in log.error.message


def test_another_solver_can_answer(evaluate, correct_replies):
    from inspect_ai.solver import generate

    log = evaluate("read", lambda *prompt: correct_replies[prompt], TWINS, solver=generate(), limit=3)
    assert metrics_of(log)["score"] == 1


def test_bad_options_are_named(heavy, tiny_folder):
    heavy("inspect_ai")
    from lifegen.integrations.inspect import ask, graded

    for options, cause in [({"storys": 2}, "did you mean 'stories'"), ({"data": tiny_folder, "seed": 2}, "seed")]:
        with pytest.raises(lifegen.LifegenError, match=cause):
            ask(**options)
    with pytest.raises(lifegen.LifegenError, match="have changed"):
        graded({"task": "ask"}, {"folder": str(tiny_folder)}, "another digest")


def test_the_inspect_command_finds_a_task_and_its_log_can_be_scored_later(heavy, tmp_path):
    heavy("inspect_ai")
    from inspect_ai.log import read_eval_log

    # Nothing in the script imports lifegen, so only the entry point can lead Inspect to it.
    script = """
from importlib.metadata import entry_points
from inspect_ai.model import ModelAPI, ModelOutput, modelapi

@modelapi(name="unsure")
class Unsure(ModelAPI):
    async def generate(self, input, tools, tool_choice, config):
        return ModelOutput.from_content("unsure", "I don't know.")

entry_points(group="console_scripts")["inspect"].load()()
"""
    words = ["eval", "lifegen/ask", "--model", "unsure/model", "-T", "stories=2", "--display", "none"]
    result = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    (path,) = (tmp_path / "logs").glob("*.eval")
    log = read_eval_log(str(path))
    data = lifegen.generate(seed=0, stories=2)
    wanted = lifegen.score(data, "ask", {probe.probe_id: "I don't know." for story in data for probe in story.probes})
    metrics = metrics_of(log)
    assert metrics["missing"] == 0
    assert all(metrics[name] == group.score for name, group in wanted.groups.items())
    assert lifegen.score(data, "ask", answers_of(log)).rows() == wanted.rows()


def test_the_headline_of_no_samples_is_not_a_number(heavy):
    heavy("inspect_ai")
    from lifegen.integrations.inspect import headline

    assert math.isnan(headline()([])["score"])
