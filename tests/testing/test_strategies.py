"""The Hypothesis strategies that users test their own memories with."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import lifegen
from lifegen.testing import configs, stories

# Hypothesis grumbles at the size of a failing story that it does not print.
pytestmark = pytest.mark.filterwarnings("ignore:Generating overly large repr")


def smallest(strategy, fails):
    """The failure that Hypothesis ends on, and what the printed line makes."""
    failed = []

    @settings(max_examples=300, phases=[Phase.generate, Phase.shrink])
    @given(strategy)
    def test(drawn):
        if fails(drawn):
            failed.append(drawn)
            raise AssertionError

    with pytest.raises(AssertionError) as failure:
        test()
    (line,) = (note.partition(": ")[2] for note in failure.value.__notes__ if note.startswith("To make this"))
    return failed[-1], eval(line, {"lifegen": lifegen})


def test_a_failure_shrinks_to_the_plot_lines_and_items_that_it_needs():
    strategy = stories(plotlines="allergy,goal,move,reminder,visit", max_items=16)
    story, remade = smallest(strategy, lambda story: {"allergy", "visit"} <= set(story.plotlines))
    assert (story.plotlines, len(story.items)) == (("allergy", "visit"), 6)
    assert remade == story


def test_the_printed_line_keeps_every_option():
    strategy = stories(max_items=12, seed=41, split="test", start="2030-05-06", exclude_plotlines="advice")
    story, remade = smallest(strategy, lambda story: len(story.items) >= 7)
    assert (len(story.plotlines), len(story.items), str(story.start)) == (1, 7, "2030-05-06")
    assert remade == story


def test_a_config_shrinks_too():
    config, remade = smallest(configs(max_items=8), lambda config: config.twins)
    assert (config.stories, config.items, len(config.plotlines)) == (2, 4, 1)
    assert remade == lifegen.generate(config=config)


@settings(max_examples=8)
@given(configs(max_items=15, max_plotlines=3, exclude_plotlines="move", seed=st.integers(5, 9)))
def test_every_config_makes_a_dataset_within_its_limits(config):
    assert 5 <= config.seed <= 9
    for story in lifegen.generate(config=config):
        assert len(story.items) <= 15
        assert 1 <= len(story.plotlines) <= 3
        assert "move" not in story.plotlines


def test_stories_are_varied():
    drawn = []
    settings(max_examples=15)(given(stories())(lambda story: drawn.append(story)))()
    assert len({name for story in drawn for name in story.plotlines}) >= 12
    assert max(len(story.plotlines) for story in drawn) >= 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"plotlines": "mvoe"}, "did you mean 'move'"),
        ({"max_item": 9}, "did you mean 'max_items'"),
        ({"max_items": 2}, "max_items must be"),
        ({"items": 9}, "give max_items"),
        ({"twins": True}, "use configs"),
        ({"split": "dev"}, "unknown split"),
    ],
)
def test_bad_options_are_named_before_anything_is_drawn(options, message):
    with pytest.raises(lifegen.LifegenError, match=message):
        stories(**options)


def test_without_hypothesis_the_rules_of_truth_import_and_the_rest_gives_the_install_command():
    script = (
        "import sys; sys.modules['hypothesis'] = None\n"
        "import lifegen, lifegen.testing.truth\n"
        "try:\n    from lifegen.testing import stories\n"
        "except ImportError as error:\n    print(isinstance(error, lifegen.LifegenError), error)"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.startswith("True") and 'pip install ".[testing]"' in printed


def test_the_example_finds_its_bug_in_a_single_plot_line(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "find_a_memory_bug.py"), run_name="__main__")
    assert "plotlines='forget')[0]" in capsys.readouterr().out
