import json
import sys
from hashlib import sha256

import pytest

import lifegen
from lifegen.dataset import stored
from lifegen.dataset.manifest import FORMAT, digest_of
from lifegen.dataset.tables import FILES
from lifegen.schema.config import EDITIONS


def edit_manifest(folder, **changes):
    manifest = json.loads((folder / "manifest.json").read_text())
    for key, value in changes.items():
        manifest[key] = manifest[key] | value if isinstance(value, dict) else value
    (folder / "manifest.json").write_text(json.dumps(manifest))


def rewrite(folder, name, old, new):
    """Change a file and keep the manifest true to it, as if another generator had written both."""
    text = (folder / name).read_bytes().replace(old, new, 1)
    (folder / name).write_bytes(text)
    files = json.loads((folder / "manifest.json").read_text())["files"] | {name: sha256(text).hexdigest()}
    edit_manifest(folder, files=files, sizes={name: len(text)}, digest=digest_of(files))


def test_a_whole_dataset_verifies_saved_or_not(tiny, tiny_folder):
    for data in (tiny_folder, tiny[:1], lifegen.load(tiny_folder)[3:]):
        assert lifegen.verify(data).status == "verified"


@pytest.mark.parametrize("name", FILES.values())
def test_a_changed_byte_names_its_file(tiny_folder, lifegen_cli, name):
    text = bytearray((tiny_folder / name).read_bytes() or b" ")
    text[len(text) // 2] ^= 1
    (tiny_folder / name).write_bytes(text)
    result = lifegen_cli("verify", tiny_folder)
    assert result.exit_code == 1
    assert [file for file in FILES.values() if file in result.stdout] == [name]
    with pytest.raises(lifegen.LifegenError, match=name):
        lifegen.load(tiny_folder)


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("items.jsonl", lambda text: text[:-9], "items.jsonl is damaged: it is truncated"),
        ("probes.jsonl", lambda text: text[: text.index(b"\n") + 1], "probes.jsonl is damaged: it is truncated"),
        ("facts.jsonl", lambda text: text.replace(b"\n", b"\r\n"), "facts.jsonl is damaged: .*CRLF"),
        ("checks.jsonl", None, "checks.jsonl is missing"),
        ("manifest.json", lambda text: text[:100], "manifest.json is damaged"),
        ("manifest.json", lambda text: b"[]", "manifest.json is damaged"),
        ("manifest.json", lambda text: text.replace(b'"items.jsonl"', b'"../x"'), "manifest.json is damaged"),
    ],
)
@pytest.mark.parametrize("large", [False, True])
def test_damage_is_refused_on_load(tiny_folder, monkeypatch, name, damage, cause, large):
    if large:
        monkeypatch.setattr(stored, "_BYTES_HASHED_AT_ONCE", 0)
    path = tiny_folder / name
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    with pytest.raises(lifegen.LifegenError, match=cause):
        lifegen.load(tiny_folder)
    assert lifegen.verify(tiny_folder).status == "damaged"


def test_a_large_dataset_is_hashed_as_it_is_read(tiny_folder, monkeypatch):
    monkeypatch.setattr(stored, "_BYTES_HASHED_AT_ONCE", 0)
    path = tiny_folder / "items.jsonl"
    path.write_bytes(path.read_bytes().replace(b" the ", b" thy ", 1))
    loaded = lifegen.load(tiny_folder)
    for read in (list, lambda data: data[2], lambda data: data.rows("items")):
        with pytest.raises(lifegen.LifegenError, match=r"items\.jsonl is damaged"):
            read(loaded)


def test_a_row_of_the_wrong_type_names_its_file_and_field(tiny_folder):
    rewrite(tiny_folder, "mentions.jsonl", b'"role":', b'"role":null,"was":')
    with pytest.raises(lifegen.LifegenError, match=r"mentions\.jsonl.*expected str.*role"):
        list(lifegen.load(tiny_folder))


