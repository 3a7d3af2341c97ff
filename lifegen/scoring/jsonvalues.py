"""Read the JSON values of an answers file one at a time, past comments, code fences and prose."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TextIO

from lifegen.scoring.jsontext import MAX_NESTING
from lifegen.scoring.textfile import AnswersError

_CHUNK_CHARACTERS = 2**16
_OPENING = re.compile(r"\{\s*+[\"'}]|\[\s*+[\[\]{]")
_PUNCTUATION = re.compile(r'[{}]|":')
# What may stand between two values. It matches only if something else follows.
_GAP = re.compile(r"(?:[\s,\ufeff\x1a\x1e]|```\w*+|(?://|#)[^\n]*+)*+(?=\S)")
_FIRST_TWO_MARKS = re.compile(rf"{_GAP.pattern}(\S\s*+\S)")


class JsonObject(dict[str, Any]):
    """Keeps every pair, since a plain dict would hide an id that is given twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.doubled_pairs = pairs if len(pairs) > len(self) else None


_DECODER = json.JSONDecoder(object_pairs_hook=JsonObject, strict=False)


class _Window:
    """The part of a file that is being read. It ends with a whole line, so only a string can be cut in two."""

    def __init__(self, file: TextIO) -> None:
        file.seek(0)
        self._file = file
        self.text, self.position, self.line = "", 0, 1

    def move_to(self, position: int) -> None:
        self.line += self.text.count("\n", self.position, position)
        self.position = position

    def find(self, look: Callable[[str, int], re.Match[str] | None]) -> re.Match[str] | None:
        """Read on until `look`, a pattern's `match` or `search`, succeeds or the file ends."""
        while not (found := look(self.text, self.position)) and self.read_on():
            pass
        return found

    def read_on(self) -> bool:
        # The window doubles, so that a long value takes linear time although each try starts it again.
        if more := self._file.read(max(_CHUNK_CHARACTERS, len(self.text) - self.position)) + self._file.readline():
            self.text, self.position = self.text[self.position :] + more, 0
        return bool(more)


def opens_with_json(file: TextIO) -> bool:
    marks = _Window(file).find(_FIRST_TWO_MARKS.match)
    return bool(marks and _OPENING.match(marks[1]))


def json_values(file: TextIO, path: Path) -> Iterator[tuple[str, Any]]:
    """Yield each value, or each row of an array, after its place in the file."""
    window = _Window(file)
    if not (gap := window.find(_GAP.match)):
        return
    window.move_to(gap.end())
    if not (opening := window.find(_OPENING.search)):
        raise AnswersError(f"{path} is neither JSON nor a table with the columns 'id' and 'reply' (or 'passport')")
    in_prose = "```" in gap[0]
    if opening.start() > window.position and not _PUNCTUATION.search(window.text, window.position, opening.start()):
        window.move_to(opening.start())
        in_prose = True
    while True:
        line, value = window.line, _take_value(window, path)
        if isinstance(value, list):
            yield from ((f"{path}, row {number}", row) for number, row in enumerate(value, 1))
        else:
            yield f"{path}, line {line}", value
        if not (gap := window.find(_GAP.match)):
            return
        window.move_to(gap.end())
        # Words after the last line of plain JSON Lines are a damaged row, and no closing remark.
        if (in_prose or isinstance(value, list)) and not window.find(_PUNCTUATION.search):
            return


def _take_value(window: _Window, path: Path) -> Any:
    while True:
        try:
            value, end = _DECODER.raw_decode(window.text, window.position)
            window.move_to(end)
            return value
        except json.JSONDecodeError as error:
            is_cut_short = error.pos == len(window.text) or error.msg.startswith("Unterminated string")
            if is_cut_short and window.read_on():
                continue
            # A row that is cut short is only noticed on the line after it.
            if window.text[window.position] != "{" or window.text.count("\n", window.position, error.pos) != 1:
                window.move_to(error.pos)
            fault = f"not valid JSON ({error.msg.removesuffix(' at')})"
        except RecursionError:
            fault = f"nested deeper than the limit of {MAX_NESTING}"
        except ValueError:
            fault = "a number is too long to read"
        raise AnswersError(f"{path}, line {window.line}: {fault}")
