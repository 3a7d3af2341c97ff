"""`lifegen export`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import current_thread, main_thread
from typing import TYPE_CHECKING

import click

from lifegen.cli.terminal import progress_bar, say

if TYPE_CHECKING:
    from lifegen.integrations.exporting import Format
    from lifegen.scoring.scorer import PromptedTask

_PATH = click.Path(path_type=Path)


@click.command("export")
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--format", "name", metavar="NAME", required=True, help="hf, longmemeval, locomo or chat.")
@click.option("--out", type=_PATH, metavar="PATH", required=True, help="A folder for hf, and a file for the others.")
@click.option("--task", metavar="TASK", help="For chat: only ask, write, read or reconcile.")
@click.option("--force", is_flag=True, help="Replace the file at PATH, or an earlier hf export.")
def command(folder: Path, name: "Format", out: Path, task: "PromptedTask | None", force: bool) -> None:
    """Write a dataset in another tool's format."""
    from lifegen.dataset.api import load
    from lifegen.integrations.exporting import export

    data = load(folder)
    with _unwinding_when_terminated(), progress_bar("Exporting", len(data)) as advance:
        written = export(data, name, out, task=task, force=force, progress=advance)
    say(str(written))


@contextmanager
def _unwinding_when_terminated() -> Iterator[None]:
    """A job's time limit ends it with SIGTERM, which would otherwise leave the draft behind."""
    if current_thread() is not main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
