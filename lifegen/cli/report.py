"""`lifegen report`."""

import json
import shutil
from pathlib import Path

import click

from lifegen.cli.terminal import printable, say

_PATH = click.Path(path_type=Path)


@click.command("report")
@click.argument("runs", metavar="RUN...", type=_PATH, nargs=-1, required=True)
@click.option("--out", type=_PATH, metavar="FILE.html", help="Also write a page, with charts and each failure.")
@click.option("--by", metavar="FIELD,FIELD", multiple=True, help="A table that crosses these fields, tags or settings.")
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
@click.option("--data", type=_PATH, metavar="DIR", multiple=True, help="The runs' dataset, if it has moved.")
@click.option(
    "--failures",
    type=click.IntRange(min=0),
    metavar="N",
    default=300,
    help="Failed questions on the page, a task (300).",
)
def command(
    runs: tuple[Path, ...], out: Path | None, by: tuple[str, ...], as_json: bool, data: tuple[Path, ...], failures: int
) -> None:
    """Show runs side by side, with intervals."""
    from lifegen.report.board import report_of
    from lifegen.report.page import save
    from lifegen.report.results import report_page
    from lifegen.report.text import report_text

    crossings = [list(dict.fromkeys(filter(None, map(str.strip, fields.split(","))))) for fields in by]
    if not all(crossings):
        raise click.BadParameter("name at least one field, as in kind,manner", param_hint="--by")
    report = report_of(runs, crossings, data)
    if out is not None:
        save(report_page(report, failures), out)
    if as_json:
        click.echo(json.dumps(report.as_dict(), indent=2))
    else:
        say(report_text(report, shutil.get_terminal_size((120, 24)).columns))
    for note in [*report.warnings, *([f"Wrote {out}."] if out else [])]:
        click.echo(printable(note), err=True)
