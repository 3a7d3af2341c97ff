import multiprocessing
import subprocess
import sys
import time

import pytest

import lifegen
from lifegen.planning import PlotLine


def test_a_pool_with_a_plugin_writes_the_same_bytes(tip_plugin, tmp_path, snapshot_of):
    options = {"seed": 7, "stories": 5, "items": 8, "plugins": tip_plugin, "plotlines": "tip,move"}
    for workers in (1, 2):
        lifegen.generate(**options, workers=workers).save(tmp_path / str(workers))
    assert snapshot_of(tmp_path / "1") == snapshot_of(tmp_path / "2")
    assert "parrot" in (tmp_path / "2" / "items.jsonl").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"stories": 5}, {"stories": 6, "twins": True, "preset": "stale-facts"}])
def test_a_pool_writes_the_second_editions_bytes(options, tmp_path, snapshot_of):
    for workers in (1, 2):
        lifegen.generate(seed=7, edition=2, **options, workers=workers).save(tmp_path / str(workers))
    assert snapshot_of(tmp_path / "1") == snapshot_of(tmp_path / "2")


def test_a_plugin_that_workers_cannot_import_is_refused(tmp_path):
    class Local(PlotLine):
        name, family, summary = "local", "keep", "Defined in a function."

        def write(self, life):
            raise AssertionError

    with pytest.raises(lifegen.LifegenError, match="top level"):
        lifegen.generate(seed=1, plugins=Local, workers=2).save(tmp_path / "data")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_killed_worker_changes_no_byte(tmp_path):
    written, pids = [], set()

    def kill_one(stories):
        written.append(stories)
        pids.update(worker.pid for worker in multiprocessing.active_children())
        if len(written) == 3:
            next(worker for worker in multiprocessing.active_children() if worker not in earlier).kill()

    earlier = multiprocessing.active_children()
    lifegen.generate(seed=7, stories=80, workers=2).save(tmp_path / "data", progress=kill_one)
    assert len(pids) >= len(earlier) + 3
    assert lifegen.load(tmp_path / "data").manifest == lifegen.generate(seed=7, stories=80).manifest


@pytest.mark.slow
def test_a_script_with_no_main_guard_is_told_so(tmp_path):
    (tmp_path / "script.py").write_text("import lifegen\nlifegen.generate(seed=1, workers=2).save('data')\n")
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert '__name__ == "__main__"' in done.stderr.splitlines()[-1]
    assert not (tmp_path / "data").exists()


@pytest.mark.slow
def test_workers_end_when_their_parent_is_killed(tmp_path):
    words = ["generate", "--seed", "1", "--stories", "100000", "--workers", "2", "--out", tmp_path / "data"]
    with subprocess.Popen([sys.executable, "-m", "lifegen", *words], stderr=subprocess.PIPE) as run:
        try:
            while not any(path.stat().st_size for path in tmp_path.glob(".data.*/new/items.jsonl")):
                assert run.poll() is None
                time.sleep(0.05)
        finally:
            run.kill()
        # The workers share this pipe, so it closes only once they have all gone.
        run.communicate(timeout=120)
    assert not (tmp_path / "data").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_memory_is_flat_in_save_load_and_verify(tmp_path):
    code = """
import re, sys, lifegen
from pathlib import Path
from lifegen.dataset.maker import StoryMaker
# The generator's own caches fill slowly, and would hide a leak. Renaming one story costs none.
from lifegen.dataset.tables import decode, encode
model = StoryMaker(lifegen.Config(seed=1)).story(0)
block, old = encode(model), model.story_id.encode()
StoryMaker.story = lambda _, n: decode({t: text.replace(old, b"%016d" % n) for t, text in block.items()})
# Filler makes this count as a large dataset, which keeps no story.
lifegen.generate(seed=1, stories=int(sys.argv[1]), filler=10**6).save(sys.argv[2])
assert sum(1 for _ in lifegen.load(sys.argv[2])) == int(sys.argv[1])
assert lifegen.load(sys.argv[2])[-1].items and lifegen.verify(sys.argv[2])
print(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""
    small, large = (
        int(subprocess.check_output([sys.executable, "-c", code, str(count), tmp_path / str(count)]))
        for count in (20, 200)
    )
    # Keeping even the bytes of 180 more stories would take over 20 MB.
    assert large - small < 8 * 1024
