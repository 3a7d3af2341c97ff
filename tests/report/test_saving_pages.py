import os
import subprocess
import sys

import pytest

import lifegen
from lifegen.report.page import save

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and pipes")


@pytest.mark.parametrize("command", ["view", "report"])
def test_a_full_disk_keeps_the_old_page_and_leaves_no_draft(command, tiny_folder, tmp_path, snapshot_of):
    run = lifegen.run(tiny_folder, "read", "oracle", out=tmp_path / "run")
    out = tmp_path / "page.html"
    out.write_text("the old page")
    before = snapshot_of(tmp_path)
    # A limit on file size makes a write fail partway, as a full disk does.
    code = "import resource as r, lifegen.cli; r.setrlimit(r.RLIMIT_FSIZE, (2_000, 2_000)); lifegen.cli.main()"
    words = [command, tiny_folder if command == "view" else run.path, "--out", out]
    done = subprocess.run([sys.executable, "-B", "-c", code, *words], capture_output=True, text=True)
    assert (done.returncode, done.stderr.startswith(f"Error: cannot write {out}")) == (2, True)
    assert snapshot_of(tmp_path) == before


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        save("<p>", pipe)
        assert (reader.read(), pipe.is_fifo()) == ("<p>", True)


def test_a_killed_writers_draft_is_cleared_up_by_the_next(tmp_path):
    out = tmp_path / "page.html"
    code = "import os, sys, pathlib, lifegen.report.page as page; os.fsync = lambda _: os._exit(9); "
    subprocess.run([sys.executable, "-c", code + "page.save('half', pathlib.Path(sys.argv[1]))", out])
    assert not out.exists() and list(tmp_path.iterdir())
    save("whole", out)
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "whole")
