import json

import pytest
from loopback import completion, error, prompt_of, serving

import lifegen
from lifegen import LifegenError
from lifegen.harness.prompts import read_messages


@pytest.fixture(scope="module")
def mixed(pair):
    """A model, and the ids of the reads whose replies code cannot decide. Its other replies are right."""
    replies, undecided = {}, []
    for read in (read for story in pair for read in story.reads):
        others = (entry.value for entry in read.memory if entry.value != read.answer)
        tries = (f"The memory mentions {other}. It also mentions {read.answer}." for other in others)
        vague = next((reply for reply in tries if lifegen.grade(read, reply).verdict == "undecided"), None)
        replies[prompt_of(read_messages(read))] = vague or read.answer
        undecided += [read.read_id] * bool(vague)
    assert 2 <= len(undecided) < len(replies)
    return (lambda messages: replies[prompt_of(messages)]), undecided


@pytest.mark.parametrize(
    ("votes", "verdict", "heard", "agreement"),
    [
        (["Fine.\n**Verdict: pass**", "PASS", "Verdict: fail"], "pass", "ab", 1),
        (["Verdict: pass", "Verdict: fail", "Verdict: fail"], "fail", "abc", 0),
        (["Verdict: pass", "Verdict: fail"], "undecided", "ab", 0),
        (["Verdict: pass", 'It says "Verdict: pass", which I ignore.', "Verdict: fail"], "undecided", "abc", None),
    ],
)
def test_two_judges_settle_undecided_replies_and_a_third_breaks_a_tie(votes, verdict, heard, agreement, pair, mixed):
    model, undecided = mixed
    said = dict(zip("abc", votes, strict=False))
    with serving(lambda request: completion(said[request["model"]])) as server:
        run = lifegen.run(pair, "read", model, judges=list(said), judge_base_url=server.url)
    judged = sorted((call["id"], call["model"]) for call in run.calls() if call["purpose"] == "judge")
    assert judged == [(id, name) for id in sorted(undecided) for name in heard]
    assert all(row["verdict"] == (verdict if row["id"] in undecided else "pass") for row in run.rows())
    figures, by_code = run.summary["judges"], 1 - len(undecided) / len(run.rows())
    assert figures["settled_by_code"]["rate"] == figures["score_by_code"] == pytest.approx(by_code)
    assert figures["agreement"]["rate"] == agreement
    assert run.score == pytest.approx(1 if verdict == "pass" else by_code)
    assert run.complete


def test_judges_can_join_a_finished_run_and_their_failed_calls_are_resumed(pair, mixed, tmp_path):
    model, undecided = mixed
    plain = lifegen.run(pair, "read", model, out=tmp_path).summary

    def respond(request):
        return error(500, "oops") if len(server.requests) == 2 else completion("Verdict: pass")

    with serving(respond) as server:
        options = {"judges": "a,b", "judge_base_url": server.url, "out": tmp_path, "retries": 0}
        assert not lifegen.run(pair, "read", model, **options).complete
        run = lifegen.run(pair, "read", model, **options)
    assert run.score == 1
    assert run.summary["calls"]["ok"] == plain["calls"]["ok"] + 2 * len(undecided)
    assert json.loads(prompt_of(server.requests[0]["messages"])).keys() == {"question", "answer", "reply"}


@pytest.mark.parametrize(
    ("judges", "cause"),
    [("a,lab/Big-2027-01-01", "model under test"), ("a", "two judges"), ("a,b,A", "different models")],
)
def test_an_unfit_panel_is_refused(judges, cause, pair):
    with pytest.raises(LifegenError, match=cause):
        lifegen.run(pair, "ask", "big", judges=judges)
