import json
import os
import re
import sys
from datetime import datetime
from importlib.util import find_spec
from zlib import crc32

import pytest
from attrs import evolve
from loopback import completion, error, knowing, prompt_of, serving

import lifegen
from lifegen import LifegenError
from lifegen.harness import mem0_memory
from lifegen.harness.memories import BM25
from lifegen.schema.rows import Item, Turn

_OWN_MEMORY = """
class Forgetful:
    async def add(self, item):
        pass

    async def recall(self, question, at):
        return ["nothing", "at all"]

    def dump(self):
        return []
"""


def test_each_story_gets_its_own_instance_and_each_probe_only_its_past(pair):
    first = pair[0]
    early = evolve(first.probes[-1], asked_at=first.items[4].at)
    stories = [evolve(first, probes=(*first.probes[:-1], early)), pair[1]]
    logs = []

    class Spy:
        def __init__(self):
            self.log = []
            logs.append(self.log)

        def add(self, item):
            self.log.append(item)

        def flush(self):
            self.log.append("flush")

        def recall(self, question, at):
            self.log.append((question, at))
            return ""

        def close(self):
            self.log.append("close")

    lifegen.run(stories, "ask", memory=Spy)
    assert logs[0][:6] == [*first.items[:4], "flush", (early.question, early.asked_at)]
    for story, log in zip(stories, logs, strict=True):
        assert log[-1] == "close"
        for probe in story.probes:
            before = log[: log.index((probe.question, probe.asked_at))]
            assert [each for each in before if isinstance(each, Item)] == [
                item for item in story.items if item.at < probe.asked_at
            ]


def test_full_history_gives_the_same_prompts_as_no_memory(pair):
    run = lifegen.run(pair, "ask", knowing(pair), memory="full")
    assert (run.score, run.summary["recall"]["value_recalled"]["rate"]) == (1, 1)


def test_recall_is_reported_apart_from_the_reply(pair):
    recall = lifegen.run(pair, "ask", lambda _: "", memory="full").summary["recall"]
    assert (recall["value_recalled"]["rate"], recall["right_when_recalled"]["rate"]) == (1, 0)
    recall = lifegen.run(pair, "ask", memory=lambda: BM25(top=3)).summary["recall"]
    assert 0 < recall["value_recalled"]["rate"] < 1
    assert recall["right_when_recalled"]["rate"] == 1 > recall["right_when_not_recalled"]["rate"]


def test_bm25_prefers_rare_words_and_recalls_in_time_order():
    memory, at = BM25(top=2), datetime(2027, 1, 1)
    assert memory.recall("anything", at) == ""
    for text in ("my my my tap", "my old gyms", "my my stove", "my gym", "my my kettle"):
        memory.add(Item("", "", at, "chat", (Turn("user", text),)))
    assert re.findall("user: (.*)", memory.recall("Which is my gym?", at)) == ["my old gyms", "my gym"]


@pytest.mark.parametrize("task", ["ask", "write"])
def test_a_user_names_their_own_memory(task, pair_folder, lifegen_cli, tmp_path, monkeypatch):
    (tmp_path / f"forgetful_{task}.py").write_text(_OWN_MEMORY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    done = lifegen_cli("run", pair_folder, "--task", task, "--memory", f"forgetful_{task}:Forgetful", "--out", "run")
    assert done.exit_code == 0, done.output
    assert ("value recalled: 0.000" in done.stdout) == (task == "ask")


def test_a_dump_is_scored_as_the_passport(pair):
    class Perfect:
        def add(self, item):
            self.story = pair[item.story_id]

        def dump(self):
            yield from lifegen.correct_passport(self.story)

    assert lifegen.run(pair, "write", memory=Perfect).score == 1


def test_a_summary_rolls_and_resumes_without_paying_twice(pair, tmp_path):
    story, asked = pair[0], []

    def model(messages):
        asked.append(prompt_of(messages))
        if len(asked) == 3:
            raise TimeoutError
        return f"<think>hm</think>- note {len(asked)}"

    assert not lifegen.run(story, "ask", model, memory="summary", out=tmp_path).complete
    run = lifegen.run(story, "ask", model, memory="summary", out=tmp_path)
    assert run.complete
    assert "<notes>\n- note 2\n</notes>" in asked[2]
    assert asked[2] == asked[3]
    assert len(asked) == len(set(asked)) + 1
    assert all(any(turn.text in prompt for prompt in asked) for turn in story.items[0].turns)
    assert {recall["text"][:6] for recall in run.recalls()} == {"- note"}


def test_a_memory_that_breaks_or_hides_a_failed_call_leaves_its_story_missing(pair):
    class Careless:
        def __init__(self, chat):
            self.chat = chat

        def add(self, item):
            if item.story_id == pair[0].story_id:
                raise KeyError("index")
            try:
                self.chat([{"role": "user", "content": "hello"}])
            except Exception:
                return

        def dump(self):
            return []

    run = lifegen.run(pair, "write", lambda _: None, memory=Careless)
    assert {row["verdict"] for row in run.rows()} == {"missing"}
    assert set(run.summary["errors"]) == {"KeyError: 'index'", "the function must return text, not None"}


def test_without_mem0_the_error_gives_the_install_command(pair, monkeypatch):
    monkeypatch.setitem(sys.modules, "mem0", None)
    mem0_memory.imported.cache_clear()
    with pytest.raises(LifegenError, match=r'pip install "\.\[mem0\]"'):
        lifegen.run(pair, "ask", "m", memory="mem0")


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("mem0") and os.environ.get("CI") != "true", reason="needs the extra mem0")
@pytest.mark.parametrize("task", ["ask", "write"])
def test_mem0_on_loopback(task, pair, tmp_path):
    """The pretend model extracts each user turn whole, and the embedder hashes words."""
    extractions = []

    def respond(request):
        if "input" in request:
            vector = [1.0] * 64
            for word in request["input"][0].lower().split():
                vector[crc32(word.encode()) % 64] += 1
            return 200, {"data": [{"embedding": vector}], "usage": {"prompt_tokens": 5}}
        prompt = prompt_of(request["messages"])
        if "## New Messages" not in prompt:
            return completion("Noted.")
        extractions.append(prompt)
        assert request["response_format"] == {"type": "json_object"}
        if len(extractions) == 5:
            return error(500, "oops")
        new = prompt.split("## New Messages")[1].split("## Observation Date")[0]
        turns = [turn for turn in re.split(r"(?m)^(?=user: |assistant: )", new) if turn.startswith("user: ")]
        return completion(json.dumps({"memory": [{"text": turn[6:].strip()} for turn in turns]}))

    with serving(respond) as server:
        options = {"memory": "mem0", "base_url": server.url, "out": tmp_path, "retries": 0}
        assert not lifegen.run(pair, task, "m", **options).complete
        run = lifegen.run(pair, task, "m", **options)

    assert run.complete
    assert not sys.modules["mem0.memory.telemetry"].MEM0_TELEMETRY
    items = [item for story in pair for item in story.items]
    assert len(extractions) == len(items) + 1
    assert len(server.requests) == len(list(run.calls()))
    days = {re.search(r"## Current Date\n(.*)", prompt)[1] for prompt in extractions}
    assert days == {str(item.at.date()) for item in items}
    if task == "ask":
        assert run.summary["recall"]["value_recalled"]["rate"] > 0.5
        return
    for story in pair:
        (held,) = (row["passport"] for row in run.answers() if row["id"] == story.story_id)
        said = [turn.text.strip() for item in story.items for turn in item.turns if turn.speaker != "assistant"]
        assert {text.partition(") ")[2] for text in held} == set(said)
