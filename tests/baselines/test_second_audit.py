"""The audit of edition 2: what its learners train on, and that each new baseline finds the leak that it is for."""

from datetime import date, datetime, timedelta

import pytest
from attrs import evolve
from click.testing import CliRunner
from planting import audited, fair_stories, second_stories

import lifegen
from lifegen.baselines import figures
from lifegen.baselines.ceilings import ceilings_of
from lifegen.baselines.leaks import values_held
from lifegen.baselines.learners import Learners
from lifegen.baselines.origins import Origin
from lifegen.baselines.registry import BASELINES, baseline_answers
from lifegen.baselines.search import evidence_found
from lifegen.baselines.views import views_of
from lifegen.schema.config import PRESETS
from lifegen.schema.rows import DIRECT_KINDS, Item, Trap, Turn


def origin_of(**options):
    return Origin.of_options(lifegen.generate(seed=1, edition=2, **options).config)


def test_every_baseline_runs_and_direct_probes_are_split_by_whose_they_are():
    story = second_stories()[0]
    result = lifegen.audit(iter([story]), train=1)
    assert [(each.task, each.name) for each in result.findings] == [(t, n) for t in BASELINES for n in BASELINES[t]]
    assert all(result.figures(task, "oracle")["all"].score == 1 for task in BASELINES)
    direct = [probe.subject == "user" for probe in story.probes if probe.kind in DIRECT_KINDS]
    parts = result.figures("ask", "word_learner")
    assert (parts["own"].total, parts["others"].total) == (direct.count(True), direct.count(False))
    assert result.as_dict()["evidence_found"]["total"] == sum(bool(probe.evidence) for probe in story.probes)
    assert "BM25's first 5 items" in str(result)


def test_edition_1_gains_no_part_and_is_not_mixed_with_edition_2():
    result = lifegen.audit(fair_stories()[0], tasks="ask", train=1)
    assert list(result.as_dict()) == ["ok", "stories", "trained_on", "over", "notes", "baselines"]
    assert {row["part"] for row in result.rows()} == {"all", "direct", *(p.kind for p in fair_stories()[0].probes)}
    with pytest.raises(lifegen.LifegenError, match="one edition at a time"):
        lifegen.audit([fair_stories()[0], second_stories()[0]], tasks="read")


@pytest.mark.parametrize(("split", "other"), [("test", "train"), ("train", "test"), ("all", "train")])
def test_learners_train_on_the_sets_own_dials(split, other):
    origin = origin_of(preset="hard", manners="apart", decoys=4, split=split)
    config = origin.training_config(origin.other_split)
    assert (config.edition, config.preset, config.manners, config.decoys) == (2, "hard", ("apart",), 4)
    assert (config.split, origin.own_split, config.filler) == (other, split, 1)
    assert config.seed != 1


@pytest.mark.parametrize(
    ("options", "held_out", "seen"),
    [
        ({}, 0.55, 0.7),
        ({"manners": "apart,stated"}, 0.55, 0.7),
        ({"manners": "apart,relative"}, 0.4, 0.4),
        ({"preset": "hard"}, 0.4, 0.4),
    ],
)
def test_the_word_learners_ceilings_follow_the_manners(options, held_out, seen):
    for name, ceiling in (("word_learner", held_out), ("word_learner_seen", seen)):
        assert ceilings_of(BASELINES["ask"][name], origin_of(**options)) == {"direct": ceiling, "own": ceiling}


@pytest.mark.parametrize(("decoys", "is_said"), [(0, True), (2, True), (3, False)])
def test_few_decoys_are_said_to_leave_a_shortcut(decoys, is_said):
    result = lifegen.audit(lifegen.generate(seed=1, stories=1, items=12, decoys=decoys), tasks="read")
    assert (f"decoys={decoys} leaves a shortcut" in str(result)) == is_said


def planted(plant):
    """`plant` changes a probe, or drops it by giving None."""
    return [evolve(s, probes=tuple(filter(None, (plant(s, p) for p in s.probes)))) for s in second_stories()]


def by_topic(story, probe):
    stale = len(probe.attribute) % 2
    return probe if probe.kind == ("presupposed" if stale else "sound_premise") else None


def with_value_at(place):
    def plant(story, probe):
        held = values_held(story, probe)
        if probe.kind not in DIRECT_KINDS or len(set(held)) < 2:
            return None
        return evolve(probe, kind="historical", answer=held[place], aliases=(), traps=())

    return plant


def with_few_values_unknown(story, probe):
    return evolve(probe, traps=probe.traps[:1]) if probe.kind == "unknown" else probe


def with_one_count(story, probe):
    return evolve(probe, answer="7", reference="7.", traps=()) if probe.kind == "count" else None


