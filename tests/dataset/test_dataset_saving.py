import subprocess
import sys
import time
from pathlib import Path

import pytest

import lifegen

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and links")


def test_only_force_replaces_a_dataset(tiny, tiny_folder, tmp_path, snapshot_of):
    before = snapshot_of(tmp_path)
    with pytest.raises(lifegen.LifegenError, match="--force"):
        tiny[:1].save(tiny_folder)
    assert snapshot_of(tmp_path) == before
    (tiny_folder / "items.jsonl").write_bytes(b"damaged")
    tiny[:1].save(tiny_folder, force=True)
    assert lifegen.load(tiny_folder) == tiny[:1]
    assert list(tmp_path.iterdir()) == [tiny_folder]


@pytest.mark.parametrize(
    "mine",
    [
        "data/notes.txt",
        "data/answers.jsonl",
        "data/runs/one.json",
        "data/part-00001-of-00002/notes.txt",
        "other",
        "other/items.jsonl",
        "other/manifest.json",
        "other/.git/HEAD",
    ],
)
def test_force_never_replaces_a_users_files(tiny, tiny_folder, tmp_path, snapshot_of, mine):
    (tmp_path / mine).parent.mkdir(exist_ok=True, parents=True)
    (tmp_path / mine).write_text('{"format": 1}')
    before = snapshot_of(tmp_path)
    with pytest.raises(lifegen.LifegenError, match="choose another"):
        tiny.save(tmp_path / Path(mine).parts[0], force=True)
    assert snapshot_of(tmp_path) == before


def test_a_file_added_during_the_run_is_kept(tiny, tiny_folder):
    with pytest.raises(lifegen.LifegenError, match=r"notes\.txt"):
        tiny[:1].save(tiny_folder, force=True, progress=lambda _: (tiny_folder / "notes.txt").touch())
    assert lifegen.load(tiny_folder) == tiny


def test_an_empty_or_nested_folder_needs_no_force(tiny, tmp_path):
    (tmp_path / "empty").mkdir()
    for out in (tmp_path / "empty", tmp_path / "a" / "b [1]" / "données"):
        tiny.save(str(out))
        assert lifegen.load(out).digest == tiny.digest


def test_the_working_folder_is_not_swapped_from_under_the_user(tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(lifegen.LifegenError, match="working folder"):
        tiny.save(".")


@posix_only
def test_a_link_still_points_at_the_new_dataset(tiny, tiny_folder, tmp_path):
    (tmp_path / "link").symlink_to(tiny_folder)
    tiny[:1].save(tmp_path / "link", force=True)
    assert (tmp_path / "link").is_symlink()
    assert len(lifegen.load(tiny_folder)) == 1


def test_a_loaded_dataset_can_replace_itself_and_then_knows_it(tiny, tiny_folder):
    loaded = lifegen.load(tiny_folder)
    loaded[2:].save(tiny_folder, force=True)
    assert lifegen.load(tiny_folder) == tiny[2:]
    with pytest.raises(lifegen.LifegenError, match="load it again"):
        list(loaded)


def test_a_run_leaves_a_live_run_alone(tiny, tmp_path):
    out = tmp_path / "data"
    tiny.save(out, force=True, progress=lambda _: tiny[:1].save(out, force=True))
    assert lifegen.load(out) == tiny


def test_an_interruption_between_the_renames_restores_the_old(tiny, tiny_folder, tmp_path, snapshot_of, monkeypatch):
    def rename(path, target):
        if path.name == "new":
            raise KeyboardInterrupt
        return real(path, target)

    before, real = snapshot_of(tmp_path), Path.rename
    monkeypatch.setattr(Path, "rename", rename)
    with pytest.raises(KeyboardInterrupt):
        tiny[:1].save(tiny_folder, force=True)
    assert snapshot_of(tmp_path) == before


@posix_only
def test_a_full_disk_loses_nothing(tiny_folder, tmp_path, snapshot_of):
    # A limit on file size makes a write fail partway, as a full disk does.
    code = "import resource as r, lifegen.cli; r.setrlimit(r.RLIMIT_FSIZE, (30_000, 30_000)); lifegen.cli.main()"
    before = snapshot_of(tmp_path)
    words = [sys.executable, "-B", "-c", code, "generate", "--seed", "8", "--out", tiny_folder, "--force"]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.startswith(f"Error: cannot write {tiny_folder}")
    assert snapshot_of(tmp_path) == before


def test_a_killed_run_loses_nothing_and_is_cleared_up(tiny, tiny_folder, tmp_path, snapshot_of):
    before = snapshot_of(tiny_folder)
    words = ["generate", "--seed", "8", "--stories", "100000", "--out", tiny_folder, "--force"]
    with subprocess.Popen([sys.executable, "-m", "lifegen", *words]) as run:
        try:
            while not any(path.stat().st_size for path in tmp_path.glob(".data.*/new/items.jsonl")):
                assert run.poll() is None
                time.sleep(0.01)
        finally:
            run.kill()
    assert snapshot_of(tiny_folder) == before
    assert list(tmp_path.rglob("manifest.json")) == [tiny_folder / "manifest.json"]
    with pytest.raises(lifegen.LifegenError, match="not a finished"):
        lifegen.load(next(tmp_path.glob(".data.*/new")))
    tiny.save(tiny_folder, force=True)
    assert list(tmp_path.iterdir()) == [tiny_folder]
