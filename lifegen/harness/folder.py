"""Read a run folder. docs/running.md describes its files."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path

from lifegen.harness import describing, files, provenance
from lifegen.harness.files import Row, RunError
from lifegen.schema.arguments import checked
from lifegen.schema.story import Story


class Run:
    """A saved run. Repeats are numbered from 1, and everything comes back as plain JSON."""

    @checked
    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        if not (self.path / files.HEADER).is_file():
            problem = f"is not a run folder: it has no {files.HEADER}" if self.path.exists() else "does not exist"
            raise RunError(f"{self.path} {problem}")
        header = files.read_json(self.path / files.HEADER)
        if isinstance(header.get("format"), int) and header["format"] > files.FORMAT:
            raise RunError(
                f"{self.path} has run format {header['format']}, and this release reads up to {files.FORMAT}; "
                "upgrade lifegen"
            )
        match header:
            case {
                "format": int(),
                "name": str(name),
                "settings": {"task": str(task), "repeats": int(repeats)},
                "dataset": {"digest": str(), "stories": int(), "path": _, "versions": _, "config": _, "span": _},
            }:
                self.name, self.task, self.repeats = name, task, repeats
            case _:
                raise RunError(f"{self.path / files.HEADER} is damaged: a field is missing or of the wrong type")
        self.settings: Row = header["settings"]
        self.dataset: Row = header["dataset"]

    @cached_property
    def summary(self) -> Row:
        """The figures over all repeats: score, spread, calls, tokens, cost, recall and judges."""
        summary = self._result(files.SUMMARY)
        if missing := {"complete", "score", "interval", "scorer_version", "twins"} - summary.keys():
            raise RunError(f"{self.path / files.SUMMARY} is damaged: it has no {min(missing)!r}")
        return summary

    @property
    def score(self) -> float:
        """The mean over the repeats."""
        return float(self.summary["score"])

    @property
    def interval(self) -> tuple[float, float]:
        low, high = self.summary["interval"]
        return low, high

    @property
    def complete(self) -> bool:
        """Whether the run ended with an answer to everything."""
        return self._has_ended and bool(self.summary["complete"])

    @checked
    def scores(self, repeat: int = 1) -> Row:
        """One repeat's score, as `lifegen score --json` prints it, with any verdicts that judges settled."""
        return self._result(self._of_repeat(files.SCORE, repeat))

    def rows(self) -> list[Row]:
        """Every verdict of every repeat, each with its `repeat`."""
        repeats = range(1, self.repeats + 1)
        return [{**row, "repeat": repeat} for repeat in repeats for row in self.scores(repeat)["results"]]

    @checked
    def answers(self, repeat: int = 1) -> list[Row]:
        """The rows that `lifegen.score` takes."""
        return list(files.read_lines(self.path / self._of_repeat(files.ANSWERS, repeat)))

    def calls(self) -> Iterator[Row]:
        """Every call, in the order in which they ended. One that failed and was made again appears twice."""
        return files.read_lines(self.path / files.CALLS)

    def passports(self) -> Iterator[Row]:
        """For `write`, the passport after each batch."""
        return files.read_lines(self.path / files.PASSPORTS)

    def recalls(self) -> Iterator[Row]:
        """For a memory system, what it gave for each probe."""
        return files.read_lines(self.path / files.RECALLS)

    @checked
    def data(self, given: provenance.DataSource | None = None) -> Sequence[Story]:
        """The stories that were run: from `given`, their saved folder, or their seed. The digest must match."""
        return provenance.find(self.dataset, self.path, given)

    def _of_repeat(self, name: str, repeat: int) -> str:
        if repeat not in range(1, self.repeats + 1):
            raise RunError(f"the repeats of {self.path} are numbered 1 to {self.repeats}, and {repeat!r} is not one")
        return files.of_repeat(name, repeat)

    def _result(self, name: str) -> Row:
        if not (self.path / name).exists():
            raise RunError(f"the run {self.path} has not ended, so it has no score; run its command again to resume it")
        return files.read_json(self.path / name)

    def __fspath__(self) -> str:
        """A run serves wherever its folder does, such as for the answers of `lifegen.score`."""
        return str(self.path)

    def __repr__(self) -> str:
        return f"<Run {self._headline}>" if self._has_ended else f"<Run {self.path}, not ended>"

    def __str__(self) -> str:
        if not self._has_ended:
            return repr(self)
        groups = [self.scores(repeat)["groups"] for repeat in range(1, self.repeats + 1)]
        return describing.description(self._headline, self.summary, groups)

    @property
    def _headline(self) -> str:
        return describing.headline(self.name, self.task, self.dataset["stories"], self.summary)

    @property
    def _has_ended(self) -> bool:
        return (self.path / files.SUMMARY).exists()
