"""Printing that the commands share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from lifegen.schema.text import spelled_out


def printable(text: str) -> str:
    """The text with anything spelled out that a terminal would obey, or that its encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    return spelled_out(text).encode(encoding, "backslashreplace").decode(encoding)


def say(text: str = "") -> None:
    click.echo(printable(text))


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances a bar on standard error. A log or a pipe gets no bar."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda steps: bar.advance(task, steps)
