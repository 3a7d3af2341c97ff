"""The audit: its figures, its allowance for luck, and its command."""

import json
from math import comb

import planting
import pytest
from attrs import evolve
from click.testing import CliRunner
from planting import audited, fair_stories

import lifegen
from lifegen.baselines.bounds import PLAIN, RISK, RunningScore, luck_limit
from lifegen.baselines.learners import training_for
from lifegen.baselines.origins import Origin
from lifegen.baselines.registry import BASELINES, Sitting, baseline_answers, baselines_of
from lifegen.cli import main


@pytest.fixture(scope="module")
def small():
    return lifegen.audit(iter(fair_stories()[:2]), train=2)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("audit") / "data"
    lifegen.generate(seed=3, stories=2, plotlines="move,diet", items=14).save(path)
    return str(path)


@pytest.mark.parametrize("task", BASELINES)
def test_the_audit_gives_the_scores_that_the_scorer_gives(small, task):
    stories = fair_stories()[:2]
    sittings = [Sitting(story, training_for(Origin(), 2)) for story in stories]
    for baseline in baselines_of(task, 1):
        name = baseline.name
        scores = lifegen.score(stories, task, [row for sitting in sittings for row in baseline.answer(sitting)])
        figures = small.figures(task, name)
        assert scores.overall.missing == 0
        assert figures["all"].score == pytest.approx(scores.score), name
        for group, part in scores.groups.items():
            assert (figures[group].score, figures[group].total) == (pytest.approx(part.score), part.total), name


@pytest.mark.parametrize("task", BASELINES)
def test_the_oracle_is_the_answer_key(task):
    story = fair_stories()[0]
    assert lifegen.score(story, task, baseline_answers(task, "oracle", story)).score == 1


def test_ask_baselines_see_nothing_of_the_key():
    story = fair_stories()[0]
    swapped = planting.newest_is_true(story)
    blind = evolve(
        swapped,
        **dict.fromkeys(("events", "facts", "mentions", "checks", "edits"), ()),
        probes=tuple(
            evolve(p, kind="unknown", evidence=(), tags=(), reference="", plotline="") for p in swapped.probes
        ),
    )
    honest = evolve(story, probes=tuple(planting.direct(story)))
    assert [probe.answer for probe in honest.probes] != [probe.answer for probe in blind.probes]
    one, other = (Sitting(each, training_for(Origin(), 2)) for each in (honest, blind))
    for baseline in (each for each in BASELINES["ask"].values() if each.sort != "leak"):
        assert (baseline.answer(one) == baseline.answer(other)) == (baseline.name != "oracle"), baseline.name


def test_a_small_set_is_called_too_small(small):
    assert small.ok
    assert any("too small to judge ask" in note for note in small.notes)
    assert all(row["verdict"] != "over" for row in small.rows())


def test_a_biased_set_is_over_and_a_sliver_of_it_is_not():
    stories = [planting.newest_is_true(story) for story in fair_stories()[:16]]
    result = audited(stories, "ask", "last_mention", "first_mention")
    assert [finding.verdict for finding in result.findings] == ["over", "ok"]
    assert not result.ok
    assert "last_mention scores 100.0% on direct" in str(result)
    assert audited(stories[:1], "ask", "last_mention").findings[0].verdict == "too_small"


def test_a_narrow_set_is_not_failed():
    result = audited(map(planting.checks_only_forbid, fair_stories()), "write", "store_nothing")
    assert result.figures("write", "store_nothing")["all"].score == 1
    assert result.ok
    assert "too narrow to judge the headline of write: the set lacks keep" in str(result)


def test_twins_count_as_one_unit():
    stories = fair_stories()[:12]
    twins = [
        evolve(story, story_id=f"{story.story_id}{one}", twin_story_id=f"{story.story_id}{other}")
        for one, other in ("ab", "ba")
        for story in stories
    ]
    strangers = [evolve(story, twin_story_id=None) for story in twins]
    paired, apart = (
        audited(each, "reconcile", "change_nothing").figures("reconcile", "change_nothing")["all"]
        for each in (twins, strangers)
    )
    assert (paired.score, paired.total) == (apart.score, apart.total)
    assert paired.limit > apart.limit


@pytest.mark.parametrize("ceiling", [0.4, 0.5, 0.7])
@pytest.mark.parametrize("trials", [5, 30, 120, 600])
def test_the_limit_is_a_true_and_fairly_tight_binomial_bound(ceiling, trials):
    def tail(limit):
        counts = (count for count in range(trials + 1) if count / trials > limit)
        return sum(comb(trials, count) * ceiling**count * (1 - ceiling) ** (trials - count) for count in counts)

    limit = luck_limit(ceiling, trials)
    assert tail(limit) <= RISK
    assert tail(ceiling + (limit - ceiling) * 0.7) > RISK


def test_verdicts_that_move_together_are_worth_fewer_trials():
    together, mixed = RunningScore(), RunningScore()
    for unit in range(40):
        together.add([(PLAIN, unit % 2 == 0)] * 10)
        mixed.add([(PLAIN, True), (PLAIN, False)] * 5)
    assert together.score == mixed.score == 0.5
    assert (together.trials, mixed.trials) == (pytest.approx(39), pytest.approx(400))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda story: lifegen.audit("data"), "lifegen.load"),
        (lambda story: lifegen.audit([]), "no story"),
        (lambda story: lifegen.audit([1]), "must hold stories"),
        (lambda story: lifegen.audit([story, story], tasks="reconcile"), "twice"),
        (lambda story: lifegen.audit(story, tasks="wirte"), "did you mean 'write'"),
        (lambda story: lifegen.audit(story, train=0), "train must be"),
        (lambda story: baseline_answers("ask", "last_mentoin", story), "did you mean 'last_mention'"),
        (lambda story: baseline_answers("aks", "oracle", story), "did you mean 'ask'"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(lifegen.LifegenError, match=message):
        call(fair_stories()[0])


def test_the_command_prints_every_baseline(folder):
    text, as_json = (CliRunner().invoke(main, ["audit", folder, "--train", "2", *more]) for more in ([], ["--json"]))
    assert text.exit_code == as_json.exit_code == 0
    assert "too narrow" in text.stdout
    listed = [(each["task"], each["name"]) for each in json.loads(as_json.stdout)["baselines"]]
    assert listed == [(task, each.name) for task in BASELINES for each in baselines_of(task, 1)]
    assert all(f"\n{name} " in text.stdout for _, name in listed)


def test_the_command_exits_1_on_a_shortcut_and_2_on_a_mistake(monkeypatch, tmp_path):
    assert CliRunner().invoke(main, ["audit", str(tmp_path)]).exit_code == 2
    biased = [planting.cases_change_nothing(story) for story in fair_stories()[:12]]
    monkeypatch.setattr("lifegen.dataset.api.load", lambda _: biased)
    result = CliRunner().invoke(main, ["audit", "biased", "--task", "reconcile"])
    assert result.exit_code == 1
    assert "change_nothing scores 100.0% on all" in result.stdout
