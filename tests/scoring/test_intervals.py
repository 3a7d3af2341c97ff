from random import Random

import pytest

from lifegen.scoring.intervals import bootstrap, wilson
from lifegen.scoring.outcome import Outcome, StoryOutcome
from lifegen.scoring.scores import Scores


def share(sums):
    return sums[0] / sums[1]


def story(name, *verdicts, group="current", category="any"):
    labels = {"category": category}
    return StoryOutcome(name, tuple(Outcome(f"{name}-{n}", v, "", group, labels) for n, v in enumerate(verdicts)))


@pytest.mark.parametrize(
    ("count", "total", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_wilson_gives_the_textbook_values(count, total, interval):
    assert wilson(count, total) == pytest.approx(interval, abs=1e-4)


def test_resampling_single_trials_agrees_with_wilson_in_any_order():
    units = [(int(number < 120), 1) for number in range(400)]
    interval = bootstrap(units, share)
    assert interval == pytest.approx(wilson(120, 400), abs=0.006)
    assert bootstrap(units[::-1], share) == interval


def test_whole_stories_are_resampled():
    stories = tuple(story(str(n), *["pass" if n % 2 else "fail"] * 50) for n in range(16))
    assert Scores("ask", stories, {}, {}).interval == pytest.approx((0.25, 0.75), abs=0.07)


def test_twins_are_resampled_as_pairs():
    stories = tuple(story(str(n), "pass" if n % 2 else "fail") for n in range(16))
    scores = Scores("ask", stories, {}, {str(n): str(n ^ 1) for n in range(16)})
    assert (scores.interval, scores.interval_method) == ((0.5, 0.5), "pairs")


def test_a_lone_story_gets_a_wilson_interval():
    assert Scores("ask", (story("a", "pass", "pass", "missing", "undecided"),), {}, {}).interval == wilson(2, 4)


def test_write_averages_categories_into_families_and_families_into_the_score():
    stories = (
        story("a", *["pass"] * 9, group="keep", category="home"),
        story("b", "fail", group="keep", category="work"),
        story("c", "pass", "fail", "fail", "missing", group="date", category="due"),
    )
    scores = Scores("write", stories, {}, {})
    assert {name: part.score for name, part in scores.groups.items()} == {"date": 0.25, "keep": 0.5}
    assert scores.score == 0.375
    assert scores.interval[0] < scores.score < scores.interval[1]


@pytest.mark.slow
def test_the_interval_covers_the_true_score_when_stories_differ_in_difficulty():
    rng, covered = Random(1), 0
    for _ in range(200):
        chances = [rng.betavariate(3, 2) for _ in range(50)]
        low, high = bootstrap([(sum(rng.random() < chance for _ in range(12)), 12) for chance in chances], share)
        covered += low <= 0.6 <= high
    assert 180 <= covered <= 198
