"""`lifegen verify`."""

from pathlib import Path

import click

from lifegen.cli.terminal import progress_bar, say


@click.command("verify")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--plugin", "plugins", metavar="MODULE:CLASS", multiple=True, help="A plugin that made the dataset.")
@click.option("--templates", type=click.Path(path_type=Path), metavar="DIR", help="The templates that made it.")
@click.option("--workers", type=int, metavar="N", default=1, help="Processes to use.")
def command(folder: Path, plugins: tuple[str, ...], templates: Path | None, workers: int) -> None:
    """Check a dataset's hashes, generate it again, and compare.

    Exits 1 on a difference, and 3 if only the hashes could be checked for want of a plugin or templates.
    """
    from lifegen.dataset.manifest import DamageError
    from lifegen.dataset.stored import Stored
    from lifegen.dataset.verifying import verify

    try:
        total = len(Stored(folder).numbers)
    except DamageError:
        total = 0  # `verify` reports it.
    with progress_bar("Verifying", total) as advance:
        result = verify(folder, plugins=plugins, templates=templates, workers=workers, progress=advance)
    say(result.message)
    if not result.ok:
        raise click.exceptions.Exit(3 if result.status == "hashes_only" else 1)
