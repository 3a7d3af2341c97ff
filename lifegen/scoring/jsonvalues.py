"""Read the JSON values of an answers file one at a time, past comments, code fences and prose."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from lifegen.scoring.jsontext import MAX_NESTING
from lifegen.scoring.textfile import AnswersError

_CHUNK_CHARACTERS = 2**16
_OPENING = re.compile(r"\{\s*+[\"'}]|\[\s*+[\[\]{]")
_FIRST_TWO_MARKS = re.compile(r"\S\s*+\S")
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff\x1a\x1e]|```\w*+|(?://|#)[^\n]*+)*+")
_PUNCTUATION = re.compile(r'[{}]|":')


class JsonObject(dict[str, Any]):
    """Keeps every pair, since a plain dict would hide an id that is given twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.doubled_pairs = pairs if len(pairs) > len(self) else None


class _Window:
    """The part of a file that is being read. It ends with a whole line, so only a string can be cut in two."""

    def __init__(self, file: TextIO) -> None:
        file.seek(0)
        self._file = file
        self._decoder = json.JSONDecoder(object_pairs_hook=JsonObject, strict=False)
        self.text, self.position, self.line = "", 0, 1

    @property
    def is_spent(self) -> bool:
        return self.position == len(self.text)

    def move_to(self, position: int) -> None:
        self.line, self.position = self.line_at(position), position

    def line_at(self, position: int) -> int:
        return self.line + self.text.count("\n", self.position, position)

    def search(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        while not (found := pattern.search(self.text, self.position)) and self._read_on():
            pass
        return found

    def skip_gap(self) -> bool:
        """Move to the next value or the end of the file, and say whether a code fence was on the way."""
        is_fenced = False
        while gap := _BETWEEN_VALUES.match(self.text, self.position):
            is_fenced |= "```" in gap[0]
            self.move_to(gap.end())
            if not self.is_spent or not self._read_on():
                break
        return is_fenced

    def take_value(self) -> Any:
        while True:
            try:
                value, end = self._decoder.raw_decode(self.text, self.position)
            except json.JSONDecodeError as error:
                is_cut_short = error.pos == len(self.text) or error.msg.startswith("Unterminated string")
                if not is_cut_short or not self._read_on():
                    raise
            else:
                self.move_to(end)
                return value

    def _read_on(self) -> bool:
        # The window doubles, so that a long value takes linear time although each try starts it again.
        more = self._file.read(max(_CHUNK_CHARACTERS, len(self.text) - self.position)) + self._file.readline()
        if more:
            self.text, self.position = self.text[self.position :] + more, 0
        return bool(more)


def opens_with_json(file: TextIO) -> bool:
    window = _Window(file)
    window.skip_gap()
    marks = window.search(_FIRST_TWO_MARKS)
    return bool(marks and _OPENING.match(marks[0]))


def json_values(file: TextIO, path: Path) -> Iterator[tuple[str, Any]]:
    """Yield each value, or each row of an array, after its place in the file."""
    window = _Window(file)
    in_prose = window.skip_gap()
    if window.is_spent:
        return
    opening = window.search(_OPENING)
    if not opening:
        raise AnswersError(f"{path} is neither JSON nor a table with the columns 'id' and 'reply' (or 'passport')")
    if opening.start() > window.position and not _PUNCTUATION.search(window.text, window.position, opening.start()):
        window.move_to(opening.start())
        in_prose = True
    while not window.is_spent:
        line, value = window.line, _next_value(window, path)
        if isinstance(value, list):
            yield from ((f"{path}, row {number}", row) for number, row in enumerate(value, 1))
        else:
            yield f"{path}, line {line}", value
        window.skip_gap()
        # Words after the last line of plain JSON Lines are a damaged row, and no closing remark.
        if (in_prose or isinstance(value, list)) and not window.search(_PUNCTUATION):
            return


def _next_value(window: _Window, path: Path) -> Any:
    line = window.line
    try:
        return window.take_value()
    except json.JSONDecodeError as error:
        noticed = window.line_at(error.pos)
        # A row that is cut short is only noticed on the line after it.
        at = line if window.text[window.position] == "{" and noticed == line + 1 else noticed
        raise AnswersError(f"{path}, line {at}: not valid JSON ({error.msg.removesuffix(' at')})") from None
    except RecursionError:
        raise AnswersError(f"{path}, line {line}: nested deeper than the limit of {MAX_NESTING}") from None
    except ValueError:
        raise AnswersError(f"{path}, line {line}: a number is too long to read") from None
