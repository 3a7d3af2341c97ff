"""`python -m lifegen.baselines.figures` measures the tables of docs/shortcuts.md."""

from collections.abc import Iterator
from pathlib import Path

import click

from lifegen.baselines.auditing import MOST_TRAINING_STORIES, Auditor, audit
from lifegen.baselines.ceilings import DIRECT
from lifegen.baselines.learners import trained
from lifegen.baselines.registry import find_baseline
from lifegen.dataset.api import generate
from lifegen.schema.config import Preset
from lifegen.schema.rows import DIRECT_KINDS

_SEED = 7
_OPENS, _CLOSES = "<!-- figures -->", "<!-- end of figures -->"
_SETS: tuple[tuple[Preset, str | None], ...] = (
    ("default", None),
    ("stale-facts", "ask"),
    ("passport", "write,read"),
    ("reconcile", "reconcile"),
)


def tables(stories: int, train: int) -> Iterator[str]:
    """Markdown, a line at a time."""
    for preset, tasks in _SETS:
        result = audit(generate(seed=_SEED, stories=stories, preset=preset, split="test"), tasks=tasks, train=train)
        yield f"### Preset `{preset}`\n"
        for task in result.tasks:
            heading, *rows = result.table(task)
            for row in (heading, ["---", *["--:"] * len(heading[1:])], *rows):
                yield f"| {' | '.join(row)} |"
            yield ""
        yield from (f"{line}\n" for line in result.over or ["No baseline is over a ceiling."])


def word_report(stories: int, train: int) -> Iterator[str]:
    auditor = Auditor([find_baseline("ask", "word_learner")], lambda: trained("default", train))
    for story in generate(seed=_SEED, stories=stories, split="test"):
        auditor.add(story)
    figures = auditor.result().figures("ask", "word_learner")
    yield ", ".join(f"{part} {figures[part].score:.1%}" for part in (DIRECT, *DIRECT_KINDS) if part in figures)
    for name, weight in trained("default", train).perceptrons["word_learner"].heaviest(40):
        yield f"{'+' if weight > 0 else '-'} {name}"


@click.command()
@click.option("--stories", type=click.IntRange(1), help="Stories in each set.  [default: 500, or 120 with --words]")
@click.option("--train", type=click.IntRange(1), help="Stories to train on.  [default: 1000, or 300 with --words]")
@click.option("--words", is_flag=True, help="Print only the word learner's score and its 40 heaviest features.")
@click.option("--page", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Put the tables in this.")
def main(stories: int | None, train: int | None, words: bool, page: Path | None) -> None:
    """Measure every baseline on the test split of seed 7."""
    if words:
        click.echo("\n".join(word_report(stories or 120, train or 300)))
        return
    if page is not None:
        _around_figures(page)
    text = "\n".join(tables(stories or 500, train or MOST_TRAINING_STORIES))
    click.echo(text)
    if page is not None:
        head, tail = _around_figures(page)
        page.write_text(f"{head}{_OPENS}\n\n{text}\n{_CLOSES}{tail}", encoding="utf-8")


def _around_figures(page: Path) -> tuple[str, str]:
    head, _, rest = page.read_text(encoding="utf-8").partition(_OPENS)
    _, closes, tail = rest.partition(_CLOSES)
    if not closes:
        raise click.UsageError(f"{page} needs the lines {_OPENS} and {_CLOSES}")
    return head, tail


if __name__ == "__main__":
    main()
