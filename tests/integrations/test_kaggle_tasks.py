"""The kaggle-benchmarks tasks, run by the real package on mock models."""

import json

import pytest

import lifegen

pytestmark = pytest.mark.slow


@pytest.fixture
def model_of(heavy):
    kbench = heavy("kaggle_benchmarks")
    from kaggle_benchmarks.actors.llms import LLMResponse

    class Mock(kbench.LLMChat):
        def __init__(self, reply):
            super().__init__(name="mock")
            self.reply, self.options = reply, []

        def invoke(self, messages, system, **options):
            # Any other history would be an earlier prompt, with its answer.
            assert [message.sender.role for message in messages] == ["system", "user"]
            self.options.append(options)
            return LLMResponse(self.reply(*[message.content for message in messages]))

    return Mock


@pytest.mark.parametrize(
    ("task", "options"),
    [("ask", {}), ("write", {}), ("read", {}), ("reconcile", {}), ("reconcile", {"protocol": "sequential"})],
)
def test_correct_replies_score_one(model_of, twins, correct_replies, task, options):
    from lifegen.integrations.kaggle import make_task

    model = model_of(lambda *prompt: correct_replies[prompt])
    assert make_task(task, twins, max_tokens=500, **options).run(model).result == (1, 0)
    assert {each["max_tokens"] for each in model.options} == {500}


def test_the_run_file_holds_the_score_of_lifegen_score(model_of, twins, flawed_reply, tmp_path):
    from lifegen.harness.prompts import ask_messages
    from lifegen.integrations.kaggle import evaluate, make_task

    replies = {
        probe.probe_id: flawed_reply(*[message["content"] for message in ask_messages(story, probe)])
        for story in twins
        for probe in story.probes
    }
    wanted = lifegen.score(twins, "ask", replies)
    assert 0 < wanted.score < 1
    assert evaluate(model_of(flawed_reply), "ask", twins).rows() == wanted.rows()

    twins.save("data")
    make_task("ask", "data").run(model_of(flawed_reply))
    (path,) = tmp_path.glob("*.run.json")
    (result,) = json.loads(path.read_text())["results"]
    value, reach = result["numericResult"]["value"], result["numericResult"].get("confidenceInterval", 0)
    assert value == pytest.approx(wanted.score)
    assert reach == pytest.approx(max(abs(end - wanted.score) for end in wanted.interval))


def test_a_failed_call_fails_the_run_and_gives_no_score(model_of, twins):
    from lifegen.integrations.kaggle import make_task

    def refuse(*_):
        raise RuntimeError("out of quota")

    with pytest.raises(RuntimeError, match="out of quota"):
        make_task("read", twins).run(model_of(refuse))


def test_an_empty_reply_is_missing(model_of, twins):
    from lifegen.integrations.kaggle import evaluate

    assert {row["verdict"] for row in evaluate(model_of(lambda *_: ""), "read", twins[:1]).rows()} == {"missing"}


def test_bad_options_are_refused_before_a_task_file_is_written(model_of, twins, tmp_path):
    from lifegen.integrations.kaggle import make_task

    with pytest.raises(lifegen.LifegenError, match="did you mean 'ask'"):
        make_task("asks", twins)
    with pytest.raises(lifegen.LifegenError, match="did you mean 'max_tokens'"):
        make_task("ask", twins, max_token=5)
    assert not list(tmp_path.glob("*.json"))


def test_a_google_model_gets_the_output_limit_under_its_own_name(model_of, twins):
    from kaggle_benchmarks.actors.llms import GoogleGenAI

    from lifegen.integrations.kaggle import evaluate

    mock, model = model_of(lambda *_: ""), GoogleGenAI(client=None, model="mock")
    model.invoke = mock.invoke
    evaluate(model, "read", twins[:1], max_tokens=500)
    assert {(each["max_output_tokens"], each.get("max_tokens")) for each in mock.options} == {(500, None)}
