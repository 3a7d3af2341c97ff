"""`check_store`, and the state machine beneath it."""

import pickle
import re

import pytest
from attrs import evolve
from hypothesis import Phase, settings
from hypothesis.stateful import rule, run_state_machine_as_test
from planted_stores import PLANTED, DictStore, NoDelete

import lifegen
from lifegen.testing import StoreMachine, check_store

FEW = {"plotlines": "called_off,correction", "examples": 2}
each_bug = pytest.mark.parametrize("store", PLANTED, ids=lambda store: store.__name__)


def failure_of(check, *arguments, **options):
    """The error, and the story that its last line makes."""
    with pytest.raises(AssertionError) as failure:
        check(*arguments, **options)
    return failure.value, eval(str(failure.value).rpartition("again: ")[2], {"lifegen": lifegen})


def run(machine, examples=100):
    quick = settings(max_examples=examples, stateful_step_count=10, phases=[Phase.generate, Phase.shrink])
    run_state_machine_as_test(machine, settings=settings(quick, report_multiple_bugs=False))


def test_a_correct_store_passes_and_is_asked_only_what_events_and_edits_agree_on(monkeypatch):
    asked, machines = set(), []
    begin = StoreMachine.__init__
    monkeypatch.setattr(StoreMachine, "__init__", lambda self: (begin(self), machines.append(self))[0])

    class Watched(DictStore):
        def value(self, subject, attribute, on):
            story, last = machines[-1].story, machines[-1].told[-1].item_id
            held = super().value(subject, attribute, on)
            assert held == story.timeline.value(subject, attribute, on=on, as_of=last)
            asked.add(attribute)
            return held

    assert check_store(Watched, examples=5) is None
    assert {"city", "rent", "employer", "phone"} <= asked
    assert not [name for name in asked if name in ("allergy", "pet", "trip") or name.endswith("_rumour")]


@each_bug
def test_a_planted_bug_is_found_in_six_items_or_fewer(store):
    error, story = failure_of(check_store, store)
    assert len(story.items) <= 6
    assert len(str(error).splitlines()) <= 20

    # The printed call and day show the bug with no help from the machine.
    subject, attribute, day, told = re.match(
        r"value\('(.+?)', '(.+?)', (.+?)\).*after item (\d+)", str(error), re.S
    ).groups()
    wrong, right = store(), DictStore()
    for edit in story.edits:
        if story.timeline.position(edit.item_id) < int(told):
            wrong.apply(edit)
            right.apply(edit)
            assert repr(edit.value) in str(error)
    on = story.start.fromisoformat(day)
    assert wrong.value(subject, attribute, on) != right.value(subject, attribute, on)


@pytest.mark.slow
@each_bug
def test_the_machine_alone_finds_and_shrinks_a_planted_bug(store):
    _, story = failure_of(run, type("Machine", (StoreMachine,), {"factory": store}), examples=400)
    assert len(story.items) <= 6


@pytest.mark.slow
def test_a_bug_that_needs_two_plot_lines_is_found_in_the_mixed_lives():
    class AttributesMixed(DictStore):
        def is_about(self, edit, subject, attribute):
            mixed = {edit.attribute, attribute} == {"diet", "grocery_budget"} and edit.subject == subject
            return mixed or super().is_about(edit, subject, attribute)

    _, story = failure_of(check_store, AttributesMixed, plotlines="budget,diet", max_items=8, max_plotlines=2)
    assert sorted(story.plotlines) == ["budget", "diet"]


@pytest.mark.slow
def test_rules_of_a_subclass_are_checked():
    class LosesEnds(DictStore):
        def __getstate__(self):
            return {"entries": {id: evolve(edit, valid_until=None) for id, edit in self.entries.items()}}

    class Restarting(StoreMachine):
        factory = DictStore
        options = {"plotlines": "contract_end", "max_items": 5, "max_plotlines": 1}  # noqa: RUF012

        @rule()
        def restart(self):
            state, self.store = pickle.dumps(self.store.__getstate__()), type(self.store)()
            vars(self.store).update(pickle.loads(state))

        @rule()
        def deliver_twice(self):
            for edit in self.applied[-1:]:
                self.store.apply(edit)

    run(Restarting, examples=5)
    error, _ = failure_of(run, type("Lossy", (Restarting,), {"factory": LosesEnds}))
    assert "state.restart()" in "\n".join(error.__notes__)


def test_an_exception_in_the_store_gets_its_life_and_keeps_its_traceback():
    class Crashes(DictStore):
        def apply(self, edit):
            {"add": super().apply, "update": super().apply}[edit.op](edit)

    error, _ = failure_of(check_store, Crashes, **FEW)
    assert re.match(r"apply\(delete .* raised KeyError\('delete'\)", str(error))
    assert isinstance(error.__cause__, KeyError) and error.__cause__.__traceback__


def test_async_stores_are_awaited_and_each_is_closed():
    still_open = set()

    class Async(DictStore):
        async def apply(self, edit):
            still_open.add(self)
            super().apply(edit)

        async def value(self, *asked):
            return super().value(*asked)

        async def close(self):
            still_open.discard(self)

    check_store(Async, **FEW)
    assert not still_open


def test_a_store_that_outlives_its_story_gets_a_hint():
    shared = NoDelete()
    shared.apply(evolve(lifegen.generate(seed=0, items=4, plotlines="move")[0].edits[0], entry_id="old", value="Ys"))
    with pytest.raises(AssertionError, match="does the factory make an empty store"):
        check_store(lambda: shared, plotlines="move", seed=0)


@pytest.mark.parametrize(
    ("factory", "options", "message"),
    [
        (DictStore(), {}, "factory must be a class or function"),
        (dict, {}, r"made a dict, which has no apply\(\)"),
        (DictStore, {"examples": 0}, "examples must be"),
        (DictStore, {"plotline": "move"}, "did you mean 'plotlines'"),
    ],
)
def test_a_wrong_call_names_its_cause(factory, options, message):
    with pytest.raises(lifegen.LifegenError, match=message):
        check_store(factory, **FEW | options)


@pytest.mark.slow
def test_a_correct_store_passes_in_edition_2():
    assert check_store(DictStore, edition=2) is None


@pytest.mark.slow
@each_bug
def test_a_planted_bug_is_found_in_edition_2(store):
    error, story = failure_of(check_store, store, edition=2)
    assert "edition=2" in str(error)
    assert len(story.items) <= 6
