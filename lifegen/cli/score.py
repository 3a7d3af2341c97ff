"""`lifegen score`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lifegen.cli.terminal import progress_bar, say
from lifegen.schema.errors import LifegenError

if TYPE_CHECKING:
    from lifegen.scoring.scorer import Task

_PATH = click.Path(path_type=Path)


@click.command("score")
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--task", metavar="TASK", required=True, help="ask, write, read, reconcile or retrieve.")
@click.option("--answers", type=_PATH, metavar="FILE_OR_RUN", required=True, help="JSON Lines, JSON, CSV or a run.")
@click.option("--protocol", metavar="NAME", help="For reconcile: independent or sequential. Default: the run's.")
@click.option("--k", type=int, metavar="N", help="For retrieve: the items that count. Default: the run's, or 10.")
@click.option("--kinds", metavar="A,B", help="Only the probes of these kinds. Default: those that the run asked.")
@click.option("--tags", metavar="A,B", help="Only the probes with one of these tags.")
@click.option("--limit", type=int, metavar="N", help="Only the first N probes.")
@click.option("--by", metavar="FIELD,FIELD", multiple=True, help="Also split the score by these, such as plotline,tag.")
@click.option("--failures", is_flag=True, help="List every answer that did not pass, with the reason.")
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
@click.option("--fail-under", type=float, metavar="X", help="Exit 1 if the score is under X, from 0 to 1.")
def command(
    folder: Path,
    task: "Task",
    answers: Path,
    protocol: str | None,
    k: int | None,
    kinds: str | None,
    tags: str | None,
    limit: int | None,
    by: tuple[str, ...],
    failures: bool,
    as_json: bool,
    fail_under: float | None,
) -> None:
    """Score saved answers by code, with no model."""
    from lifegen.dataset.api import load
    from lifegen.dataset.selecting import check_task
    from lifegen.scoring.scorer import score

    if fail_under is not None and not 0 <= fail_under <= 1:
        raise click.BadParameter(
            f"scores run from 0 to 1, and {fail_under:g} is outside that", param_hint="--fail-under"
        )
    if (kinds, tags, limit) != (None, None, None):
        check_task(task)
    data = load(folder).select(kinds=kinds, tags=tags, limit=limit)
    options = {name: value for name, value in (("protocol", protocol), ("k", k)) if value is not None}
    with progress_bar("Scoring", len(data)) as advance:
        scores = score(data, task, answers, progress=advance, **options)
    if not scores.overall.total:
        raise LifegenError(f"{folder} has nothing to score for {task}; generate more items or plot lines")

    # Made for JSON too, which holds every field anyway, so that a misspelt one is an error either way.
    summary = scores.summary(*filter(None, map(str.strip, ",".join(by).split(","))))
    if as_json:
        sys.stdout.writelines(scores.iter_json())
        click.echo()
    else:
        say(summary)
        if failures:
            say()
            for outcome in (outcome for story in scores.stories for outcome in story.outcomes):
                if outcome.verdict != "pass":
                    say(f"{outcome.id}  {outcome.verdict:<9}  {outcome.group}: {' '.join(outcome.reason.split())}")
    if fail_under is not None and scores.score < fail_under:
        click.echo(f"The score, {scores.score:.6g}, is under {fail_under:g}.", err=True)
        raise click.exceptions.Exit(1)
