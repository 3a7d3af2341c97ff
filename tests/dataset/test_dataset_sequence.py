import inspect
import json
import pickle
import subprocess
import sys
from datetime import date
from hashlib import sha256
from pathlib import Path

import attrs
import pytest

import lifegen
from lifegen.dataset.maker import StoryMaker
from lifegen.dataset.tables import TABLES, decode, encode, structure
from lifegen.schema.config import SINCE_EDITION_2
from lifegen.schema.rows import Trap


@pytest.fixture(params=["generated", "loaded"])
def data(request, tiny, tiny_folder):
    return tiny if request.param == "generated" else lifegen.load(tiny_folder)


def test_a_dataset_behaves_as_the_list_of_its_stories(data, tiny):
    stories = [StoryMaker(lifegen.Config(seed=7, stories=4, items=12)).story(number) for number in range(4)]
    assert list(data) == stories
    assert data == tiny
    assert data != stories[:3]
    assert [data[number] for number in range(-4, 4)] == stories * 2
    for part in (slice(1, 3), slice(None, None, -2), slice(3, 1), slice(2)):
        assert list(data[part]) == stories[part]
    assert data[1:][::-1][0] == stories[3]
    assert pickle.loads(pickle.dumps(data))[2] == stories[2]
    with pytest.raises(IndexError, match="position 4"):
        data[4]


def test_a_story_is_found_by_its_id(data):
    story = data[2]
    assert data[story.story_id] == story
    assert story in data
    assert story.story_id not in data[:2]
    with pytest.raises(KeyError, match="no story 'nobody'"):
        data["nobody"]


def test_a_billion_stories_cost_nothing_until_read(tiny):
    huge = lifegen.generate(seed=7, stories=10**9, items=12)
    assert repr(huge[:2]).startswith("<Dataset: 2 of 1,000,000,000 stories, seed 7")
    assert huge[3] == tiny[3]
    assert huge[-1].items
    assert huge.config["items"] == 12


@pytest.mark.parametrize("table", TABLES)
def test_rows_are_the_lines_of_the_file(data, tiny_folder, table):
    lines = (tiny_folder / f"{table}.jsonl").read_bytes().splitlines()
    assert data.rows(table) == [json.loads(line) for line in lines]
    assert data[1:2].rows(table) == [row for row in data.rows(table) if row["story_id"] == data[1].story_id]
    assert data.manifest["counts"][table] == len(lines)


def test_an_unknown_table_gets_the_nearest(tiny):
    with pytest.raises(lifegen.LifegenError, match="did you mean 'probes'"):
        tiny.rows("probe")


def test_the_manifest_holds_hashes_and_no_paths(data, tiny_folder):
    text = (tiny_folder / "manifest.json").read_text()
    hashes = {path.name: sha256(path.read_bytes()).hexdigest() for path in sorted(tiny_folder.glob("*.jsonl"))}
    listing = "".join(f"{value}  {name}\n" for name, value in hashes.items())
    assert data.manifest == json.loads(text)
    assert data.manifest["files"] == hashes
    assert data.digest == sha256(listing.encode()).hexdigest()
    assert set(data.manifest["config"]) == set(attrs.fields_dict(lifegen.Config)) - {"edition", *SINCE_EDITION_2}
    assert "/" not in text


def test_a_slice_saves_loads_and_verifies(data, tmp_path):
    data[::-2].save(tmp_path / "some")
    assert lifegen.load(tmp_path / "some") == [data[3], data[1]]
    assert lifegen.load(tmp_path / "some")[1] == data[1]
    assert "2 of 4 stories" in lifegen.verify(tmp_path / "some").message
    with pytest.raises(lifegen.LifegenError, match="no story"):
        data[:0].save(tmp_path / "none")


@pytest.mark.parametrize("bare", [0, 1, 2])
def test_a_story_may_have_no_rows_in_a_table(bare, tmp_path, monkeypatch, tiny):
    def story(_, number):
        return attrs.evolve(stories[number], probes=(), cases=()) if number == bare else stories[number]

    stories = list(tiny)
    monkeypatch.setattr(StoryMaker, "story", story)
    data = lifegen.generate(seed=7, stories=3)
    data.save(tmp_path / "data")
    loaded = lifegen.load(tmp_path / "data")
    assert loaded == data
    assert loaded[bare].probes == ()
    assert [loaded[number] for number in (2, 1)] == [data[2], data[1]]


def test_any_text_survives_storage(tiny):
    probe = attrs.evolve(tiny[0].probes[0], question='a\nb\r\x00\x0c\x85\u2028 "q" \\ \U0001f600')
    story = attrs.evolve(tiny[0], probes=(probe,))
    assert decode(encode(story)) == story


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ({"value": None, "kind": "stale"}, Trap),
        ({"value": "x"}, Trap),
        ("abc", tuple[str, ...]),
        ("3", int),
        (True, int),
        ({"city": 3}, dict[str, str]),
        (20270104, date),
    ],
)
def test_nothing_is_coerced(value, kind):
    with pytest.raises(ValueError, match=r"expected|required|must be"):
        structure(value, kind)


def test_generate_takes_every_option_of_config():
    assert set(attrs.fields_dict(lifegen.Config)) < set(inspect.signature(lifegen.generate).parameters)


def test_every_public_name_resolves():
    assert [name for name in lifegen.__all__ if getattr(lifegen, name).__name__ != name] == ["Score"]
    assert lifegen.Score.__name__ == "Scores"
    with pytest.raises(AttributeError):
        lifegen.genrate  # noqa: B018


def test_import_and_help_load_no_template():
    code = "import sys, lifegen.cli; lifegen.cli.main(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "generate" in printed
    assert not {"jinja2", "faker", "lifegen.render.bank", "lifegen.plotlines"} & set(printed)


def test_the_format_page_names_every_field(tiny):
    page = (Path(__file__).parents[2] / "docs" / "format.md").read_text(encoding="utf-8")
    tables = [table for table in TABLES if table not in ("edits", "reads", "cases")]
    fields = {*tiny.manifest, *(field for table in tables for field in tiny.rows(table)[0])}
    assert {field for field in fields if f"`{field}`" not in page} == set()
