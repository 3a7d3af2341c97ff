import shutil
import sys

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lifegen
from lifegen.dataset.layout import Part, most_parts


@pytest.fixture(scope="module")
def _three_parts(tmp_path_factory, lifegen_cli, tiny_flags):
    out = tmp_path_factory.mktemp("parts") / "data"
    for shard in ("2/3", "3/3", "1/3"):
        assert lifegen_cli("generate", *tiny_flags, "--out", out, "--shard", shard).exit_code == 0
    return out


@pytest.fixture
def parts(_three_parts, tmp_path):
    return shutil.copytree(_three_parts, tmp_path / "parts")


@given(groups=st.integers(1, 10**6), total=st.integers(1, 40), twins=st.booleans())
def test_parts_hold_each_story_once_and_keep_twins_together(tiny, groups, total, twins):
    size = 2 if twins else 1
    recipe = attrs.evolve(tiny._source.recipe, config={"stories": groups * size, "twins": twins})
    total = min(total, most_parts(recipe))
    spans = [Part(number + 1, total).numbers(recipe) for number in range(total)]
    assert [span.start for span in spans] + [groups * size] == [0] + [span.stop for span in spans]
    assert all(span and len(span) % size == 0 for span in spans)


def test_parts_read_as_the_whole(parts, tiny, tiny_folder, tmp_path, snapshot_of):
    loaded = lifegen.load(parts)
    assert loaded == tiny
    assert loaded[::-1] == tiny[::-1]
    assert loaded[tiny[3].story_id] == tiny[3]
    assert loaded.manifest == tiny.manifest
    assert tiny.digest in lifegen.verify(parts).message
    assert lifegen.load(parts / "part-00003-of-00003") == tiny[2:]
    loaded.save(tmp_path / "joined")
    assert snapshot_of(tmp_path / "joined") == snapshot_of(tiny_folder)


def test_a_missing_part_is_named_and_shard_zero_is_the_last(parts, tiny, tiny_flags, lifegen_cli):
    shutil.rmtree(parts / "part-00003-of-00003")
    with pytest.raises(lifegen.LifegenError, match=r"missing part-00003-of-00003.*--shard 3/3"):
        lifegen.load(parts)
    result = lifegen_cli("verify", parts)
    assert (result.exit_code, "part-00003-of-00003" in result.stdout) == (1, True)
    lifegen_cli("generate", *tiny_flags, "--out", parts, "--shard", "0/3")
    assert lifegen.load(parts) == tiny


def test_a_rerun_skips_a_finished_part_and_mends_a_damaged_one(parts, tiny, tiny_flags, lifegen_cli):
    finished = (parts / "part-00001-of-00003" / "items.jsonl").stat().st_ino
    (parts / "part-00002-of-00003" / "items.jsonl").write_bytes(b"")
    assert "part-00002-of-00003" in lifegen.verify(parts).message
    said = [lifegen_cli("generate", *tiny_flags, "--out", parts, "--shard", shard).stdout for shard in ("1/3", "2/3")]
    assert [text.split()[0] for text in said] == ["Skipped", "Wrote"]
    assert (parts / "part-00001-of-00003" / "items.jsonl").stat().st_ino == finished
    assert lifegen.load(parts) == tiny


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--shard", "1/3", "--seed", "8"], "other options"),
        (["--shard", "1/2", "--force"], "this run has 2 parts"),
        (["--shard", "4/3"], "I/N"),
        (["--shard", "0/0"], "I/N"),
        (["--shard", "one"], "I/N"),
        (["--shard", "1/5"], "from 1 to 4 parts"),
        (["--parts", "3"], "--scheduler"),
        (["--scheduler", ""], "tcp://HOST:PORT"),
        (["--scheduler", "", "--shard", "1/3"], "takes no --shard"),
        ([], "--force"),
    ],
)
def test_a_run_that_does_not_fit_the_parts_changes_nothing(parts, tiny_flags, lifegen_cli, snapshot_of, flags, cause):
    before = snapshot_of(parts)
    result = lifegen_cli("generate", *tiny_flags, "--out", parts, *flags)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert snapshot_of(parts) == before


def test_parts_of_two_runs_are_never_read_as_one(parts, tiny, tiny_flags, lifegen_cli):
    lifegen_cli("generate", *tiny_flags, "--out", parts, "--shard", "2/3", "--seed", "8", "--force")
    with pytest.raises(lifegen.LifegenError, match="part-00002-of-00003 was made with other options"):
        lifegen.load(parts)
    shutil.copytree(parts / "part-00001-of-00003", parts / "part-00002-of-00003", dirs_exist_ok=True)
    with pytest.raises(lifegen.LifegenError, match="another part's stories"):
        lifegen.load(parts)
    tiny.save(parts, force=True)
    assert lifegen.load(parts) == tiny


def test_a_shard_does_not_go_into_a_whole_dataset(tiny_folder, tiny_flags, lifegen_cli):
    result = lifegen_cli("generate", *tiny_flags, "--out", tiny_folder, "--shard", "1/2", "--force")
    assert "not a folder of parts" in result.stderr


def test_a_missing_extra_gives_the_install_command(tmp_path, tiny_flags, lifegen_cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = lifegen_cli("generate", *tiny_flags, "--out", tmp_path / "data", "--scheduler", "tcp://127.0.0.1:1")
    assert (result.exit_code, 'pip install ".[cluster]"' in result.stderr) == (2, True)
