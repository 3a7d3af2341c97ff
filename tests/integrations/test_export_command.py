"""Where an export goes, and what happens when it cannot."""

import signal
import subprocess
import sys

import pytest

import lifegen
from lifegen.integrations import locomo


@pytest.mark.parametrize("name", ["longmemeval", "locomo", "chat"])
def test_a_folder_its_parts_and_a_seed_give_the_same_bytes(tiny, tiny_flags, tiny_folder, tmp_path, lifegen_cli, name):
    for shard in ("1/2", "2/2"):
        assert lifegen_cli("generate", *tiny_flags, "--out", tmp_path / "parts", "--shard", shard).exit_code == 0
    wanted = lifegen.export(tiny, name, tmp_path / "from seed")
    for folder in (tiny_folder, tmp_path / "parts"):
        out = tmp_path / "new" / folder.name
        result = lifegen_cli("export", folder, "--format", name, "--out", out)
        assert (result.exit_code, out.read_bytes()) == (0, wanted.path.read_bytes())
        assert "cannot hold" in result.stdout and all(limit in result.stdout for limit in wanted.limits)


def test_only_force_replaces_a_file(tiny_folder, tmp_path, lifegen_cli):
    out, link = tmp_path / "out.json", tmp_path / "link.json"
    out.write_text("mine")
    link.symlink_to(out)
    command = ("export", tiny_folder, "--format", "locomo", "--out", link)
    result = lifegen_cli(*command)
    assert (result.exit_code, "--force" in result.stderr, out.read_text()) == (2, True, "mine")
    assert lifegen_cli(*command, "--force").exit_code == 0
    assert link.is_symlink() and out.read_bytes().startswith(b"[")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--format locomot --out new", "did you mean 'locomo'"),
        ("--format chat --task asks --out new", "did you mean 'ask'"),
        ("--format locomo --task write --out new", "ask task alone"),
        ("--format hf --task ask --out new", "every table"),
        ("--format chat --out data --force", "not a plain file"),
        ("--format chat --out data/items.jsonl --force", "part of a dataset"),
        ("--format chat --out data/items.jsonl/new", "cannot write"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(tiny_folder, lifegen_cli, snapshot_of, monkeypatch, flags, cause):
    monkeypatch.chdir(tiny_folder.parent)
    before = snapshot_of(tiny_folder.parent)
    result = lifegen_cli("export", "data", *flags.split())
    assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)
    assert snapshot_of(tiny_folder.parent) == before


def test_data_must_be_a_dataset_with_a_story(tiny, tmp_path):
    for data, cause in [(tiny[0], r"data\[:1\]"), (tiny[:0], "no story"), (tmp_path / "absent", "does not exist")]:
        with pytest.raises(lifegen.LifegenError, match=cause):
            lifegen.export(data, "chat", tmp_path / "out")


@pytest.mark.parametrize(
    ("error", "raised"),
    [(OSError(28, "No space left on device"), lifegen.LifegenError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_stop_halfway_leaves_the_old_file_and_no_draft(tiny, tmp_path, error, raised):
    def fail(_):
        raise error

    out = tmp_path / "out"
    out.write_text("mine")
    with pytest.raises(raised):
        lifegen.export(tiny, "chat", out, force=True, progress=fail)
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "mine")


def test_a_terminated_command_leaves_no_draft(tiny_folder, tmp_path, lifegen_cli, monkeypatch):
    def write(_, path):
        path.write_text("[")
        signal.getsignal(signal.SIGTERM)(signal.SIGTERM, None)

    monkeypatch.setattr(locomo, "write", write)
    before = signal.getsignal(signal.SIGTERM)
    assert lifegen_cli("export", tiny_folder, "--format", "locomo", "--out", tmp_path / "out").exit_code == 143
    assert (list(tmp_path.iterdir()), signal.getsignal(signal.SIGTERM)) == ([tiny_folder], before)


def test_a_file_that_arrives_during_an_export_is_kept(tiny, tmp_path):
    out = tmp_path / "out"
    with pytest.raises(lifegen.LifegenError, match="already exists"):
        lifegen.export(tiny, "locomo", out, progress=lambda _: out.write_text("mine"))
    assert out.read_text() == "mine"


@pytest.mark.parametrize("name", ["longmemeval", "locomo", "chat"])
def test_a_story_is_on_disk_before_the_next_is_read(tiny, tmp_path, name):
    sizes = []

    def measure(_):
        sizes.append(sum(path.stat().st_size for path in tmp_path.rglob("*") if path.is_file()))

    lifegen.export(tiny, name, tmp_path / "out", progress=measure)
    assert len(sizes) == len(tiny) and 0 < sizes[1] < sizes[-1]


def test_a_missing_extra_gives_the_install_command(tiny_folder, tmp_path):
    script = """
import sys
sys.modules.update(pyarrow=None, inspect_ai=None, kaggle_benchmarks=None)
import lifegen, lifegen.cli
for name in ("inspect", "kaggle"):
    try:
        __import__(f"lifegen.integrations.{name}")
    except lifegen.LifegenError as error:
        print(error, file=sys.stderr)
lifegen.cli.main()
"""
    command = [sys.executable, "-c", script, "export", tiny_folder, "--format", "hf", "--out", tmp_path / "out"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 2
    endings = [line.rpartition("run: ")[2] for line in result.stderr.splitlines()]
    assert endings == [f'pip install ".[{extra}]"' for extra in ("inspect", "kaggle", "hf")]
    assert list(tmp_path.iterdir()) == [tiny_folder]
