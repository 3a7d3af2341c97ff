"""Each server's own way of failing. None of them may count as a wrong answer."""

import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from loopback import completion, error, knowing, serving

import lifegen
from lifegen.harness import endpoint
from lifegen.harness.responses import retry_after

JSON_MODE = {"type": "json_object"}


def choosing(**choice):
    return 200, {"choices": [choice]}


def counting(text, **usage):
    return 200, completion(text)[1] | {"usage": usage}


def run_on(server, data, task="reconcile", **options):
    return lifegen.run(data, task, "m", base_url=server.url, concurrency=1, **options)


FAULTS = {
    "Mistral's context is full": (completion('{"city', "model_length"), "cut_off"),
    "reasoning in the text": (completion("<think>Leeds, or York?</think>\n"), "cut_off"),
    "reasoning beside no text": (choosing(message={"content": None, "reasoning_content": "Hm."}), "cut_off"),
    "nothing": (completion(" "), "failed"),
    "Gemini's filter": (choosing(finish_reason="content_filter: RECITATION"), "failed"),
    "DeepSeek is overloaded": (completion('{"city', "insufficient_system_resource"), "failed"),
    "OpenRouter's provider fails": (choosing(message={"content": "{"}, error={"code": 502}), "failed"),
    "OpenRouter moderates": (error(403, "m requires moderation on X. Your input was flagged."), "failed"),
    "OpenRouter finds it costly": (error(402, "This request requires more credits, or fewer max_tokens."), "failed"),
}


@pytest.mark.parametrize(("fault", "status"), FAULTS.values(), ids=list(FAULTS))
def test_a_fault_of_one_call_leaves_it_missing_and_the_run_goes_on(fault, status, pair):
    model = knowing(pair[:1])
    with serving(lambda asked: completion(model(asked["messages"])) if server.requests[1:] else fault) as server:
        run = run_on(server, pair[0])
    others = len(pair[0].cases) - 1
    assert [call["status"] for call in run.calls()] == [status] + ["ok"] * others
    assert [row["verdict"] for row in run.rows()] == ["missing"] + ["pass"] * others


@pytest.mark.parametrize(
    "response",
    [completion("No idea.", "eos_token"), completion("No idea.", None), choosing(message={"refusal": "I won't."})],
)
def test_a_model_s_own_mistake_is_still_wrong(response, pair):
    with serving(lambda _: response) as server:
        assert {row["verdict"] for row in run_on(server, pair[0]).rows()} == {"fail"}


def ollama(context):
    """It keeps half of its context from a prompt that does not fit, and counts only that."""

    def respond(request):
        tokens = sum(len(message["content"]) for message in request["messages"]) // 4
        return counting("I don't know.", prompt_tokens=tokens if tokens <= context else context // 2 + 2)

    return respond


def test_a_server_that_cuts_prompts_stops_the_run_until_its_context_is_raised(pair, tmp_path):
    with serving(ollama(2048)) as server, pytest.raises(lifegen.LifegenError, match="OLLAMA_CONTEXT_LENGTH"):
        run_on(server, pair, "ask", out=tmp_path)
    with serving(ollama(32768)) as server:
        run = run_on(server, pair, "ask", out=tmp_path)
    assert run.complete and 1026 not in {call["input_tokens"] for call in run.calls()}


def test_cut_prompts_can_be_allowed(pair, monkeypatch):
    monkeypatch.setenv("LIFEGEN_ALLOW_CUT_PROMPTS", "1")
    with serving(ollama(2048)) as server:
        assert 1026 in {call["input_tokens"] for call in run_on(server, pair, "ask").calls()}


@pytest.mark.parametrize(("total", "output"), [(110, 10), (510, 410), (0, 10)])
def test_thinking_that_only_the_total_counts_is_paid_for(total, output, pair):
    with serving(lambda _: counting("{}", prompt_tokens=100, completion_tokens=10, total_tokens=total)) as server:
        run = run_on(server, pair[0], price_in=0, price_out=1_000_000)
    assert run.summary["cost"] == pytest.approx(output * len(server.requests))


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("7", 7), ("Sun, 06 Nov 1994 08:49:37 GMT", 0), ("Sun Nov  6 08:49:37 1994", 0), ("soon", None), ("-1", None)],
)
def test_retry_after_is_read_in_each_form(header, seconds):
    assert retry_after(header) == seconds


def test_a_date_in_retry_after_is_waited_for():
    waits = []

    class Unslept(threading.Event):
        def wait(self, seconds):
            waits.append(seconds)

    with serving(lambda _: completion("Hi") if server.requests[1:] else error(429, "wait")) as server:
        server.retry_after = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
        client = endpoint.Server(server.url, None, 60, 1, Unslept())
        assert endpoint.ChatModel(client, "m")([{"role": "user", "content": "Hi"}]).reply == "Hi"
        client.close()
    assert waits == [60]


def test_the_time_out_ends_a_reply_that_trickles(pair):
    over = threading.Event()

    def spaces():
        while not over.wait(0.01):
            yield b" "

    with serving(lambda _: (200, spaces())) as server:
        run = run_on(server, pair[0], "write", timeout=0.3, retries=0)
        over.set()
    assert run.summary["errors"] == {"the call timed out": 1}


class AsksForJson:
    def __init__(self, chat):
        self.chat = chat

    def add(self, item):
        self.chat([{"role": "user", "content": item.turns[0].text}], response_format=JSON_MODE)

    def dump(self):
        return []


@pytest.mark.parametrize("has_json_mode", [True, False])
def test_a_memory_gets_json_mode_where_the_server_has_it(has_json_mode, pair):
    def respond(request):
        refuses = "response_format" in request and not has_json_mode
        return (400, {"error": "'response_format.type' must be 'json_schema'"}) if refuses else completion("{}")

    with serving(respond) as server:
        assert run_on(server, pair[0], "write", memory=AsksForJson).complete
    later = [JSON_MODE] * (len(pair[0].items) - 1) if has_json_mode else [None] * len(pair[0].items)
    assert [request.get("response_format") for request in server.requests] == [JSON_MODE, *later]


@pytest.mark.parametrize(
    ("task", "memory", "is_unknown"), [("write", AsksForJson, True), ("ask", "summary", True), ("ask", "bm25", False)]
)
def test_a_dry_run_says_when_a_memory_s_calls_are_unknown(task, memory, is_unknown, pair):
    planned = lifegen.run(pair, task, "m", memory=memory, dry_run=True, price_in=1, price_out=1)
    assert planned.as_dict()["has_uncounted_calls"] == str(planned).startswith("An unknown number") == is_unknown
    assert "0.0000" not in str(planned)


def test_a_dry_run_with_no_model_says_that_embeddings_are_unknown(pair):
    assert lifegen.run(pair, "ask", memory=lambda embed: None, dry_run=True).has_uncounted_calls
