"""A program written from the first release's manual, which uses each name that it documents.

Inspect and kaggle-benchmarks need their extras, so `tests/integrations` calls those names.
"""

import json
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from released_systems import STORED

import lifegen
from lifegen.harness import prompts
from lifegen.harness.folder import Run
from lifegen.planning import Attribute, DoesNotFit, PlotLine, Role, Script
from lifegen.testing import configs, stories


@pytest.fixture(scope="module")
def data():
    return lifegen.load(STORED / "data")


def test_a_dataset_and_its_stories(tmp_path):
    data = lifegen.generate(config=lifegen.Config(seed=7, stories=3, items=6, plotlines=["move"]), workers=1)
    story = data[-1]
    assert isinstance(data, lifegen.Dataset) and isinstance(story, lifegen.Story)
    assert data[story.story_id] == story == data[1:][1] == list(data)[2]
    assert (len(data), data.config["seed"], data.manifest["digest"]) == (3, 7, data.digest)
    for table in ("items", "events", "facts", "mentions", "probes", "checks", "edits", "reads", "cases"):
        rows = data[2:].rows(table)
        assert len(getattr(story, table)) == len(rows)
        assert all(hasattr(row, field) for row in getattr(story, table) for field in rows[0])
    probe = next(probe for probe in story.probes if probe.kind == "current")
    assert probe.question in str(story)
    as_of = story.items[-1].item_id
    assert story.timeline.value("user", "city", on=probe.asked_at.date(), as_of=as_of) == probe.answer

    data.save(tmp_path / "data", force=True)
    verified = lifegen.verify(tmp_path / "data", plugins=[], templates=None)
    assert (verified.status, verified.ok, data.digest in verified.message) == ("verified", True, True)
    with pytest.raises(lifegen.LifegenError):
        lifegen.generate(seed=-1)


def test_grading_and_scoring(data):
    story = data[0]
    probe = next(probe for probe in story.probes if probe.kind == "current")
    trapped = lifegen.grade(probe, f"It's {probe.traps[0].value}.")
    assert (trapped.verdict, trapped.trap, bool(trapped.reason)) == ("fail", probe.traps[0].kind, True)
    assert lifegen.grade(data.rows("probes")[0], story.probes[0].reference).verdict == "pass"
    assert lifegen.grade(story.reads[0], story.reads[0].answer).verdict == "pass"
    assert lifegen.grade(story.cases[0], json.dumps(story.cases[0].after)).verdict == "pass"

    scores = lifegen.score(data, "ask", {probe.probe_id: probe.reference for probe in story.probes})
    assert (scores.task, scores.score, len(scores.stories), scores.interval_method) == ("ask", 0.5, 2, "wilson")
    assert scores.interval[0] < 0.5 < scores.interval[1] and scores.scorer_version >= 1
    overall = scores.overall
    assert (overall.passed, overall.failed, overall.undecided, overall.missing) == (6, 0, 0, 6)
    assert scores.groups["current"].score == scores.by("attribute")["city"].score == 0.5
    assert "plotline" in scores.fields and len(scores.results) == 12
    assert scores.extras.keys() >= {"knew_but_did_not_act", "false_alarms", "traps", "pair_accuracy"}
    assert scores.rows() == list(scores.iter_rows()) == scores.as_dict()["results"]
    assert json.loads("".join(scores.iter_json())) == scores.as_dict()

    profiles = [{"id": case.case_id, "reply": json.dumps(case.after)} for case in story.cases]
    assert lifegen.score(story, "reconcile", profiles, protocol="sequential").score == 1


def test_writing_a_passport(data):
    story, passport = data[0], []
    for batch in lifegen.batches(story, size=3):
        assert [entry.row() for entry in batch.before] == passport
        reward = lifegen.score_batch(story, batch, json.dumps(batch.operations))
        assert (reward.score, reward.failures) == (1, ())
        applied = lifegen.apply_operations(passport, batch.operations)
        assert applied.passport == lifegen.correct_passport(story, as_of=batch.items[-1].item_id)
        passport = applied.rows()
    assert lifegen.score(story, "write", [{"id": story.story_id, "passport": passport}]).score == 1
    applied = lifegen.apply_operations(passport, [{"op": "delete", "id": passport[0]["id"]}, {"op": "sing"}])
    assert (len(applied.deleted), len(applied.skipped)) == (1, 1)


class Diary:
    def __init__(self, chat):
        self.chat, self.lines = chat, []

    def add(self, item):
        self.lines += [f"{item.at.date()} {item.channel} {turn.speaker}: {turn.text}" for turn in item.turns]

    def flush(self):
        self.lines.append(self.chat([{"role": "user", "content": "Anything to add?"}]))

    async def recall(self, question, at):
        return self.lines

    def dump(self):
        return self.lines

    def close(self):
        self.lines = []


