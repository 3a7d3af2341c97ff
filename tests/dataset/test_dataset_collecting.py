"""Making a story leaves the cycle collector as it was."""

import gc

import pytest

from lifegen.dataset.collecting import collector_paused


def test_it_runs_again_even_after_an_error():
    with pytest.raises(KeyError, match="False"), collector_paused():
        raise KeyError(gc.isenabled())
    assert gc.isenabled()


def test_one_that_was_off_stays_off():
    with collector_paused():
        with collector_paused():
            pass
        assert not gc.isenabled()
