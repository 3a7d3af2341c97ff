"""`lifegen audit`."""

import json
from pathlib import Path

import click

from lifegen.cli.terminal import progress_bar, say


@click.command("audit")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--task", "tasks", metavar="TASK,TASK", multiple=True, help="Only these of ask, write, read, reconcile.")
@click.option("--train", type=int, metavar="N", help="Stories of another seed on which the learners train.")
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
def command(folder: Path, tasks: tuple[str, ...], train: int | None, as_json: bool) -> None:
    """Score every baseline, to show that no shortcut solves a dataset.

    Exits 1 if one is further over its ceiling than luck explains.
    """
    from lifegen.baselines.auditing import audit
    from lifegen.dataset.api import load

    data = load(folder)
    with progress_bar("Auditing", len(data)) as advance:
        result = audit(data, tasks=",".join(tasks) if tasks else None, train=train, progress=advance)
    if as_json:
        click.echo(json.dumps(result.as_dict(), indent=2))
    else:
        say(str(result))
    if not result.ok:
        raise click.exceptions.Exit(1)
