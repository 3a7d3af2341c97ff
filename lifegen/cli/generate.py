"""`lifegen generate`."""

import gc
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lifegen.cli.terminal import counted, progress_bar, say
from lifegen.schema.config import EDITIONS, PRESETS, SPLITS
from lifegen.schema.errors import ConfigError

if TYPE_CHECKING:
    from lifegen.dataset.generated import Generated
    from lifegen.dataset.manifest import Manifest

_PATH = click.Path(path_type=Path)


@click.command("generate")
@click.option("--seed", type=int, metavar="N", help="Decides every story. Needed here or in the config file.")
@click.option("--out", type=_PATH, metavar="DIR", required=True, help="The folder to write.")
@click.option("--edition", type=int, metavar="N", help="2 is the newest. Default: the first with every option given.")
@click.option("--stories", type=int, metavar="N", help="How many stories. Default: the preset's, usually 16.")
@click.option("--preset", metavar="NAME", help=f"The size and mix of a story: {', '.join(PRESETS)}.")
@click.option("--config", type=_PATH, metavar="FILE.toml", help="Options from a file. Flags override it.")
@click.option("--items", type=int, metavar="N", help="Items in each story. Default: the preset's.")
@click.option("--twins/--no-twins", default=None, help="Pairs with the same mentions and different answers.")
@click.option("--plotlines", metavar="A,B", multiple=True, help="Use only these plot lines.")
@click.option("--exclude-plotlines", metavar="A,B", multiple=True, help="Never use these plot lines.")
@click.option("--split", metavar="|".join(SPLITS), help="train and test share no story and draw on different wordings.")
@click.option("--start", metavar="DATE", help="The first day of every story, as YYYY-MM-DD.")
@click.option("--filler", type=int, metavar="WORDS", help="Pad each story to this many words. No answer changes.")
@click.option("--manners", metavar="A,B", multiple=True, help="Tell changes only in these ways.")
@click.option("--decoys", type=int, metavar="N", help="Wrong values in the way of each asked fact.")
@click.option("--regions", metavar="A,B", multiple=True, help="The countries in which the people live.")
@click.option("--kinds", metavar="A,B", multiple=True, help="Ask only these kinds of probe.")
@click.option("--hops", type=int, metavar="N", help="The most steps in a question.")
@click.option("--probes", type=int, metavar="N", help="Probes in each story. Default: more in a longer one.")
@click.option("--plugin", "plugins", metavar="MODULE:CLASS", multiple=True, help="Add a plot line. Repeatable.")
@click.option("--templates", type=_PATH, metavar="DIR", help="Templates that override the built-in ones.")
@click.option("--workers", type=int, metavar="N", default=1, help="Processes to use. No byte changes.")
@click.option("--shard", metavar="I/N", help="Write only part I of N into the folder, for a job array.")
@click.option("--scheduler", metavar="ADDRESS", help="Write the folder as parts, on this Dask cluster.")
@click.option("--parts", type=int, metavar="N", help="How many parts --scheduler writes.")
@click.option("--force", is_flag=True, help="Replace a lifegen dataset in the folder.")
def command(
    out: Path,
    config: Path | None,
    workers: int,
    shard: str | None,
    scheduler: str | None,
    parts: int | None,
    force: bool,
    **options: Any,
) -> None:
    """Make a dataset of life stories from a seed."""
    # Stories leave no cycles, so a collection would only go through the wordings as they are parsed.
    gc.set_threshold(500_000)
    from lifegen.dataset.generated import Generated
    from lifegen.dataset.options import resolve_config

    if scheduler is not None and (shard is not None or workers != 1):
        raise ConfigError("--scheduler hands every part to the cluster's workers, so it takes no --shard or --workers")
    if scheduler is None and parts is not None:
        raise ConfigError("--parts goes with --scheduler; to write one part here, use --shard I/N")
    for name in ("plotlines", "exclude_plotlines", "manners", "regions", "kinds"):
        options[name] = ",".join(options[name]) if options[name] else None
    options["plugins"] = options["plugins"] or None
    source = Generated(resolve_config(config, options), workers)
    source.check_options()
    if scheduler is not None:
        _write_on_cluster(source, out, scheduler, parts, force)
    elif shard is not None:
        _write_shard(source, out, shard, force)
    else:
        _write_whole(source, out, force)
    if source.config.edition is None and source.config.edition_made < EDITIONS[-1]:
        click.echo(f"This is edition 1. There is a newer one: add --edition {EDITIONS[-1]}.", err=True)


