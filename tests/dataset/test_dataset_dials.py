"""The options that say what to ask: each is met in full, or refused by name."""

import re

import pytest

import lifegen
from lifegen.dataset.maker import StoryMaker
from lifegen.schema.config import Config
from lifegen.schema.errors import ConfigError


def probes_of(count, **options):
    maker = StoryMaker(Config(seed=1, **options))
    return [maker.examined(index)[1] for index in range(count)]


@pytest.mark.parametrize("option", [{"kinds": "when"}, {"hops": 2}, {"probes": 9}, {"preset": "hard"}])
def test_each_implies_the_second_edition_and_is_refused_in_the_first(option):
    assert Config(seed=1, **option).edition_made == 2
    with pytest.raises(ConfigError, match=f"edition 1 has no {next(iter(option))}"):
        Config(seed=1, edition=1, **option)


@pytest.mark.parametrize("option", [{"kinds": "whn"}, {"kinds": 3}, {"hops": 0}, {"probes": 0}, {"probes": "9"}])
def test_a_bad_value_is_named(option):
    with pytest.raises(ConfigError, match=next(iter(option))[:4]):
        Config(seed=1, **option)


@pytest.mark.parametrize("count", [1, 7, 50])
def test_probes_is_exact(count):
    assert {len(probes) for probes in probes_of(2, probes=count, filler=90_000)} == {count}


def test_a_set_has_each_kind_that_is_named_and_no_other():
    stories = probes_of(3, kinds="abstain,total,current")
    assert all(stories)
    assert {probe.kind for probes in stories for probe in probes} == {"abstain", "total", "current"}


@pytest.mark.parametrize("hops", [1, 3])
def test_hops_is_the_most(hops):
    assert max(probe.hops for probes in probes_of(3, hops=hops) for probe in probes) == hops


@pytest.mark.parametrize(
    "options",
    [
        {"manners": "apart", "decoys": 0},
        {"manners": "conditional", "decoys": 1},
        {"manners": "conditional", "preset": "stale-facts"},
        {"manners": "relative", "hops": 1},
        {"preset": "hard", "hops": 1},
        {"preset": "hard", "decoys": 0},
        {"preset": "hard", "manners": "implied"},
        {"kinds": "linked", "hops": 1},
        {"kinds": "list,when", "probes": 1},
        {"probes": 500, "items": 20},
        {"kinds": "total", "plotlines": "visa", "items": 4},
        {"manners": "relative", "plotlines": "visa", "items": 4},
    ],
)
def test_dials_that_cannot_be_met_together_are_refused_by_name(options):
    with pytest.raises(ConfigError, match="cannot be met together") as refusal:
        lifegen.generate(seed=1, **options)
    assert all(f"{name}={value}" in str(refusal.value) for name, value in options.items())


def test_generate_prints_the_words_the_kinds_and_the_depth(lifegen_cli, tmp_path):
    flags = ["--seed", 1, "--stories", 2, "--items", 30, "--kinds", "when", "--kinds", "linked", "--probes", 5]
    output = lifegen_cli("generate", *flags, "--hops", 4, "--out", tmp_path / "data").output
    stories = list(lifegen.load(tmp_path / "data"))
    words = sum(len(turn.text.split()) for story in stories for item in story.items for turn in item.turns)
    probes = [probe for story in stories for probe in story.probes]
    assert f"{words:,} words" in output
    assert re.search(rf"\b{sum(probe.kind == 'when' for probe in probes)} when", output)
    assert re.search(rf"\b{sum(len(probe.evidence) == 2 for probe in probes)} need 2", output)


def test_generate_says_when_too_few_stories_leave_out_a_kind(lifegen_cli, tmp_path):
    flags = ["--seed", 1, "--stories", 1, "--items", 12, "--plotlines", "visa,rumour", "--kinds", "abstain,total"]
    assert "No probe is of the kind total" in lifegen_cli("generate", *flags, "--out", tmp_path / "data").output
