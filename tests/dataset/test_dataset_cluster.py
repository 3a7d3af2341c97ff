import os
import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest

import lifegen
from lifegen.dataset import cluster as cluster_module

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed", reason="needs the cluster extra")
    # Exactly these settings: others listen on, or look up, outside addresses.
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as started:
        yield started


def generate_on(address, out, *flags, **popen):
    words = [sys.executable, "-m", "lifegen", "generate", "--seed", "7", "--out", out, "--scheduler", address, *flags]
    return subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **popen)


def test_a_killed_worker_and_a_rerun_change_no_byte(cluster, tmp_path):
    out, expected = tmp_path / "data", lifegen.generate(seed=7, stories=48)
    with generate_on(cluster.scheduler_address, out, "--stories", "48", "--parts", "8") as run:
        while not (list(out.glob("part-*")) and list(out.glob(".part-*"))):
            assert run.poll() is None, run.stdout.read()
            time.sleep(0.01)
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        assert len(list(out.glob("part-*"))) < 8
        said = run.communicate(timeout=300)[0]
    assert run.returncode == 0, said
    assert lifegen.load(out).digest == expected.digest
    assert lifegen.load(out) == expected
    assert list(out.glob(".*/*/*.jsonl")) == []

    shutil.rmtree(out / "part-00005-of-00008")
    assert "wrote 1 and skipped 7" in generate_on(cluster.scheduler_address, out, "--stories", "48").communicate()[0]
    assert lifegen.load(out).digest == expected.digest


def test_a_cluster_gives_the_second_editions_digest(cluster, tmp_path):
    flags = ["--edition", "2", "--stories", "8", "--twins", "--parts", "3"]
    said = generate_on(cluster.scheduler_address, tmp_path / "data", *flags).communicate(timeout=300)[0]
    assert "wrote 3" in said
    assert lifegen.load(tmp_path / "data").digest == lifegen.generate(seed=7, edition=2, stories=8, twins=True).digest


def test_a_plugin_works_once_the_workers_can_import_it(cluster, tip_plugin, tmp_path):
    def generate():
        flags = ["--stories", "4", "--plugin", tip_plugin, "--plotlines", "tip"]
        return generate_on(cluster.scheduler_address, "../data", *flags, cwd=tmp_path / "code").communicate()[0]

    assert generate().startswith("Error: cannot load plugin")
    with cluster.get_client() as client:
        client.run(lambda folder: __import__("sys").path.append(folder), str(tmp_path / "code"))
    assert "wrote 4" in generate()
    assert lifegen.verify(tmp_path / "data", plugins=tip_plugin).ok


def test_a_worker_that_cannot_see_the_folder_says_so(tmp_path):
    with pytest.raises(lifegen.LifegenError, match="they all share"):
        cluster_module._source(b"", tmp_path / "marker on another machine")


def test_an_absent_scheduler_is_a_plain_error(tmp_path):
    pytest.importorskip("distributed", reason="needs the cluster extra")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        env = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1s"}
        run = generate_on(address, tmp_path / "data", env=env)
        said = run.communicate(timeout=120)[0]
    assert (run.returncode, said.startswith("Error: cannot reach a Dask scheduler")) == (2, True), said
    assert list(tmp_path.iterdir()) == []