def _write_whole(source: "Generated", out: Path, force: bool) -> None:
    from lifegen.dataset.writing import write_dataset

    with progress_bar("Generating", len(source.numbers)) as advance:
        manifest = write_dataset(out, source.recipe, source.numbers, source.blocks(source.numbers), force, advance)
    _summarise(manifest, out)
    say(f"Digest {manifest.contents.digest}")
    _suggest(source, out)


def _write_shard(source: "Generated", out: Path, shard: str, force: bool) -> None:
    from lifegen.dataset.layout import parse_shard, parts_in
    from lifegen.dataset.parts import check_parts_folder, write_part

    part = parse_shard(shard)
    check_parts_folder(out, source.recipe, part.total, force)
    with progress_bar("Generating", len(part.numbers(source.recipe))) as advance:
        manifest = write_part(source, out, part, force, advance)
    if manifest:
        _summarise(manifest, out / part.name)
    else:
        say(f"Skipped {out / part.name}, which is finished already.")
    present = len(parts_in(out))
    say(f"{out} has {present:,} of {counted(part.total, 'part')}.")
    if present == part.total:
        _suggest(source, out)


def _write_on_cluster(source: "Generated", out: Path, scheduler: str, parts: int | None, force: bool) -> None:
    from lifegen.dataset.cluster import write_on_cluster

    with progress_bar("Generating", len(source.numbers)) as advance:
        total, skipped = write_on_cluster(source, out, scheduler, parts, force, advance)
    stories = counted(len(source.numbers), "story", "stories")
    say(f"{out} has {stories} in {counted(total, 'part')}: wrote {total - skipped:,} and skipped {skipped:,}.")
    _suggest(source, out)


def _summarise(manifest: "Manifest", out: Path) -> None:
    from rich.filesize import decimal

    from lifegen.dataset.census import take_census

    counts, size = manifest.contents.counts, decimal(sum(manifest.contents.sizes.values()))
    rows = ", ".join(counted(counts[f"{row}s"], row) for row in ("item", "probe", "check", "read", "case"))
    say(f"Wrote {counted(counts['stories'], 'story', 'stories')} to {out} ({size}): {rows}.")
    census = take_census(out)
    say(f"{counted(census.words, 'word')}, {census.words // counts['stories']:,} a story.")
    if census.kinds:
        say("Probes: " + ", ".join(f"{count:,} {kind}" for kind, count in census.kinds.most_common()) + ".")
    if census.depths:
        depths = ", ".join(f"{count:,} need {depth}" for depth, count in census.depth_bands())
        say(f"Depth, in items of evidence: {depths}.")
    if absent := [kind for kind in manifest.recipe.config.get("kinds", ()) if kind not in census.kinds]:
        click.echo(f"No probe is of the kind {' or '.join(absent)}: ask for as many stories as kinds.", err=True)


def _suggest(source: "Generated", out: Path) -> None:
    added = [word for plugin in source.config.plugins for word in ("--plugin", str(plugin))]
    if source.config.templates:
        added += ["--templates", str(source.config.templates)]
    steps = {
        shlex.join(["show", str(out)]): "read a story, with its probes and answers",
        shlex.join(["audit", str(out)]): "see how rules with no model score",
        shlex.join(["verify", str(out), *added]): "check that the seed gives these bytes again",
    }
    say("\nTry next:")
    for step, purpose in steps.items():
        say(f"  lifegen {step:<{max(map(len, steps))}}  # {purpose}")
