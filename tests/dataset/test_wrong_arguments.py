import pytest

import lifegen


@pytest.mark.parametrize("function", [lifegen.load, lifegen.verify])
def test_something_that_is_no_path_is_named(function, tiny):
    with pytest.raises(lifegen.LifegenError, match="path of a dataset folder, not Story"):
        function(tiny[0])
