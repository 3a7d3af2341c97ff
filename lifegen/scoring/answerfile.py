"""Read a file of answers as people save it: JSON Lines, a JSON array or object, or CSV from a spreadsheet."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from lifegen.schema.errors import LifegenError
from lifegen.scoring.jsontext import MAX_NESTING

ID_FIELDS = ("id", "question_id", "probe_id", "read_id", "case_id", "story_id")
REPLY_FIELDS = ("reply", "hypothesis", "response")
MEMORY_FIELDS = ("passport", "operations")

_RUN_ANSWERS = "answers.jsonl"
_RUN_HEADER = "run.json"
_ANSWERS_OF_A_REPEAT = re.compile(r"answers(?:-\d+)?\.jsonl")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1")
_MOST_TITLE_ROWS = 50
_JSON_OPENING = re.compile(r"\{\s*+[\"'}]|\[\s*+[\[\]{]")
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff\x1a\x1e]|```\w*+|(?://|#)[^\n]*+)*+")
_JSON_PUNCTUATION = re.compile(r'[{}]|":')


class AnswersError(LifegenError):
    """Answers cannot be read, or do not belong to the data."""


class JsonObject(dict[str, Any]):
    """Keeps every pair, since a plain dict would hide an id that is given twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.doubled_pairs = pairs if len(pairs) > len(self) else None


def field_name(heading: object) -> str:
    return re.sub(r"[\s_-]+", "_", str(heading).strip("\ufeff").strip().lower())


def read_file(path: Path) -> Iterator[tuple[str, Any]]:
    """Yield each JSON value or table row, after its place in the file. `path` may be a run folder."""
    if path.is_dir():
        if not (path / _RUN_ANSWERS).exists():
            raise AnswersError(f"{path} holds no {_RUN_ANSWERS}; give an answers file or a run folder")
        path /= _RUN_ANSWERS
    text = _read_text(path)
    start = _skip(text, 0)
    if start == len(text):
        return
    if not _JSON_OPENING.match(text, start) and (delimiter := _delimiter(text)):
        yield from _table_rows(text, delimiter, path)
    elif opening := _JSON_OPENING.search(text, start):
        yield from _json_values(text, start, opening.start(), path)
    else:
        raise AnswersError(f"{path} is neither JSON nor a table with the columns 'id' and 'reply' (or 'passport')")


def saved_protocol(path: Path) -> str | None:
    """The reconcile protocol of the run that `path` is, or is an answers file of. None for any other answers."""
    header = (path.parent if _ANSWERS_OF_A_REPEAT.fullmatch(path.name) else path) / _RUN_HEADER
    if not header.is_file():
        return None
    with suppress(ValueError, RecursionError):
        match json.loads(_read_text(header)):
            case {"settings": {"protocol": str() | None as protocol}}:
                return protocol
    raise AnswersError(f"{header} is damaged, so the run's protocol is not known; name the protocol to score it")


def _read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise AnswersError(f"cannot read the answers in {path}: {error.strerror}") from None
    if data.startswith(_NOT_TEXT):
        raise AnswersError(f"{path} is a workbook or an archive; save it as CSV or JSON Lines")
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and 0 in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        # Excel's plain "CSV" is Windows-1252. A file with any UTF-8 in it is damaged UTF-8 instead.
        if encoding != "utf-8-sig" or not data.decode("utf-8", "ignore").isascii():
            line = data.count(b"\n", 0, error.start) + 1
            raise AnswersError(f"{path}, line {line}: the text is damaged; save the file as UTF-8") from None
        text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN_VALUES.match(text, position)
    return gap.end() if gap else position


def _json_values(text: str, start: int, position: int, path: Path) -> Iterator[tuple[str, Any]]:
    decoder = json.JSONDecoder(object_pairs_hook=JsonObject, strict=False)
    if _JSON_PUNCTUATION.search(text, start, position):
        position = start
    # Words after the last line of plain JSON Lines are a damaged row, and no closing remark.
    in_prose = position > start or "```" in text[:start]
    line, counted = 1, 0
    while position < len(text):
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            # A row that is cut short is only noticed on the line after it.
            at = line if text[position] == "{" and error.lineno == line + 1 else error.lineno
            raise AnswersError(f"{path}, line {at}: not valid JSON ({error.msg.removesuffix(' at')})") from None
        except RecursionError:
            raise AnswersError(f"{path}, line {line}: nested deeper than the limit of {MAX_NESTING}") from None
        except ValueError:
            raise AnswersError(f"{path}, line {line}: a number is too long to read") from None
        if isinstance(value, list):
            yield from ((f"{path}, row {number}", row) for number, row in enumerate(value, 1))
        else:
            yield f"{path}, line {line}", value
        position = _skip(text, position)
        if (in_prose or isinstance(value, list)) and not _JSON_PUNCTUATION.search(text, position):
            return


def _is_header(cells: list[str]) -> bool:
    names = {field_name(cell) for cell in cells}
    return not names.isdisjoint(ID_FIELDS) and not names.isdisjoint(REPLY_FIELDS + MEMORY_FIELDS)


def _header(line: str, delimiter: str) -> list[str] | None:
    cells = [cell.strip().strip("\"'") for cell in line.split(delimiter)]
    return [field_name(cell) for cell in cells] if _is_header(cells) else None


def _delimiter(text: str) -> str | None:
    lines = islice(io.StringIO(text), _MOST_TITLE_ROWS)
    return next((mark for line in lines for mark in ",;\t|" if _header(line, mark)), None)


def _table_rows(text: str, delimiter: str, path: Path) -> list[tuple[str, dict[str, str]]]:
    lines = io.StringIO(text.rstrip("\x1a"))
    titles = next(number for number, line in enumerate(lines) if _header(line, delimiter))
    lines.seek(0)
    reader = csv.reader(islice(lines, titles, None), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[tuple[str, dict[str, str]]] = []
    place = f"{path}, line {titles + 1}"
    limit = csv.field_size_limit(min(len(text) + 1, 2**31 - 1))
    try:
        header = [field_name(cell) for cell in next(reader)]
        for name in ("id", *REPLY_FIELDS, *MEMORY_FIELDS):
            if header.count(name) > 1:
                raise AnswersError(f"{place}: two columns are named {name!r}; keep one")
        while True:
            place = f"{path}, line {titles + reader.line_num + 1}"
            cells = next(reader, None)
            if cells is None:
                return rows
            if any(map(str.strip, cells[len(header) :])):
                raise AnswersError(
                    f"{place}: more cells than columns; put quotes round a reply that holds {delimiter!r}"
                )
            if any(map(str.strip, cells)) and not _is_header(cells) and cells[0].strip() != "```":
                # Some spreadsheets leave off a row's last cells when they are empty.
                rows.append((place, dict(zip(header, [*cells, *[""] * len(header)], strict=False))))
    except csv.Error as error:
        raise AnswersError(f"{place}: a quoted cell is broken ({error})") from None
    finally:
        csv.field_size_limit(limit)
