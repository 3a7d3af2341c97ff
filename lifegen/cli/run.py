"""`lifegen run`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lifegen.cli.terminal import progress_bar, say
from lifegen.schema.errors import ConfigError
from lifegen.schema.textfiles import read_text

if TYPE_CHECKING:
    from lifegen.scoring.scorer import Task

_PATH = click.Path(path_type=Path)


@click.command("run")
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--task", metavar="TASK", required=True, help="ask, write, read, reconcile or retrieve.")
@click.option("--model", metavar="NAME", help="A model on the server, oracle, or a baseline.")
@click.option("--out", type=_PATH, metavar="RUN", help="The run's folder. Give it again to resume.")
@click.option("--name", metavar="TEXT", help="What reports call this run.")
@click.option("--base-url", metavar="URL", help="An OpenAI-compatible server, if not the client's default.")
@click.option("--api-key-env", metavar="NAME", help="The variable that holds the key, if not OPENAI_API_KEY.")
@click.option("--memory", metavar="NAME_OR_MODULE:FACTORY", help="full, bm25, embed, summary, mem0, or your own.")
@click.option("--embedding-model", metavar="NAME", help="For mem0, on the server; for embed, on Hugging Face.")
@click.option("--reranker", metavar="NAME", help="For embed: a cross-encoder that reorders the best items.")
@click.option("--k", type=int, metavar="N", help="For retrieve: the items that count; the default is 10.")
@click.option("--kinds", metavar="A,B", help="Only the probes of these kinds.")
@click.option("--tags", metavar="A,B", help="Only the probes with one of these tags.")
@click.option("--limit", type=int, metavar="N", help="Only the first N probes.")
@click.option("--repeats", type=int, metavar="N", help="Run everything N times, and report the spread.")
@click.option("--temperature", type=float, metavar="X", help="The default is the server's.")
@click.option("--max-tokens", type=int, metavar="N", help="The output limit of a call.")
@click.option("--reasoning-effort", metavar="LEVEL", help="Such as low, medium or high.")
@click.option("--system", metavar="TEXT", help="A system prompt in place of the task's own.")
@click.option("--system-file", type=_PATH, metavar="FILE", help="The same, from a file.")
@click.option("--premises", is_flag=True, help="For ask: tell the model to point out changed premises.")
@click.option("--batch-size", type=int, metavar="N", help="For write: items in each call; the default is 3.")
@click.option("--sources", is_flag=True, help="For write: ask for each entry's source.")
@click.option("--shelf-lives", is_flag=True, help="For write: end passing states that have no last day.")
@click.option("--protocol", metavar="NAME", help="For reconcile: independent (the default) or sequential.")
@click.option("--judges", metavar="A,B,C", help="Two or three other models, to settle undecided replies.")
@click.option("--judge-base-url", metavar="URL", help="The judges' server, if it is another.")
@click.option("--judge-api-key-env", metavar="NAME", help="The variable that holds the judges' key.")
@click.option("--price-in", type=float, metavar="X", help="The price of a million input tokens.")
@click.option("--price-out", type=float, metavar="X", help="The price of a million output tokens.")
@click.option("--concurrency", type=int, metavar="N", help="Calls at once; the default is 4.")
@click.option("--timeout", type=float, metavar="SECONDS", help="For each attempt at a call; the default is 300.")
@click.option("--retries", type=int, metavar="N", help="After a rate limit or a server error; the default is 5.")
@click.option("--dry-run", is_flag=True, help="Count the calls and tokens, and make none.")
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
def command(folder: Path, task: "Task", system_file: Path | None, dry_run: bool, as_json: bool, **given: Any) -> None:
    """Run a model or a memory system on a task, and score it.

    Everything is saved as it comes, and the same command resumes a run. It exits 3 if some answers are missing.
    """
    from lifegen.dataset.stored import Stored
    from lifegen.harness.api import run

    options = {name: value for name, value in given.items() if value is not None}
    if "model" not in options and "memory" not in options:
        raise click.UsageError("Missing option '--model'.")
    if "out" not in options and not dry_run:
        raise click.UsageError("Missing option '--out'.")
    if system_file is not None:
        if "system" in options:
            raise click.UsageError("Give --system or --system-file, not both.")
        options["system"] = read_text(system_file, "system prompt", ConfigError).strip()

    if dry_run:
        estimate = run(folder, task, dry_run=True, **options)
        say(json.dumps(estimate.as_dict(), indent=2) if as_json else str(estimate))
        return
    with progress_bar("Running", len(Stored(folder).numbers)) as advance:
        result = run(folder, task, progress=advance, **options)
    say(json.dumps({"name": result.name, "task": task, **result.summary}, indent=2) if as_json else str(result))
    if not result.complete:
        raise click.exceptions.Exit(3)