def test_running_and_comparing(data, tmp_path):
    oracle = lifegen.run(data, "ask", "oracle", repeats=2)
    lifegen.run(data, "ask", lambda messages: "I don't know.", memory=Diary, name="diary", out=tmp_path / "run")
    run = Run(tmp_path / "run")
    assert (run.name, run.task, run.repeats, run.complete) == ("diary", "ask", 1, True)
    assert (run.settings["task"], run.dataset["digest"]) == ("ask", data.digest)
    assert run.interval[0] <= run.score == run.scores(repeat=1)["score"] < oracle.score == 1
    assert run.summary["recall"]["value_recalled"]["rate"] == 1
    assert len(run.rows()) == len(run.answers(repeat=1)) == len(list(run.recalls())) == 12
    assert {call["purpose"] for call in run.calls()} == {"answer", "memory"}
    assert run.data(STORED / "data") == data
    assert len(list(lifegen.run(data, "write", lambda messages: "[]", batch_size=4).passports())) == 4
    assert lifegen.run(data, "write", lambda messages: "No.", memory=Diary).complete

    fall = lifegen.compare(oracle, run, 0.02)
    assert (fall.difference, fall.passed, fall.newly_passing) == (pytest.approx(run.score - 1), False, ())
    assert fall.newly_failing and fall.interval[1] < 0


def test_the_prompts_are_those_that_the_stored_runs_sent(data):
    story = data[0]
    first_prompts = {
        "ask": prompts.ask_messages(story, story.probes[0]),
        "write": prompts.write_messages([], story.items[:3]),
        "read": prompts.read_messages(story.reads[0]),
        "reconcile": prompts.reconcile_messages(story, story.cases[0]),
    }
    for task, messages in first_prompts.items():
        assert messages == next(Run(STORED / f"{task}-unfinished").calls())["messages"]


def test_auditing_and_exporting(data, tmp_path):
    result = lifegen.audit(data, tasks="reconcile")
    assert result.ok and result.rows()
    assert result.figures("reconcile", "change_nothing")["all"].score < 1
    for format in ("chat", "longmemeval", "locomo"):
        written = lifegen.export(data, format, tmp_path / format, task="ask")
        assert (written.counts["stories"], bool(written.limits)) == (2, True)
        assert data[0].probes[0].probe_id in (tmp_path / format).read_text(encoding="utf-8")


class Everything(PlotLine):
    name = "everything"
    family = "keep"
    summary = "Uses each call of a script."
    templates = "released_script.jinja"
    changes = True
    repeats = False
    weight = 10

    def write(self, life: Script) -> None:
        gym = life.thread("gym", changes=True)
        life.never_told("blood_type")
        life.tell(Role.STATED, gym.value())
        life.pause(life.rng.between(5, 9))
        life.tell(Role.CHANGED, gym.value(), day=life.days_before(1, 9))
        kite = life.thread(Attribute("kite", ["box", "delta", "sled", "foil"]), asked=False, requests=())
        life.tell(Role.OTHER_PERSON, kite.value(), who=life.person("sister", "friend"))
        period = life.period(5, lead=10, away=True)
        first, last = period.first, period.last
        life.ahead_of(first, 3, 9)
        life.tell(Role.PASSING, life.fresh("hotel"), "seen", mood=life.variant(calm=1))
        life.during(first, last)
        life.tell(Role.PASSING, life.known("hotel", "The Quince"), "seen", mood="lively")
        assert life.chapter.first < first == last - timedelta(4)


class Misfit(PlotLine):
    name, family, summary = "misfit", "keep", "Never fits."

    def write(self, life):
        raise DoesNotFit


def test_a_plot_line_that_uses_each_call():
    data = lifegen.generate(seed=1, stories=1, items=12, plugins=[Everything, Misfit], plotlines="everything,misfit")
    assert data[0].plotlines == ("everything",)
    assert "The Quince looks lively" in str(data[0])
    assert data.digest == "d0306c46b428ded2a85d9f74f812a2e2a07aa0328977f043b532ead634a2d31e"


@settings(max_examples=2)
@given(stories(plotlines=["move"], max_plotlines=1, max_items=6, start=date(2030, 1, 1)), configs(max_items=6))
def test_the_strategies(story, config):
    assert (story.plotlines, story.start) == (("move",), date(2030, 1, 1))
    assert len(lifegen.generate(config=config)) in (2, 4)
