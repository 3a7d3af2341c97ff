"""The hf export, opened by the real `datasets`."""

import json
from datetime import date, datetime

import pytest
from attrs import evolve

import lifegen
from lifegen.dataset.tables import TABLES

pytestmark = pytest.mark.slow


@pytest.fixture
def load_dataset(heavy, tmp_path):
    datasets = heavy("datasets")
    return lambda folder, *name: datasets.load_dataset(str(folder), *name, cache_dir=str(tmp_path / "cache"))


def test_every_table_comes_back_whole_with_real_dates(load_dataset, tiny, tiny_folder, lifegen_cli, monkeypatch):
    monkeypatch.setattr("lifegen.integrations.hf._ROWS_A_GROUP", 20)
    assert lifegen_cli("export", tiny_folder, "--format", "hf", "--out", "hf").exit_code == 0
    for table in TABLES:
        rows = load_dataset("./hf", table)["test"].to_list()
        assert json.loads(json.dumps(rows, default=lambda day: day.isoformat())) == tiny.rows(table)
    probe = load_dataset("./hf", "probes")["test"][0]
    assert (type(probe["asked_at"]), type(probe["about"])) == (datetime, date)
    assert load_dataset("./hf")["test"].num_rows == len(tiny.rows("items"))


def test_a_replaced_export_is_not_served_from_the_cache(load_dataset, tiny, tmp_path):
    for data in (tiny[:1], tiny[1:2]):
        out = lifegen.export(data, "hf", tmp_path / "hf", force=True).path
        assert list(load_dataset(out, "stories")["test"]["story_id"]) == [data[0].story_id]
        assert f'description: "digest {data.digest}"' in (out / "README.md").read_text()


def test_training_data_is_the_train_split_and_an_empty_table_is_left_out(load_dataset, heavy, tmp_path):
    from lifegen.integrations import hf

    data, out = lifegen.generate(seed=3, stories=1, items=12, split="train"), tmp_path / "hf"
    hf.write([evolve(data[0], probes=())], out, data)
    filled = [table for table in TABLES if table != "probes"]
    assert sorted(heavy("datasets").get_dataset_config_names(str(out))) == sorted(filled)
    assert {split for table in filled for split in load_dataset(out, table)} == {"train"}


def test_force_replaces_an_export_and_no_other_folder(heavy, tiny, tiny_folder, tmp_path, snapshot_of):
    heavy("pyarrow")
    for name in ("plain", "annotated"):
        lifegen.export(tiny[:1], "hf", name)
    (tmp_path / "annotated" / "notes.txt").write_text("mine")
    (tmp_path / "project").mkdir()
    (tmp_path / "project" / "README.md").write_text("mine")
    before = snapshot_of(tmp_path)

    def stop(_):
        raise lifegen.LifegenError("stopped halfway")

    for out, options, cause in [
        ("plain", {}, "--force"),
        ("plain", {"force": True, "progress": stop}, "stopped halfway"),
        ("annotated", {"force": True}, "notes.txt"),
        ("project", {"force": True}, "README.md"),
        ("project/README.md", {"force": True}, "is a file"),
        (tiny_folder, {"force": True}, "not part of an export"),
        (".", {"force": True}, "working folder"),
    ]:
        with pytest.raises(lifegen.LifegenError, match=cause):
            lifegen.export(tiny, "hf", out, **options)
        assert snapshot_of(tmp_path) == before