@pytest.mark.parametrize(
    ("plant", "name", "part"),
    [
        (by_topic, "request_topic", "requests"),
        (with_value_at(0), "first_value", "changed"),
        (with_value_at(-1), "latest_value", "changed"),
        (with_few_values_unknown, "value_count", "known_or_not"),
        (with_one_count, "no_history", "count"),
    ],
)
def test_a_planted_leak_is_found(plant, name, part):
    leaky = planted(plant)
    found = audited(leaky, "ask", name, learners=Learners(leaky, ()), edition=2).figures("ask", name)[part]
    assert found.score > 0.95
    assert found.ceiling <= 0.6


def test_the_first_value_fails_where_the_latest_is_wanted():
    leaky = planted(with_value_at(-1))
    assert audited(leaky, "ask", "first_value", edition=2).figures("ask", "first_value")["changed"].score < 0.3


def test_requests_of_one_kind_are_too_narrow_to_show_a_leak():
    sound = [evolve(s, probes=tuple(p for p in s.probes if p.kind == "sound_premise")) for s in second_stories()]
    (finding,) = audited(sound, "ask", "request_topic", learners=Learners(sound, ()), edition=2).findings
    assert (finding.figures["requests"].score, finding.verdict) == (1, "too_narrow")


def story_saying(*texts, evidence=()):
    """One chat for each text, and then a question on the user's gym."""
    story, at = second_stories()[0], datetime(2027, 1, 4, 9)
    items = tuple(
        Item(story.story_id, str(n), at + timedelta(n), "chat", (Turn("user", text),)) for n, text in enumerate(texts)
    )
    probe = evolve(
        story.probes[0],
        kind="current",
        subject="user",
        attribute="gym",
        question="Which gym do I use?",
        asked_at=datetime(2027, 6, 1),
        about=date(2027, 6, 1),
        answer="Arlo",
        traps=(Trap("Brio", "decoy"), Trap("Cato", "decoy"), Trap("Dune", "decoy")),
        evidence=evidence,
    )
    return evolve(story, items=items, probes=(probe,))


GYMS = """Compare these gyms.
1. Arlo: heated pool, £34 a month.
2. Brio: climbing wall, £29 a month.
3. Cato: sauna, £41 a month (Dara's pick).
4. Dune: squash courts, £36 a month."""


@pytest.mark.parametrize(
    ("first", "verdict", "pick"),
    [
        (GYMS, "New gym. I joined the one with the pool.", "Arlo"),
        (GYMS, "New gym. I joined the cheapest one.", "Brio"),
        (GYMS, "New gym. I joined the one listed second.", "Brio"),
        (GYMS, "New gym. I joined the one Dara kept on about.", "Cato"),
        (GYMS, "I joined the gym, the one where you climb. Said no to the one with the pool.", "Brio"),
        ("My friend Dara trains at Cato.", "I use the same gym as Dara.", "Cato"),
    ],
)
def test_verdict_match_follows_shared_words_ranks_and_names(first, verdict, pick):
    story = story_saying(first, "My aunt Ida goes to Dune.", "The pool of applicants was small.", verdict)
    assert baseline_answers("ask", "verdict_match", story)[0]["reply"] == f"{pick}."


@pytest.mark.parametrize(("evidence", "is_found"), [(("0", "4"), True), (("0", "5"), False)])
def test_evidence_is_found_only_if_all_of_it_is_in_the_first_five(evidence, is_found):
    story = story_saying(*["My gym is shut."] * 5, "Signed up on Monday.", evidence=evidence)
    assert list(evidence_found(story, views_of(story))) == [is_found]


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_audited_on_every_task(preset):
    result = lifegen.audit(lifegen.generate(seed=3, edition=2, preset=preset, stories=2), train=2)
    assert result.tasks == list(BASELINES)
    assert not [note for note in result.notes if "answer key itself" in note]


@pytest.mark.slow
def test_the_figures_go_between_the_marks_of_a_page(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("Before\n<!-- figures -->\nstale\n<!-- end of figures -->\nAfter\n")
    assert CliRunner().invoke(figures.main, ["--stories", "1", "--train", "1", "--page", str(page)]).exit_code == 0
    text = page.read_text()
    assert (text[:7], text[-6:], "stale" in text) == ("Before\n", "After\n", False)
    assert "|`word_learner_seen`|" in text


def test_with_only_veiled_manners_the_person_asked_about_does_not_give_away_unknown():
    probes = [probe for story in lifegen.generate(seed=31, stories=2, manners="apart") for probe in story.probes]
    assert {probe.subject for probe in probes if probe.kind == "unknown"} <= {"user"}
