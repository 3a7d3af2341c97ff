"""Making a story leaves the cycle collector as it was, and with nothing to do."""

import gc

import pytest

from lifegen.dataset.collecting import collector_paused
from lifegen.dataset.maker import StoryMaker
from lifegen.schema.config import Config


def test_it_runs_again_even_after_an_error():
    with pytest.raises(KeyError, match="False"), collector_paused():
        raise KeyError(gc.isenabled())
    assert gc.isenabled()


def test_one_that_was_off_stays_off():
    with collector_paused():
        with collector_paused():
            pass
        assert not gc.isenabled()


@pytest.mark.parametrize("edition", [1, 2])
def test_a_story_leaves_no_cycle(edition):
    maker = StoryMaker(Config(seed=3, edition=edition))
    list(map(maker.block, range(8)))  # The first imports and caches are no part of it.
    with collector_paused():
        gc.collect(0)
        list(map(maker.block, range(8)))
        assert gc.collect(0) == 0
