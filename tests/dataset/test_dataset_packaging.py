import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lifegen

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
TOP_LEVEL = "from importlib.metadata import files; print(*sorted({file.parts[0] for file in files('lifegen')}))"


def run(*words, cwd):
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit of its own, so that what is tested is what is on disk."""
    copy = tmp_path_factory.mktemp("repository")
    for name in ("lifegen", "plotlines", "templates"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in [ROOT / "pyproject.toml", ROOT / "README.md", ROOT / ".gitignore", *ROOT.glob("LICENSE*")]:
        shutil.copy(path, copy)
    identity = ["-c", "user.name=test", "-c", "user.email=test@lifegen.example", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
        run("git", *words, cwd=copy)
    return copy


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_install_runs_the_main_job_and_adds_one_package(route, repository, tmp_path):
    target = f"git+{repository.as_uri()}"
    if route == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", repository, cwd=tmp_path)
        (target,) = tmp_path.glob("lifegen-*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    scripts = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    run(sys.executable, "-m", "pip", "--python", "venv", "install", "--no-compile", target, cwd=tmp_path)

    run(scripts / "lifegen", "generate", "--seed", "7", "--stories", "4", "--workers", "2", "--out", "d", cwd=tmp_path)
    assert "Verified" in run(scripts / "lifegen", "verify", "d", cwd=tmp_path)
    assert "question" in run(scripts / "python", "-m", "lifegen", "show", "d", cwd=tmp_path)
    installed = run(scripts / "python", "-c", TOP_LEVEL, cwd=tmp_path).split()
    assert [name for name in installed if name != ".." and not name.endswith(".dist-info")] == ["lifegen"]
    assert lifegen.verify(tmp_path / "d").status in ("verified", "other_faker")
