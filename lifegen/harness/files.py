"""The files of a run folder, read and written so that a kill at any moment loses nothing that was saved."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from lifegen.dataset.staging import staged
from lifegen.schema.errors import LifegenError

FORMAT = 1
"""Goes up when an older release could no longer read a run."""

HEADER = "run.json"
SUMMARY = "summary.json"
CALLS = "calls.jsonl"
PASSPORTS = "passports.jsonl"
RECALLS = "recalls.jsonl"
ANSWERS = "answers.jsonl"
SCORE = "score.json"

Row = dict[str, Any]


class RunError(LifegenError):
    """A run cannot be read, started or carried on."""


def of_repeat(name: str, repeat: int) -> str:
    """The first repeat's file has the bare name, which is the one that `lifegen score` looks for."""
    return name if repeat == 1 else name.replace(".", f"-{repeat}.")


def read_json(path: Path) -> Row:
    try:
        return _parsed(path.read_bytes(), str(path))
    except OSError as error:
        raise RunError(f"cannot read {path}: {error.strerror}") from error


def read_lines(path: Path) -> Iterator[Row]:
    """A file that is not there has no rows. A last line that a kill left unfinished is passed over."""
    try:
        with path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                if line.endswith(b"\n") and line.strip():
                    yield _parsed(line, f"{path}, line {number}")
    except FileNotFoundError:
        return
    except OSError as error:
        raise RunError(f"cannot read {path}: {error.strerror}") from error


def write_json(path: Path, value: Mapping[str, Any]) -> None:
    _replace(path, [encoded(value, indent=2)])


def write_lines(path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
    _replace(path, map(encoded, rows))


def encoded(value: Mapping[str, Any], indent: int | None = None) -> bytes:
    # Half a surrogate pair, which a server can send, becomes the JSON escape for it.
    return json.dumps(value, ensure_ascii=False, indent=indent).encode("utf-8", "backslashreplace") + b"\n"


def _replace(path: Path, pieces: Iterable[bytes]) -> None:
    with staged(path, RunError) as draft, draft.open("wb") as file:
        file.writelines(pieces)


def _parsed(text: bytes, place: str) -> Row:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise RunError(f"{place} is damaged: it is not a JSON object")
    return value
