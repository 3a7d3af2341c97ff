"""Follow each page as a new user would, in an empty folder: its commands in order, then its Python as one script."""

import os
import re
import shlex
import subprocess
import sys
from importlib.util import find_spec

import pytest
from manual_pages import PAGES, ROOT, blocks, commands

import lifegen

pytestmark = pytest.mark.slow

NOT_RUN = (
    r"pip install ",  # .ci/run installs the package.
    r"(python -m )?pytest",  # These tests.
    r"python tests/benchmarks/",  # Measurements, of minutes to hours.
    r"python -m lifegen\.baselines\.figures",
    r"lifegen .* --scheduler ",  # tests/dataset/test_dataset_cluster.py runs it on a local cluster.
)
NEEDS = {"integrations.md": ("inspect_ai", "kaggle_benchmarks")}
MOST_STORIES = 16
PROGRAMS = {"lifegen": ["-m", "lifegen"], "inspect": ["-m", "inspect_ai._cli.main"], "python": []}


@pytest.fixture
def server(monkeypatch):
    """A model on loopback that knows nothing. Every client that the pages use is pointed at it."""
    monkeypatch.syspath_prepend(ROOT / "tests" / "harness")
    from loopback import completion, serving

    def respond(request):
        tokens = len(str(request["messages"]))
        usage = {"prompt_tokens": tokens, "completion_tokens": 4, "total_tokens": tokens + 4}
        return 200, completion("I don't know.")[1] | {"id": "1", "model": "m", "usage": usage}

    with serving(respond) as server:
        for name in ("OPENAI_BASE_URL", "LOCAL_BASE_URL", "MODEL_PROXY_URL"):
            monkeypatch.setenv(name, server.url)
        for name in ("OPENAI_API_KEY", "LOCAL_API_KEY", "MODEL_PROXY_API_KEY", "LLM_DEFAULT"):
            monkeypatch.setenv(name, "none")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("PYTHON_DOTENV_DISABLED", "1")
        yield server


def adapted(text, server):
    text = re.sub(r"(?<=--stories )\d+", lambda count: str(min(int(count[0]), MOST_STORIES)), text)
    text = re.sub(r"(?<=--base-url )\S+", server.url, text)
    return text.replace("PROVIDER/MODEL", "openai-api/local/m").replace("$SLURM_ARRAY_TASK_ID", "1")


def run(*words):
    done = subprocess.run([sys.executable, *words], input="\n", capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{shlex.join(words)}\n{done.stdout[-2000:]}\n{done.stderr}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(commands(page)) or blocks(page, "python")], ids=lambda page: page.stem
)
def test_a_page_s_examples_run(page, server, tmp_path, monkeypatch):
    for package in NEEDS.get(page.name, ()):
        if not find_spec(package) and not os.environ.get("CI"):
            pytest.skip(f'needs {package}: pip install -e ".[heavy]"')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    typed = [shlex.join(words) for words in commands(page)]
    if not any(re.match(r"lifegen generate .*--out data\b", line) for line in typed):
        lifegen.generate(edition=2, seed=7, stories=4).save("data")

    for line in typed:
        if not any(re.match(pattern, line) for pattern in NOT_RUN):
            program, *words = shlex.split(adapted(line, server))
            run(*PROGRAMS[program], *words)
    if script := "\n".join(blocks(page, "python")):
        (tmp_path / "script.py").write_text(script, encoding="utf-8")
        run(*(["-m", "pytest"] if "def test_" in script else []), "script.py")


def test_the_templates_shown_are_used(tmp_path):
    (tmp_path / "own.jinja").write_text("\n".join(blocks(ROOT / "docs" / "templates.md", "jinja")), encoding="utf-8")
    data = lifegen.generate(edition=2, seed=7, stories=40, templates=tmp_path)
    text = " ".join(turn.text for story in data for item in story.items for turn in item.turns)
    assert [words for words in ("were shut again", "lamp flickers", "like to send h") if words not in text] == []
