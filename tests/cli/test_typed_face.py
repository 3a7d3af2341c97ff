"""What a type checker makes of a user's program."""

import re
from pathlib import Path

import pytest

PROGRAM = """
from datetime import datetime

import lifegen
from lifegen import Check, Grade, Item, Memory, Probe, Run, Score
from lifegen.testing import check_memory

class Notes:
    def add(self, item: Item) -> None: ...
    def recall(self, question: str, at: datetime) -> list[str]:
        return []

data = lifegen.generate(seed=1, preset="long", split="test")
probe: Probe = data[0].probes[0]
check: Check = data[0].checks[0]
grade: Grade = lifegen.grade(probe, "Leeds")
score: Score = lifegen.score(data, "retrieve", {})
run: Run = lifegen.run(data, "ask", memory=Notes)
memory: Memory = Notes()
check_memory(Notes)

lifegen.genrate(seed=1)  # wrong
lifegen.generate(sead=1)  # wrong
lifegen.generate(seed=1, preset="lnog")  # wrong
lifegen.generate(seed=1, split="dev")  # wrong
lifegen.score(data, "aks", {})  # wrong
lifegen.run(data, "aks", "model")  # wrong
lifegen.run(data, "reconcile", "model", protocol="chained")  # wrong
lifegen.export(data, "csv", "out")  # wrong
check_memory(dict)  # wrong
"""


@pytest.mark.slow
def test_mypy_faults_the_wrong_lines_and_no_other(monkeypatch):
    from mypy import api

    monkeypatch.chdir(Path(__file__).parents[2])
    report, _, _ = api.run(["--config-file=", "--strict", "--follow-imports=silent", "-c", PROGRAM])
    wrong = {number for number, line in enumerate(PROGRAM.split("\n"), start=1) if line.endswith("# wrong")}
    assert set(map(int, re.findall(r"^<string>:(\d+): error", report, re.MULTILINE))) == wrong, report
