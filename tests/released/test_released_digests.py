import json

import pytest
from pinned_calls import HERE, calls_of, digests_file

import lifegen

EDITIONS = sorted({1} | {int(path.stem.removeprefix("edition-")) for path in HERE.glob("digests/edition-*.json")})


@pytest.mark.parametrize(("edition", "name"), [(edition, name) for edition in EDITIONS for name in calls_of(edition)])
def test_a_call_gives_the_bytes_that_it_gave_on_release(edition, name):
    data = lifegen.generate(**calls_of(edition)[name])
    assert (data.manifest["edition"], data.digest) == (edition, json.loads(digests_file(edition).read_bytes())[name])
