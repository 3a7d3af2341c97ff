"""`lifegen.export`."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Literal, get_args

from attrs import frozen

from lifegen.dataset.api import load
from lifegen.dataset.sequence import Dataset
from lifegen.dataset.staging import check_folder, staged
from lifegen.integrations.card import stranger
from lifegen.integrations.output import ExportError, check_file
from lifegen.schema.arguments import checked
from lifegen.schema.errors import unknown
from lifegen.schema.story import Story
from lifegen.scoring.scorer import TASKS, PromptedTask

Format = Literal["hf", "longmemeval", "locomo", "chat"]
FORMATS: tuple[Format, ...] = get_args(Format)


@frozen
class Export:
    """What was written, in `limits` what its format cannot hold, and in `warnings` what its readers may do to it."""

    format: str
    path: Path
    counts: Mapping[str, int]
    limits: tuple[str, ...]
    warnings: tuple[str, ...] = ()

    def __str__(self) -> str:
        counts = ", ".join(f"{name}: {count:,}" for name, count in self.counts.items())
        lines = [f"Wrote {self.path} ({counts}).", f"What the {self.format} format cannot hold, and what follows:"]
        lines += [f"- {limit}" for limit in self.limits]
        return "\n".join([*lines, *(f"Warning: {warning}" for warning in self.warnings)])


@checked
def export(
    data: Dataset | str | PathLike[str],
    format: Format,
    out: str | PathLike[str],
    *,
    task: PromptedTask | None = None,
    force: bool = False,
    progress: Callable[[int], None] | None = None,
) -> Export:
    """Write a dataset, a slice of one, or a saved folder as "hf", "longmemeval", "locomo" or "chat".

    `task` keeps one task's prompts in a "chat" export. `force` replaces a file at `out`, or an earlier "hf" export.
    `progress` is called with 1 after each story.
    """
    if format not in FORMATS:
        raise ExportError(unknown("format", str(format), FORMATS))
    if task is not None and task not in TASKS:
        raise ExportError(unknown("task", str(task), TASKS))
    if task is not None and format != "chat" and (format == "hf" or task != "ask"):
        holds = "every table" if format == "hf" else "the ask task alone"
        raise ExportError(f"the {format} format holds {holds}; to export {task} by itself, use the chat format")
    dataset, path = open_dataset(data), Path(out)
    module = import_module(f"lifegen.integrations.{format}")

    check = partial(check_file, path, force)
    if format == "hf":
        check = partial(check_folder, path, force, "an export", stranger, ExportError)
    options: dict[str, dict[str, object]] = {"hf": {"data": dataset}, "chat": {"tasks": (task,) if task else TASKS}}
    stories = _reported(dataset, progress)
    if format == "locomo" and dataset._filters:
        # Its readers take in every conversation, even one that nothing is asked about.
        stories = (story for story in stories if story.probes)
    with staged(path, ExportError, check) as draft:
        written = module.write(stories, draft, **options.get(format, {}))
    return Export(format, path, {"stories": len(dataset), **written.counts}, module.LIMITS, written.warnings)


def open_dataset(data: Dataset | str | PathLike[str]) -> Dataset:
    dataset = load(data) if isinstance(data, str | PathLike) else data
    if not isinstance(dataset, Dataset):
        raise ExportError(
            f"data must be a dataset, a slice such as data[:1], or a dataset's folder, not {type(data).__name__}"
        )
    if not dataset:
        raise ExportError("this slice holds no story")
    return dataset


def _reported(data: Dataset, progress: Callable[[int], None] | None) -> Iterator[Story]:
    for story in data:
        yield story
        if progress:
            progress(1)
