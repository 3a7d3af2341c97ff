"""`lifegen check-plotline`."""

import click

from lifegen.cli.terminal import counted, progress_bar, say


@click.command("check-plotline")
@click.argument("plugin", metavar="MODULE:CLASS")
@click.option("--seeds", type=int, metavar="N", default=100, show_default=True, help="Stories to try it in.")
@click.option("--edition", type=int, metavar="N", help="The edition to try it in.")
def command(plugin: str, seeds: int, edition: int | None) -> None:
    """Check a plot line of your own, and print a sample of it.

    Lists every missing section, faulty wording and broken rule of truth, and exits 1 if there is one.
    """
    from lifegen.testing.plugins import FaultyPlotline, check_plotline, sample_of

    options = {} if edition is None else {"edition": edition}
    try:
        with progress_bar("Checking", seeds) as advance:
            check_plotline(plugin, seeds=seeds, progress=advance, **options)
    except FaultyPlotline as faults:
        say(str(faults))
        raise click.exceptions.Exit(1) from None
    say(str(sample_of(plugin, options)))
    say(f"\nNo fault in {counted(seeds, 'story', 'stories')}. Read the sample: no rule can tell what a wording means.")
