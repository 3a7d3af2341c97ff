import shutil

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import lifegen
from lifegen.cli import main

# Derandomized and with no deadline, so that a run gives the same result on any machine, however busy.
settings.register_profile(
    "lifegen", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("lifegen")

_PLUGIN = """
from lifegen.planning import PlotLine, Role


class Tip(PlotLine):
    name = "tip"
    family = "refuse"
    summary = "A friend recommends a diet."
    templates = "tip.jinja"

    def write(self, life):
        thread = life.thread("diet")
        life.tell(Role.STATED, thread.value())
        life.tell(Role.ADVISED, thread.value())
"""


@pytest.fixture(scope="session")
def tiny():
    """Four short stories."""
    return lifegen.generate(seed=7, stories=4, items=12)


@pytest.fixture(scope="session")
def tiny_flags():
    return ["--seed", "7", "--stories", "4", "--items", "12"]


@pytest.fixture(scope="session")
def _tiny_saved(tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny") / "data"
    tiny.save(folder)
    return folder


@pytest.fixture
def tiny_folder(_tiny_saved, tmp_path):
    """A saved copy of `tiny`, which a test may damage."""
    return shutil.copytree(_tiny_saved, tmp_path / "data")


@pytest.fixture(scope="session")
def lifegen_cli():
    """Runs the command in this process. An exception that would be a traceback fails the test."""
    return lambda *words: CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


@pytest.fixture(scope="session")
def snapshot_of():
    """Every path under a folder, with its bytes."""
    return lambda folder: {p.relative_to(folder): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


@pytest.fixture
def tip_plugin(tmp_path, monkeypatch):
    """MODULE:CLASS of a plug-in in `tmp_path / "code"`, with a template of its own."""
    folder, module = tmp_path / "code", f"tip_{tmp_path.name}"
    folder.mkdir()
    (folder / f"{module}.py").write_text(_PLUGIN)
    (folder / "tip.jinja").write_text("== diet.advised\n- (decision) A parrot told me to go {{ value }}.\n")
    monkeypatch.syspath_prepend(folder)
    return f"{module}:Tip"
