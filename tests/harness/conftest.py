import pytest

import lifegen
from lifegen.harness import endpoint


@pytest.fixture(scope="session")
def pair():
    return lifegen.generate(seed=7, stories=2, items=12)


@pytest.fixture(scope="session")
def pair_folder(pair, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair") / "data"
    pair.save(folder)
    return folder


@pytest.fixture(autouse=True)
def _no_real_account(monkeypatch):
    """With no key and no base URL, lifegen makes no client, so no test can reach a real server."""
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(endpoint, "FIRST_WAIT", 0.001)
