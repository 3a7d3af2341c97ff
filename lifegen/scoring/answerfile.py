"""Read a file of answers as people save it: JSON Lines, a JSON array or object, or CSV from a spreadsheet."""

import csv
import json
import re
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from lifegen.schema.errors import warn
from lifegen.scoring.jsonvalues import json_values, opens_with_json
from lifegen.scoring.textfile import AnswersError, open_text

ID_FIELDS = ("id", "question_id", "probe_id", "read_id", "case_id", "story_id")
REPLY_FIELDS = ("reply", "hypothesis", "response")
MEMORY_FIELDS = ("passport", "operations")
ANSWER_FIELDS = (*REPLY_FIELDS, *MEMORY_FIELDS, "item_ids")

_RUN_ANSWERS = "answers.jsonl"
_RUN_HEADER = "run.json"
_ANSWERS_OF_A_REPEAT = re.compile(r"answers(?:-\d+)?\.jsonl")
_MOST_TITLE_ROWS = 50
_LONGEST_CELL = 2**31 - 1


def field_name(heading: object) -> str:
    return re.sub(r"[\s_-]+", "_", str(heading).strip("\ufeff").strip().lower())


def read_file(path: Path, note: Callable[[str], None] = warn) -> Generator[tuple[str, Any], None, None]:
    """Yield each JSON value or table row, after its place in the file. `path` may be a run folder."""
    if path.is_dir():
        if not (path / _RUN_ANSWERS).exists():
            raise AnswersError(f"{path} holds no {_RUN_ANSWERS}; give an answers file or a run folder")
        path /= _RUN_ANSWERS
    with open_text(path, note) as file:
        if not opens_with_json(file) and (layout := _table_layout(file)):
            yield from _table_rows(file, *layout, path)
        else:
            yield from json_values(file, path)


def saved_run(path: Path, options: Collection[str]) -> tuple[dict[str, Any], object]:
    """Those of `options` that a run set, and its selection of probes, if `path` is a run or an answers file of one."""
    header_path = (path.parent if _ANSWERS_OF_A_REPEAT.fullmatch(path.name) else path) / _RUN_HEADER
    if not header_path.is_file():
        return {}, None
    parts = {}
    # A header that cannot be read as an object has no parts.
    with suppress(ValueError, RecursionError, AttributeError), open_text(header_path) as file:
        parts = {name: part for name, part in json.load(file).items() if isinstance(part, dict)}
    for name in options:
        if "settings" not in parts or not isinstance(parts["settings"].get(name), str | int | None):
            fault = f"{header_path} is damaged, so the run's {name} is not known"
            raise AnswersError(f"{fault}; name the {name} to score it")
    settings = {name: value for name in options if (value := parts["settings"].get(name))}
    return settings, parts.get("dataset", {}).get("selection")


def _is_header(cells: list[str]) -> bool:
    names = {field_name(cell) for cell in cells}
    return not names.isdisjoint(ID_FIELDS) and not names.isdisjoint(ANSWER_FIELDS)


def _lines(file: TextIO) -> Iterator[str]:
    file.seek(0)
    # Old Windows programs end a file with Ctrl-Z.
    return (line.rstrip("\x1a") for line in file)


def _table_layout(file: TextIO) -> tuple[int, str] | None:
    """The number of title rows above the header, and the delimiter."""
    for titles, line in enumerate(islice(_lines(file), _MOST_TITLE_ROWS)):
        for delimiter in ",;\t|":
            if _is_header([cell.strip().strip("\"'") for cell in line.split(delimiter)]):
                return titles, delimiter
    return None


def _table_rows(file: TextIO, titles: int, delimiter: str, path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    reader = csv.reader(islice(_lines(file), titles, None), delimiter=delimiter, skipinitialspace=True, strict=True)
    header: list[str] = []
    place = f"{path}, line {titles + 1}"
    limit = csv.field_size_limit(_LONGEST_CELL)
    try:
        for cells in reader:
            if not header:
                header = [field_name(cell) for cell in cells]
                if doubled := [name for name in ("id", *REPLY_FIELDS, *MEMORY_FIELDS) if header.count(name) > 1]:
                    raise AnswersError(f"{place}: two columns are named {doubled[0]!r}; keep one")
            elif any(map(str.strip, cells[len(header) :])):
                advice = f"put quotes round a reply that holds {delimiter!r}"
                raise AnswersError(f"{place}: more cells than columns; {advice}")
            elif any(map(str.strip, cells)) and not _is_header(cells) and cells[0].strip() != "```":
                # Some spreadsheets leave off a row's last cells when they are empty.
                yield place, dict(zip(header, [*cells, *[""] * len(header)], strict=False))
            place = f"{path}, line {titles + reader.line_num + 1}"
    except csv.Error as error:
        raise AnswersError(f"{place}: a quoted cell is broken ({error})") from None
    finally:
        csv.field_size_limit(limit)
