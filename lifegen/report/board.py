"""What a report says, before it becomes text, JSON or a page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import asdict, frozen

from lifegen.harness.files import PASSPORTS, Row
from lifegen.harness.folder import Run
from lifegen.report.crossing import Crossing, cross, readers_of
from lifegen.report.entrants import Entrant, Figure, entrants_of
from lifegen.report.shares import Share
from lifegen.report.survival import Survival, survival_of
from lifegen.schema.errors import LifegenError, unknown
from lifegen.schema.story import Story
from lifegen.scoring.scorer import ALL_TASKS
from lifegen.scoring.scores import GROUP_NAMES


class Shelf:
    """The runs' datasets, each found once and only if it is needed."""

    def __init__(self, runs: Sequence[Run], folders: Sequence[Path]) -> None:
        self.notes: list[str] = []
        self._found: dict[str, Sequence[Story]] = {}
        for folder in folders:
            errors = []
            datasets = {run.dataset["digest"]: run for run in runs}
            for digest, run in datasets.items():
                try:
                    self._found[digest] = run.data(folder)
                except LifegenError as error:
                    errors.append(error)
            if len(errors) == len(datasets):
                raise errors[0]

    def stories(self, run: Run) -> Sequence[Story]:
        """Empty if the data is gone, since the scores can still be shown."""
        digest = run.dataset["digest"]
        if digest not in self._found:
            try:
                self._found[digest] = run.data()
            except LifegenError:
                self._found[digest] = ()
                self.notes.append(
                    f"The dataset {digest[:12]} was not found, so its questions, evidence and survival after storing "
                    "are left out. Give its folder with --data."
                )
        return self._found[digest]


@frozen
class Board:
    """The runs of one task, the best first."""

    task: str
    entrants: list[Entrant]
    groups: Crossing
    crossings: list[Crossing]
    survival: dict[str, Survival]

    @property
    def figures(self) -> dict[str, list[Figure]]:
        """Each figure that some run has, with every run's value."""
        names = dict.fromkeys(name for entrant in self.entrants for name in entrant.figures)
        lines = {name: [entrant.figures.get(name) for entrant in self.entrants] for name in names}
        return {name: values for name, values in lines.items() if any(value is not None for value in values)}

    @property
    def warnings(self) -> Iterator[str]:
        runs = [entrant.run for entrant in self.entrants]
        if len({run.dataset["digest"] for run in runs}) > 1:
            yield f"The {self.task} runs were made on different datasets, so their scores are not like for like."
        if len({run.summary["scorer_version"] for run in runs}) > 1:
            yield f"The {self.task} runs were scored by different versions of the scorer."
        for entrant in self.entrants:
            if not entrant.run.complete:
                missing = entrant.verdicts["missing"]
                yield f"The {self.task} run {entrant.name} is incomplete: {missing:,} missing, counted as not passed."


@frozen
class Report:
    boards: list[Board]
    shelf: Shelf

    @property
    def warnings(self) -> list[str]:
        return [*(warning for board in self.boards for warning in board.warnings), *self.shelf.notes]

    @property
    def across_tasks(self) -> dict[str, list[Figure]]:
        """The scores of each name that was run on several tasks."""
        scores = [{entrant.name: entrant.overall for entrant in board.entrants} for board in self.boards]
        tasks = Counter(name for each in scores for name in each)
        return {name: [each.get(name) for each in scores] for name, count in tasks.items() if count > 1}

    def as_dict(self) -> Row:
        return {
            "runs": [_run_row(board, entrant) for board in self.boards for entrant in board.entrants],
            "tables": [
                _table_row(board.task, crossing)
                for board in self.boards
                for crossing in (board.groups, *board.crossings)
            ],
            "warnings": self.warnings,
        }


def report_of(paths: Sequence[Path], by: Sequence[Sequence[str]] = (), data: Sequence[Path] = ()) -> Report:
    """Each list of fields in `by` makes a table, for every task that has them all."""
    everyone = entrants_of(paths)
    shelf = Shelf([entrant.run for entrant in everyone], data)
    tasks = {task: entrants for task in ALL_TASKS if (entrants := [each for each in everyone if each.run.task == task])}
    readers = {task: readers_of(entrants) for task, entrants in tasks.items()}
    known = {name for each in readers.values() for name in each}
    for fields in by:
        if strange := [field for field in fields if field not in known]:
            names = {name for name in known if ":" not in name}
            raise LifegenError(f"in runs of {', '.join(tasks)}: {unknown('field or tag', strange[0], names)}")
        if not any(each.keys() >= set(fields) for each in readers.values()):
            raise LifegenError(f"no one task has all of {', '.join(fields)}; give each task its own --by")
    boards = []
    for task, entrants in tasks.items():
        wanted = [[GROUP_NAMES[task]], *(fields for fields in by if readers[task].keys() >= set(fields))]
        groups, *crossings = (cross(entrants, fields, readers[task]) for fields in wanted)
        boards.append(Board(task, entrants, groups, crossings, dict(_survivals(entrants, shelf))))
    return Report(boards, shelf)


def _survivals(entrants: Sequence[Entrant], shelf: Shelf) -> Iterator[tuple[str, Survival]]:
    for entrant in entrants:
        run = entrant.run
        try:
            if next(run.passports(), None) and (survival := survival_of(run, shelf.stories(run))):
                yield entrant.name, survival
        except (KeyError, TypeError) as error:
            raise LifegenError(f"{run.path / PASSPORTS} is damaged: a field is missing or wrong") from error


def _run_row(board: Board, entrant: Entrant) -> Row:
    run, verdicts = entrant.run, entrant.verdicts
    return {
        "name": entrant.name,
        "path": run.path.as_posix(),
        "task": run.task,
        "digest": run.dataset["digest"],
        "settings": run.settings,
        **{name: run.summary.get(name) for name in ("complete", "score", "interval", "spread", "tokens", "cost")},
        "passed": verdicts["pass"],
        "failed": verdicts["fail"],
        "undecided": verdicts["undecided"],
        "missing": verdicts["missing"],
        "figures": {name: _plain(figure) for name, figure in entrant.figures.items()},
        "survival": _plain(board.survival.get(entrant.name)),
        "failures": [row for row in entrant.rows if row["verdict"] != "pass"],
    }


def _table_row(task: str, crossing: Crossing) -> Row:
    rows = [asdict(line) | {"values": dict(zip(crossing.fields, line.values, strict=True))} for line in crossing.lines]
    return {"task": task, "by": crossing.fields, "rows": rows}


def _plain(value: Figure | Survival) -> object:
    return asdict(value) if isinstance(value, Share | Survival) else value
