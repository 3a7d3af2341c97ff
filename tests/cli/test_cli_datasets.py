import contextlib
import json
import os
import shlex
import subprocess
import sys

import attrs
import pytest

import lifegen
from lifegen.cli import COMMANDS
from lifegen.dataset.maker import StoryMaker
from lifegen.plotlines import PLOTLINES
from lifegen.schema.rows import Turn


def test_generate_writes_what_python_does_and_its_next_steps_run(
    lifegen_cli, tiny, tiny_flags, tiny_folder, tmp_path, snapshot_of
):
    result = lifegen_cli("generate", *tiny_flags, "--out", tmp_path / "my data")
    assert (result.exit_code, result.stderr) == (0, "This is edition 1. There is a newer one: add --edition 2.\n")
    assert tiny.digest in result.stdout
    assert snapshot_of(tmp_path / "my data") == snapshot_of(tiny_folder)
    steps = {words[1]: words[1:] for words in map(shlex.split, result.stdout.split("Try next:\n")[1].splitlines())}
    assert set(steps) <= set(COMMANDS)
    for name in ("show", "verify"):
        assert lifegen_cli(*steps[name][:2]).exit_code == 0


def test_every_flag_overrides_the_config_file(lifegen_cli, tmp_path):
    (tmp_path / "c.toml").write_text("seed = 5\nstories = 8\ntwins = true\nsplit = 'train'\nplotlines = ['rumour']")
    flags = (
        "--seed 0 --stories 1 --preset passport --items 9 --no-twins --plotlines move --plotlines diet,visa "
        "--exclude-plotlines goal --start 2028-02-29 --filler 50"
    )
    lifegen_cli("generate", "--config", tmp_path / "c.toml", "--out", tmp_path / "data", *flags.split())
    assert lifegen.load(tmp_path / "data").config == {
        "seed": 0,
        "stories": 1,
        "preset": "passport",
        "items": 9,
        "twins": False,
        "plotlines": ["diet", "move", "visa"],
        "exclude_plotlines": ["goal"],
        "split": "train",
        "start": "2028-02-29",
        "filler": 50,
        "plugins": [],
        "templates": False,
    }


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("generate --out new", "--seed N"),
        ("generate --out new --seed x", "not a valid integer"),
        ("generate --out new --seed 1 --stories 0", "stories must be from 1"),
        ("generate --out new --seed 1 --plotlines mvoe", "did you mean 'move'"),
        ("generate --out new --seed 1 --start 2027-13-01", "real date"),
        ("generate --out new --seed 1 --config data/items.jsonl", "not valid TOML"),
        ("generate --out new --seed 1 --config data", "cannot read the config file"),
        ("generate --out data --seed 1", "--force"),
        ("generate --out data/items.jsonl/new --seed 1", "cannot write"),
        ("verify nowhere", "does not exist"),
        ("verify .", "no manifest.json"),
        ("verify data --workers 0", "workers must be"),
        ("show data/items.jsonl", "is a file"),
        ("show data nobody", "no story 'nobody'"),
        ("show data 4", "no story at position 4"),
        ("genrate", "No such command"),
    ],
)
def test_a_mistake_exits_2_and_changes_nothing(
    lifegen_cli, tiny_folder, tmp_path, monkeypatch, snapshot_of, words, cause
):
    monkeypatch.chdir(tmp_path)
    before = snapshot_of(tmp_path)
    result = lifegen_cli(*words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert snapshot_of(tmp_path) == before


def test_show_prints_every_turn_and_answer(lifegen_cli, tiny, tiny_folder):
    story = tiny[2]
    shown = lifegen_cli("show", tiny_folder, story.story_id).stdout
    assert shown == lifegen_cli("show", tiny_folder, 2).stdout
    assert tiny[0].story_id in lifegen_cli("show", tiny_folder).stdout
    texts = [line for item in story.items for turn in item.turns for line in turn.text.splitlines()]
    texts += [text for probe in story.probes for text in (*probe.question.splitlines(), probe.answer)]
    assert [text for text in texts if text not in shown] == []


def test_show_never_obeys_story_text(lifegen_cli, tiny, tmp_path, monkeypatch):
    item = attrs.evolve(tiny[0].items[0], turns=(Turn("user", "[bold]x[/nope] :smile: \x1b[2J\x9b\r\u202e"),))
    story = attrs.evolve(tiny[0], items=(item,))
    monkeypatch.setattr(StoryMaker, "story", lambda *_: story)
    lifegen.generate(seed=1, stories=1).save(tmp_path / "data")
    assert r"[bold]x[/nope] :smile: \x1b[2J\x9b\r\u202e" in lifegen_cli("show", tmp_path / "data").stdout


def test_plotlines_lists_them_all(lifegen_cli, tip_plugin):
    rows = json.loads(lifegen_cli("plotlines", "--json").stdout)
    assert sorted(tuple(row.items()) for row in rows) == sorted(
        (("name", each.name), ("family", each.family), ("summary", each.summary)) for each in PLOTLINES
    )
    lines = lifegen_cli("plotlines", "--plugin", tip_plugin).stdout.splitlines()
    assert {line.split()[0] for line in lines} == {"tip", *(row["name"] for row in rows)}


def test_version(lifegen_cli):
    assert lifegen_cli("--version").stdout == f"lifegen {lifegen.__version__}\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_on_standard_error(tiny_flags, tmp_path):
    ours, theirs = os.openpty()
    words = [sys.executable, "-m", "lifegen", "generate", *tiny_flags, "--out", tmp_path / "data"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"}) as run:
        os.close(theirs)
        drawn = b""
        with os.fdopen(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
            while chunk := terminal.read(4096):
                drawn += chunk
        assert run.stdout.read().startswith(b"Wrote 4 stories")
    assert b"4/4" in drawn
