"""`lifegen show`."""

import shutil
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lifegen.cli.terminal import counted, printable

if TYPE_CHECKING:
    from lifegen.schema.rows import Item, Probe
    from lifegen.schema.story import Story

_COLOURS = {"user": "cyan", "assistant": "green", "third_party": "magenta"}
_MARGIN = 15
_WIDEST = 120


@click.command("show")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("story_id", required=False)
def command(folder: Path, story_id: str | None) -> None:
    """Print a story, with its probes and their answers.

    STORY_ID is an id, or a position counted from 0. The default is the first story.
    """
    from lifegen.dataset.api import load

    data, key = load(folder), story_id or "0"
    # An id has 16 characters, and some are all digits.
    story = data[int(key)] if key.isdecimal() and len(key) < 16 else data[key]
    _heading(story)
    # A probe sees the items before it, so it goes ahead of an item of the same moment.
    probes = sorted(story.probes, key=lambda probe: probe.asked_at, reverse=True)
    numbers = {item.item_id: number for number, item in enumerate(story.items, start=1)}
    for item in story.items:
        while probes and probes[-1].asked_at <= item.at:
            _probe(probes.pop(), numbers)
        _item(item, numbers[item.item_id])
    while probes:
        _probe(probes.pop(), numbers)


def _heading(story: "Story") -> None:
    user = story.user
    click.secho(printable(f"Story {story.story_id}: {user.name} {user.surname}, {story.region}"), bold=True)
    sizes = (counted(len(getattr(story, f"{row}s")), row) for row in ("item", "probe", "check"))
    _field("span", f"{story.start} to {story.today}; {', '.join(sizes)}")
    _field("plot lines", ", ".join(story.plotlines))
    if story.twin_story_id:
        _field("twin", story.twin_story_id)


def _item(item: "Item", number: int) -> None:
    click.secho(printable(f"\n#{number} {item.at:%a %Y-%m-%d %H:%M} {item.channel} {item.item_id}"), bold=True)
    for turn in item.turns:
        _field(turn.speaker, turn.text, _COLOURS[turn.speaker])


def _probe(probe: "Probe", numbers: dict[str, int]) -> None:
    title = f"\nProbe {probe.asked_at:%a %Y-%m-%d %H:%M} {probe.kind} {probe.probe_id}"
    click.secho(printable(title), bold=True, fg="yellow")
    _field("question", probe.question, "yellow")
    _field("answer", probe.answer or ("(none)" if probe.kind == "list" else "(not known)"), "yellow")
    if probe.traps:
        # A list or a call has punctuation of its own.
        gap = "\n" if probe.kind in ("list", "act") else ", "
        _field("traps", gap.join(f"{trap.value} ({trap.kind})" for trap in probe.traps), "yellow")
    if probe.evidence:
        _field("evidence", ", ".join(f"#{numbers.get(item_id, item_id)}" for item_id in probe.evidence), "yellow")


def _field(label: str, text: str, colour: str | None = None) -> None:
    lines = printable(text).split("\n")
    # A pipe gets whole lines, which can be searched.
    if sys.stdout.isatty():
        width = max(20, min(shutil.get_terminal_size().columns, _WIDEST) - _MARGIN)
        lines = [piece for line in lines for piece in textwrap.wrap(line, width) or [""]]
    click.echo(click.style(f"  {label}".ljust(_MARGIN), fg=colour) + ("\n" + " " * _MARGIN).join(lines))
