"""`lifegen view`."""

from pathlib import Path

import click

from lifegen.cli.terminal import counted, say

_PATH = click.Path(path_type=Path)


@click.command("view")
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--out", type=_PATH, metavar="FILE.html", required=True, help="The page to write.")
@click.option("--stories", "most", type=click.IntRange(min=1), metavar="N", default=20, help="The first N (20).")
@click.option("--story", "keys", metavar="ID", multiple=True, help="Only this story: an id, or a position from 0.")
def command(folder: Path, out: Path, most: int, keys: tuple[str, ...]) -> None:
    """Write one HTML page of stories, timelines and answer keys."""
    from lifegen.dataset.api import load
    from lifegen.report.page import save
    from lifegen.report.view import choose, view_page

    data = load(folder)
    groups = choose(data, most, keys)
    save(view_page(data, groups), out)
    shown = sum(map(len, groups))
    hint = " --stories N shows more, and --story ID any one." if shown < len(data) else ""
    say(f"Wrote {out}, with {shown:,} of {counted(len(data), 'story', 'stories')}.{hint}")
