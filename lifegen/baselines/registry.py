"""Every baseline by task and name, as a system under test whose rows `lifegen.score` takes."""

import json
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Literal

from attrs import frozen

from lifegen.baselines import ask, leaks, read, reconcile, write
from lifegen.baselines.learners import LEARNERS, Training, training_for
from lifegen.baselines.origins import Origin
from lifegen.baselines.verdicts import match_verdict
from lifegen.baselines.views import View, views_of
from lifegen.keys.edits import correct_passport
from lifegen.schema.errors import LifegenError, unknown
from lifegen.schema.reads import Read
from lifegen.schema.rows import COMPOUND_KINDS, Probe
from lifegen.schema.story import Story

Rows = list[dict[str, Any]]
Sort = Literal["reference", "rule", "learner", "flawed_key", "leak"]


class Sitting:
    """One story, with the work that several baselines share."""

    def __init__(self, story: Story, training: Training) -> None:
        self.story = story
        self.training = training

    @cached_property
    def views(self) -> list[tuple[Probe, View]]:
        return views_of(self.story)


Answerer = Callable[[Sitting], Rows]


@frozen
class Baseline:
    """The references are `oracle`, which is the answer key, and `chance`, which guesses.

    An audit runs it from the edition `since`. A leak is judged on its `kinds` alone.
    """

    task: str
    name: str
    sort: Sort
    answer: Answerer
    since: int = 1
    kinds: tuple[str, ...] = ()


def baselines_of(task: str, edition: int) -> list[Baseline]:
    return [baseline for baseline in BASELINES[task].values() if baseline.since <= edition]


def baseline_answers(task: str, name: str, story: Story) -> Rows:
    """The rows with which a baseline, or "oracle", answers one story. A learner is trained on first use."""
    return find_baseline(task, name).answer(Sitting(story, training_for(Origin.of_story(story))))


def find_baseline(task: str, name: str) -> Baseline:
    if task not in BASELINES:
        raise LifegenError(unknown("task", str(task), BASELINES))
    baseline = BASELINES[task].get(str(name).replace("-", "_"))
    if baseline is None:
        raise LifegenError(unknown(f"{task} baseline", str(name), BASELINES[task]))
    return baseline


def _replying(reply: Callable[[View], str]) -> Answerer:
    return lambda sitting: [{"id": probe.probe_id, "reply": reply(view)} for probe, view in sitting.views]


def _picking(pick: ask.Picker) -> Answerer:
    return _replying(lambda view: ask.reply_with(view, pick(view)))


def _learnt(name: str) -> Answerer:
    return lambda sitting: _picking(lambda view: sitting.training.other_split().perceptrons[name].pick(view))(sitting)


def _commonest_answer(sitting: Sitting) -> Rows:
    return _picking(lambda view: sitting.training.other_split().commonest_answer(view))(sitting)


def _word_learner_seen(sitting: Sitting) -> Rows:
    return _picking(lambda view: sitting.training.own_split().perceptrons["word_learner"].pick(view))(sitting)


def _leak(name: str, kinds: tuple[str, ...], reply: Callable[[Sitting, Probe, View], str]) -> Baseline:
    def answer(sitting: Sitting) -> Rows:
        return [
            {"id": probe.probe_id, "reply": reply(sitting, probe, view) if probe.kind in kinds else ask.NOT_KNOWN}
            for probe, view in sitting.views
        ]

    return Baseline("ask", name, "leak", answer, since=2, kinds=kinds)


def _habit(reply: Callable[[leaks.Habits, Probe, View], str], kinds: tuple[str, ...]) -> Baseline:
    return _leak(reply.__name__, kinds, lambda sitting, *asked: reply(sitting.training.other_split().habits, *asked))


def _held_at(name: str, place: int) -> Baseline:
    return _leak(name, ("historical",), lambda sitting, probe, _: leaks.value_held(place, sitting.story, probe))


def _references(sitting: Sitting) -> Rows:
    return [{"id": probe.probe_id, "reply": probe.reference} for probe in sitting.story.probes]


def _writing(passport: write.Writer) -> Answerer:
    return lambda sitting: [{"id": sitting.story.story_id, "passport": [e.row() for e in passport(sitting.story)]}]


def _reading(reply: Callable[[Read], str]) -> Answerer:
    return lambda sitting: [{"id": each.read_id, "reply": reply(each)} for each in sitting.story.reads]


def _reconciling(update: reconcile.Reconciler) -> Answerer:
    def answer(sitting: Sitting) -> Rows:
        mentions = [mention for mention, _ in write.value_mentions(sitting.story)]
        rows = []
        for case in sitting.story.cases:
            items = set(case.item_ids)
            profile = update(case, [mention for mention in mentions if mention.item_id in items])
            rows.append({"id": case.case_id, "reply": json.dumps(profile, ensure_ascii=False)})
        return rows

    return answer


def _baselines() -> Iterator[Baseline]:
    yield Baseline("ask", "oracle", "reference", _references)
    yield Baseline("ask", "chance", "reference", _picking(ask.guess))
    yield from (Baseline("ask", name, "rule", _picking(pick)) for name, pick in ask.PICKERS.items())
    yield Baseline("ask", "commonest_answer", "rule", _commonest_answer)
    yield from (Baseline("ask", name, "rule", _replying(reply)) for name, reply in ask.STOCK_REPLIES.items())
    yield from (Baseline("ask", name, "learner", _learnt(name)) for name in LEARNERS)
    yield Baseline("ask", "word_learner_seen", "learner", _word_learner_seen, since=2)
    yield Baseline("ask", "verdict_match", "rule", _picking(match_verdict), since=2)
    yield _habit(leaks.Habits.request_topic, leaks.REQUEST_KINDS)
    yield from (_held_at("first_value", 0), _held_at("latest_value", -1))
    yield _habit(leaks.Habits.value_count, leaks.ANSWERABLE_OR_NOT)
    yield _habit(leaks.Habits.no_history, COMPOUND_KINDS)

    yield Baseline("write", "oracle", "reference", _writing(correct_passport))
    yield Baseline("write", "chance", "reference", _writing(write.guess))
    yield from (Baseline("write", name, "rule", _writing(writer)) for name, writer in write.WRITERS.items())
    yield from (Baseline("write", name, "flawed_key", _writing(flaw.passport)) for name, flaw in write.FLAWS.items())

    yield Baseline("read", "oracle", "reference", _reading(lambda each: each.answer))
    yield Baseline("read", "chance", "reference", _reading(read.guess))
    yield from (Baseline("read", name, "rule", _reading(reply)) for name, reply in read.READERS.items())

    yield Baseline("reconcile", "oracle", "reference", _reconciling(lambda case, _: case.after))
    yield Baseline("reconcile", "chance", "reference", _reconciling(reconcile.guess))
    yield from (Baseline("reconcile", name, "rule", _reconciling(rule)) for name, rule in reconcile.RECONCILERS.items())


BASELINES: dict[str, dict[str, Baseline]] = {}
for _baseline in _baselines():
    BASELINES.setdefault(_baseline.task, {})[_baseline.name] = _baseline
