"""Each argument of each public function, given a value of each wrong type, works or raises a LifegenError."""

import inspect
from datetime import date
from itertools import count

import pytest

import lifegen
from lifegen import testing
from lifegen.harness import prompts
from lifegen.harness.folder import Run

WRONG = [None, True, 3, 2.5, b"x", ["x"], [3], {"x": 1}, object(), date(2027, 1, 1)]


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    """Each function, with a maker of arguments that it accepts."""
    folder, number = tmp_path_factory.mktemp("arguments"), count()
    data = lifegen.generate(seed=1, stories=1, items=4, plotlines="move")
    data.save(folder / "data")
    story, run = data[0], lifegen.run(data, "reconcile", "oracle")
    scores = lifegen.score(data, "reconcile", run)
    right = {
        "generate": (lifegen.generate, {"seed": 1}),
        "Config": (lifegen.Config, {"seed": 1}),
        "load": (lifegen.load, {"path": folder / "data"}),
        "verify": (lifegen.verify, {"data": folder / "data"}),
        "grade": (lifegen.grade, {"asked": story.probes[0], "reply": "York"}),
        "reward": (lifegen.reward, {"asked": story.probes[0], "reply": "York"}),
        "score": (lifegen.score, {"data": data, "task": "ask", "answers": []}),
        "batches": (lifegen.batches, {"story": story}),
        "score_batch": (lifegen.score_batch, {"story": story, "batch": 0, "operations": []}),
        "apply_operations": (lifegen.apply_operations, {"passport": [], "operations": []}),
        "correct_passport": (lifegen.correct_passport, {"story": story}),
        "audit": (lifegen.audit, {"data": data, "tasks": "reconcile"}),
        "run": (lifegen.run, {"data": data, "task": "reconcile", "model": "oracle"}),
        "compare": (lifegen.compare, {"old": run, "new": run}),
        "export": (lifegen.export, {"data": data, "format": "chat", "out": ..., "task": "reconcile"}),
        "save": (data.save, {"path": ...}),
        "rows": (data.rows, {"table": "items"}),
        "index": (data.__getitem__, {"key": 0}),
        "value": (story.timeline.value, {"subject": "user", "attribute": "city", "on": story.today}),
        "by": (scores.by, {"field": "mode"}),
        "Run": (Run, {"path": run.path}),
        "Run.scores": (run.scores, {}),
        "Run.answers": (run.answers, {}),
        "Run.data": (run.data, {}),
        "ask_messages": (prompts.ask_messages, {"story": story, "probe": story.probes[0]}),
        "write_messages": (prompts.write_messages, {"passport": [], "items": story.items}),
        "read_messages": (prompts.read_messages, {"read": story.reads[0]}),
        "reconcile_messages": (prompts.reconcile_messages, {"story": story, "case": story.cases[0]}),
        "stories": (testing.stories, {}),
        "configs": (testing.configs, {}),
    }

    def fresh(arguments):
        return {key: folder / str(next(number)) if value is ... else value for key, value in arguments.items()}

    return right, fresh


@pytest.mark.slow
def test_no_wrong_type_raises_a_raw_exception(calls):
    (right, fresh), raw = calls, []
    for name, (function, arguments) in right.items():
        function(**fresh(arguments))
        for key, parameter in inspect.signature(function).parameters.items():
            if parameter.kind is not parameter.VAR_KEYWORD:
                for value in WRONG:
                    try:
                        function(**fresh(arguments) | {key: value})
                    except lifegen.LifegenError:
                        pass
                    except Exception as error:
                        raw.append(f"{name}({key}={value!r}): {error!r}")
    assert raw == []


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda data: lifegen.correct_passport(data), "correct_passport: story must be a Story, not <Dataset"),
        (lambda data: lifegen.load(data[0]), "load: path must be text or a path, not <Story"),
        (lambda data: data.save(None), "save: path must be text or a path, not None"),
        (lambda data: lifegen.run(data[:1], "read", "oracle", progress=True), "progress must be a function or None"),
        (lambda data: lifegen.run(data, "ask", "oracle", judges=3), "judges must be text or a list .*, not 3"),
        (lambda data: prompts.write_messages([{"value": "York"}], data[0].items), r"a list \(each a PassportEntry\)"),
        (lambda data: lifegen.generate(7), "generate: too many positional arguments"),
    ],
    ids=range(7),
)
def test_the_message_names_the_argument(mistake, message, tiny):
    with pytest.raises(lifegen.LifegenError, match=message) as caught:
        mistake(tiny)
    assert isinstance(caught.value, TypeError)


def test_an_error_in_the_users_own_code_stays_its_own(tiny, tmp_path):
    with pytest.raises(ZeroDivisionError):
        tiny.save(tmp_path / "data", progress=lambda done: done / 0)
