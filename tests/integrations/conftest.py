import json
import os
from importlib import import_module
from importlib.util import find_spec
from zlib import crc32

import pytest

import lifegen


@pytest.fixture(scope="session")
def lives():
    """Enough stories to hold every kind of probe, and some that are asked before their story ends."""
    data = lifegen.generate(seed=5, stories=6, preset="stale-facts"), lifegen.generate(seed=5, stories=3)
    assert len({probe.kind for each in data for story in each for probe in story.probes}) == 7
    return data


@pytest.fixture(scope="session")
def twins():
    return lifegen.generate(seed=7, stories=4, items=12, twins=True)


@pytest.fixture(scope="session")
def correct_replies(twins, tmp_path_factory):
    """The correct reply to each system and user message of `twins`."""
    path = lifegen.export(twins, "chat", tmp_path_factory.mktemp("chat") / "chat.jsonl").path
    rows = [json.loads(line)["messages"] for line in path.read_bytes().splitlines()]
    return {(system["content"], user["content"]): reply["content"] for system, user, reply in rows}


@pytest.fixture(scope="session")
def flawed_reply(correct_replies):
    """A model that is right on some of the prompts that it knows, and of no use on any other."""
    return lambda system, user: correct_replies.get((system, user), "[]") if crc32(user.encode()) % 4 else "[]"


@pytest.fixture
def heavy(monkeypatch, tmp_path):
    """Imports an extra's package, offline, in a scratch folder. CI installs them all, so there none may be missing."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("MODEL_PROXY_", "INSPECT_"))]:
        monkeypatch.delenv(name)
    for name in ("HF_HUB_OFFLINE", "HF_DATASETS_OFFLINE", "PYTHON_DOTENV_DISABLED"):
        monkeypatch.setenv(name, "1")
    for name in ("HF_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))

    def imported(package):
        if find_spec(package) is None and os.environ.get("CI", "").lower() not in ("true", "1"):
            pytest.skip(f'needs {package}: pip install -e ".[heavy]"')
        return import_module(package)

    return imported