@pytest.mark.parametrize(
    "changes",
    [
        {"seed": 8},
        {"seed": 8, "config": {"seed": 8}},
        {"digest": "0" * 64},
        {"counts": {"probes": 1}},
        {"counts": {"stories": 3}, "span": [0, 3, 1]},
        {"span": [0, 4, 0]},
        {"config": {"preset": "defaulu"}},
        {"config": {"plotlines": ["mowe"]}},
    ],
)
def test_an_edited_manifest_fails(tiny_folder, changes):
    edit_manifest(tiny_folder, **changes)
    result = lifegen.verify(tiny_folder)
    assert not result
    assert "manifest.json" in result.message


def test_a_newer_format_asks_for_an_upgrade(tiny_folder, lifegen_cli):
    (tiny_folder / "manifest.json").write_text(json.dumps({"format": FORMAT + 1}))
    for command in ("verify", "show"):
        result = lifegen_cli(command, tiny_folder)
        assert (result.exit_code, "upgrade lifegen" in result.stderr) == (2, True)


def test_another_edition_loads_and_is_not_called_damaged(tiny, tiny_folder):
    edit_manifest(tiny_folder, edition=EDITIONS[-1] + 1, versions={"lifegen": "9.8.7"}, config={"new_option": 1})
    result = lifegen.verify(tiny_folder)
    assert result.status == "other_edition"
    assert "lifegen 9.8.7" in result.message
    assert lifegen.load(tiny_folder) == tiny
    (tiny_folder / "items.jsonl").write_bytes(b"")
    assert lifegen.verify(tiny_folder).status == "damaged"


def test_faker_is_blamed_only_when_it_may_be_the_cause(tiny, tiny_folder):
    ours, name = tiny.manifest["versions"], tiny[0].user.surname.encode()
    edit_manifest(tiny_folder, versions={"faker": "1.2.3"})
    assert lifegen.verify(tiny_folder).ok
    rewrite(tiny_folder, "stories.jsonl", name, b"Other")
    result = lifegen.verify(tiny_folder)
    assert result.status == "other_faker"
    assert "Faker==1.2.3" in result.message
    edit_manifest(tiny_folder, versions=ours)
    result = lifegen.verify(tiny_folder)
    assert result.status == "different"
    assert "stories.jsonl" in result.message
    assert "Faker" not in result.message


def test_verify_imports_a_plugin_only_when_it_is_given(tip_plugin, tmp_path, lifegen_cli):
    out, module = tmp_path / "data", tip_plugin.partition(":")[0]
    lifegen.generate(seed=1, stories=1, items=8, plugins=tip_plugin, plotlines="tip").save(out)
    manifest = lifegen.load(out).manifest
    source = (tmp_path / "code" / f"{module}.py").read_text().encode()
    assert manifest["plugins"] == [{"name": "tip", "sha256": sha256(source).hexdigest()}]
    assert [each["name"] for each in manifest["templates"]] == ["tip.jinja"]

    del sys.modules[module]
    edit_manifest(out, config={"plugins": [tip_plugin]})
    result = lifegen_cli("verify", out)
    assert (result.exit_code, "--plugin" in result.stdout) == (3, True)
    assert module not in sys.modules
    assert lifegen_cli("verify", out, "--plugin", tip_plugin).exit_code == 0

    template = tmp_path / "code" / "tip.jinja"
    template.write_text(template.read_text().replace("parrot", "magpie"))
    assert "made the dataset: tip.jinja" in lifegen.verify(out, plugins=tip_plugin).message


def test_added_templates_are_passed_again_from_anywhere(tmp_path):
    words = tmp_path / "words"
    words.mkdir()
    (words / "mine.jinja").write_text("== diet.advised\n- (decision) Try {{ value }}, they said.\n")
    lifegen.generate(seed=1, stories=1, items=8, templates=words).save(tmp_path / "data")
    assert tmp_path.name not in (tmp_path / "data" / "manifest.json").read_text()
    assert lifegen.verify(tmp_path / "data").status == "hashes_only"
    assert lifegen.verify(tmp_path / "data", templates=words.rename(tmp_path / "moved")).ok
