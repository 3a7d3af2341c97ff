"""`python -m lifegen.baselines.figures` measures the table of docs/shortcuts.md."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import click
from attrs import frozen

from lifegen.baselines.ask import PICKERS
from lifegen.baselines.auditing import Auditor, audit
from lifegen.baselines.ceilings import ALL, CHANGED, DIRECT, KNOWN_OR_NOT, OTHERS, OWN, REQUESTS
from lifegen.baselines.findings import Audit
from lifegen.baselines.learners import training_for
from lifegen.baselines.origins import Origin
from lifegen.baselines.positions import POSITION_RULES
from lifegen.baselines.registry import BASELINES, find_baseline
from lifegen.dataset.api import generate
from lifegen.schema.rows import COMPOUND_KINDS

_SEED = 7
_OPENS, _CLOSES = "<!-- figures -->", "<!-- end of figures -->"
_OTHER_TASKS = ("write", "read", "reconcile")


@frozen
class _Column:
    """A set, with the number of stories for `ask`, for training, and for the other tasks."""

    heading: str
    options: dict[str, Any]
    stories: int
    train: int
    others: int = 0


_COLUMNS = (
    _Column("Edition 1", {"edition": 1}, 60, 120, 16),
    _Column("Edition 2", {"edition": 2}, 80, 120, 16),
    _Column("`apart`", {"manners": "apart"}, 40, 40),
    _Column("`hard`", {"preset": "hard"}, 8, 16),
)
_DIRECT_ROWS = {
    "`chance`": ["chance"],
    "Best position rule": list(POSITION_RULES),
    "Best other rule": [name for name in (*PICKERS, "commonest_answer") if name not in POSITION_RULES],
    **{
        f"`{name}`": [name]
        for name in ("position_learner", "word_learner", "word_learner_seen", "combined_learner", "verdict_match")
    },
}
_LEAK_ROWS = {
    "request_topic": [REQUESTS],
    "first_value": [CHANGED],
    "latest_value": [CHANGED],
    "value_count": [KNOWN_OR_NOT],
    "no_history": COMPOUND_KINDS,
}


def table(stories: int | None, train: int | None) -> Iterator[str]:
    """Markdown, a line at a time. It ends with any ceiling that is broken."""
    cells, over = [], []
    for column in _COLUMNS:
        data = generate(seed=_SEED, stories=stories or column.stories, split="test", **column.options)
        origin, size = Origin.of_options(data.config), train or column.train
        # Edition 1 meets the newer baselines too, for comparison.
        auditor = Auditor(list(BASELINES["ask"].values()), origin, training_for(origin, size))
        for story in data:
            auditor.add(story)
        asked = auditor.result(size)
        others = audit(list(islice(data, column.others)), tasks=_OTHER_TASKS) if column.others else None
        cells.append(dict(_cells(asked, others)))
        lines = [*asked.over, *(others.over if others else ())]
        newer = tuple(f"ask {name} " for name, each in BASELINES["ask"].items() if each.since > origin.edition)
        over += [f"- {column.heading}: {line}" for line in lines if not line.startswith(newer)]
    yield f"| | {' | '.join(column.heading for column in _COLUMNS)} |"
    yield "|---" + "|--:" * len(_COLUMNS) + "|"
    for label in cells[0]:
        yield f"|{label}|{'|'.join(each.get(label, '') for each in cells)}|"
    yield ""
    yield from over or ["No baseline is over a ceiling by more than luck explains."]


def _cells(asked: Audit, others: Audit | None) -> Iterator[tuple[str, str]]:
    direct = asked.figures("ask", "oracle").get(DIRECT)
    yield "Stories, audited/trained on", f"{asked.stories}/{asked.trained_on}"
    yield "Direct probes", f"{direct.total if direct else 0:,}"
    for label, names in _DIRECT_ROWS.items():
        whole, own, theirs = (_best(asked, "ask", names, [part]) for part in (DIRECT, OWN, OTHERS))
        yield label, f"{whole} ({own}/{theirs})" if own and theirs else whole
    for name, parts in _LEAK_ROWS.items():
        figures = [figure for part, figure in asked.figures("ask", name).items() if part in parts]
        best = max(figures, key=lambda figure: figure.score, default=None)
        yield f"`{name}`" + ", best kind" * (len(parts) > 1), f"{best.score * 100:.0f} (n={best.total})" if best else ""
    yield "Evidence in BM25's first five", f"{asked.evidence_found.score * 100:.0f}" if asked.evidence_found else ""
    for task in _OTHER_TASKS:
        rules = [name for name, baseline in BASELINES[task].items() if baseline.sort == "rule"]
        yield f"Best `{task}` rule", _best(others, task, rules, [ALL]) if others else ""


def _best(result: Audit, task: str, names: Sequence[str], parts: Sequence[str]) -> str:
    scores = [figure.score for name in names for part, figure in result.figures(task, name).items() if part in parts]
    return f"{max(scores) * 100:.0f}" if scores else ""


def word_report(stories: int, train: int) -> Iterator[str]:
    """On edition 2, since edition 1 cannot be reworded."""
    data = generate(seed=_SEED, stories=stories, split="test", edition=2)
    origin = Origin.of_options(data.config)
    training = training_for(origin, train)
    auditor = Auditor([find_baseline("ask", "word_learner")], origin, training)
    for story in data:
        auditor.add(story)
    figures = auditor.result().figures("ask", "word_learner")
    yield ", ".join(f"{part} {figures[part].score:.1%}" for part in (DIRECT, OWN, OTHERS) if part in figures)
    for name, weight in training.other_split().perceptrons["word_learner"].heaviest(40):
        yield f"{'+' if weight > 0 else '-'} {name}"


@click.command()
@click.option("--stories", type=click.IntRange(1), help="Stories in each set, in place of its own number.")
@click.option("--train", type=click.IntRange(1), help="Stories to train on, likewise.")
@click.option("--words", is_flag=True, help="Print only the word learner's score and its 40 heaviest features.")
@click.option("--page", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Put the table in this.")
def main(stories: int | None, train: int | None, words: bool, page: Path | None) -> None:
    """Measure every baseline on the test split of seed 7."""
    if words:
        click.echo("\n".join(word_report(stories or 80, train or 120)))
        return
    if page is not None:
        _around_figures(page)
    text = "\n".join(table(stories, train))
    click.echo(text)
    if page is not None:
        head, tail = _around_figures(page)
        page.write_text(f"{head}{_OPENS}\n\n{text}\n\n{_CLOSES}{tail}", encoding="utf-8")


def _around_figures(page: Path) -> tuple[str, str]:
    head, _, rest = page.read_text(encoding="utf-8").partition(_OPENS)
    _, closes, tail = rest.partition(_CLOSES)
    if not closes:
        raise click.UsageError(f"{page} needs the lines {_OPENS} and {_CLOSES}")
    return head, tail


if __name__ == "__main__":
    main()
