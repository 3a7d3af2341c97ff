"""`lifegen plotlines`."""

import json

import click

from lifegen.cli.terminal import say


@click.command("plotlines")
@click.option("--json", "as_json", is_flag=True, help="Print a list of {name, family, summary}.")
@click.option("--plugin", "plugins", metavar="MODULE:CLASS", multiple=True, help="List this plot line too.")
def command(as_json: bool, plugins: tuple[str, ...]) -> None:
    """List the kinds of event that stories are made of."""
    from lifegen.dataset.plugins import load_plugin
    from lifegen.plotlines import PLOTLINES

    plotlines = sorted([*PLOTLINES, *map(load_plugin, plugins)], key=lambda each: (each.family, each.name))
    if as_json:
        rows = [{"name": each.name, "family": each.family, "summary": each.summary} for each in plotlines]
        say(json.dumps(rows, indent=2))
        return
    width = max(len(each.name) for each in plotlines)
    for each in plotlines:
        say(f"{each.name:<{width}}  {each.family:<6}  {each.summary}")
