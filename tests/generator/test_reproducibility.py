import os
import subprocess
import sys

import pytest
from making import stories_of, story_of, text_of

import lifegen

# When a change moves these digests, raise the edition with it.
GOLDEN_EDITION = 1
GOLDEN = {
    "default": "0c49400685dd70a833c4d04c310cc791d2a6f1ac8cf110500d541ead42325992",
    "long": "1de296bed2317887225a8a2449ba018f81789d6d2ea87737271c6aaaf721cb45",
}


@pytest.mark.parametrize(("preset", "stories"), [("default", 16), ("long", 1)])
def test_golden_digest(preset, stories):
    data = lifegen.generate(seed=7, stories=stories, preset=preset)
    assert (data.manifest["edition"], data.digest) == (GOLDEN_EDITION, GOLDEN[preset])


@pytest.mark.parametrize(
    "setting",
    [
        {"PYTHONHASHSEED": "1", "TZ": "Pacific/Kiritimati", "LC_ALL": "C", "PYTHONUTF8": "0"},
        {"PYTHONHASHSEED": "4242", "TZ": "America/Adak", "LC_ALL": "C.UTF-8"},
    ],
)
def test_another_process_gives_the_same_digest(setting):
    code = "import lifegen; print(lifegen.generate(seed=7, stories=16).digest)"
    run = subprocess.run([sys.executable, "-c", code], env=os.environ | setting, capture_output=True, text=True)
    assert run.stdout.strip() == GOLDEN["default"], run.stderr


def test_a_story_does_not_depend_on_how_many_are_asked_for():
    few = list(lifegen.generate(seed=7, stories=4))
    assert few[3] == lifegen.generate(seed=7, stories=400)[3]


def test_neighbouring_seeds_share_no_story():
    lives = [(story.user, story.plotlines) for seed in (0, 7, 8) for story in stories_of(seed, 8)]
    assert len(set(lives)) == len(lives)


def test_splits_share_no_story_under_one_seed():
    train, test, whole = (story_of(7, split=split) for split in ("train", "test", "all"))
    assert len({story.story_id for story in (train, test, whole)}) == 3
    assert len({(story.user, story.plotlines) for story in (train, test, whole)}) == 3
    assert not {text_of(item) for item in train.items} & {text_of(item) for item in test.items}
