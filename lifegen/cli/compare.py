"""`lifegen compare`."""

import json
from pathlib import Path

import click

from lifegen.cli.terminal import say


@click.command("compare")
@click.argument("old", metavar="OLD_RUN", type=click.Path(path_type=Path))
@click.argument("new", metavar="NEW_RUN", type=click.Path(path_type=Path))
@click.option("--max-drop", type=float, metavar="X", help="Exit 1 if the score fell by more than X, from 0 to 1.")
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
def command(old: Path, new: Path, max_drop: float | None, as_json: bool) -> None:
    """Compare two runs on the same data, as a regression gate.

    Without --max-drop, it exits 1 if the whole 95% interval of the difference is below zero. It exits 3 if either
    run is incomplete.
    """
    from lifegen.harness.comparing import compare

    comparison = compare(old, new, max_drop)
    if as_json:
        click.echo(json.dumps(comparison.as_dict(), indent=2))
    else:
        say(str(comparison))
    if not comparison.complete:
        click.echo("A run is incomplete; run its command again first.", err=True)
        raise click.exceptions.Exit(3)
    if not comparison.passed:
        limit = "chance would explain" if max_drop is None else f"{max_drop:g}"
        click.echo(f"The score fell by {-comparison.difference:.6g}, which is more than {limit}.", err=True)
        raise click.exceptions.Exit(1)
