"""The systems behind `stored/`. The first release, commit 8fb3264, wrote that folder with `store()`, once for all."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import lifegen

STORED = Path(__file__).parent / "stored"
TASKS = ("ask", "write", "read", "reconcile")


class Student:
    """Replies correctly, except to a question on the bank, and raises after `stamina` calls."""

    def __init__(self, data, task, stamina=None):
        with TemporaryDirectory() as folder:
            lines = lifegen.export(data, "chat", Path(folder) / "key.jsonl", task=task).path.read_bytes().splitlines()
        self.key = {chat[1]["content"]: chat[2]["content"] for chat in (json.loads(row)["messages"] for row in lines)}
        self.task, self.stamina, self.calls = task, stamina, 0

    def __call__(self, messages):
        self.calls += 1
        if self.stamina is not None and self.calls > self.stamina:
            raise ConnectionError("tired")
        prompt = messages[1]["content"]
        is_stumped = self.task in ("ask", "read") and "bank" in prompt.splitlines()[-1]
        return "I don't know." if is_stumped else self.key[prompt]


def store():
    data = lifegen.generate(seed=3, stories=2, items=8, twins=True, plotlines="move,provider_switch")
    data.save(STORED / "data")
    for task in TASKS:
        lifegen.run(STORED / "data", task, "oracle", out=STORED / f"{task}-oracle")
        stamina = len(Student(data, task).key) - 1
        lifegen.run(STORED / "data", task, Student(data, task, stamina), out=STORED / f"{task}-unfinished")
    lifegen.run(STORED / "data", "ask", memory="bm25", out=STORED / "ask-memory")
