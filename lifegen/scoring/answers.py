"""Bring answers of every accepted shape to one: a row for each id, which knows where it came from."""

import dataclasses
import json
import os
import re
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import attrs

from lifegen.schema.story import Story
from lifegen.schema.text import is_null
from lifegen.scoring.answerfile import ANSWER_FIELDS, ID_FIELDS, MEMORY_FIELDS, REPLY_FIELDS, field_name, read_file
from lifegen.scoring.diskdict import DiskDict
from lifegen.scoring.forms import content_of, from_python
from lifegen.scoring.jsontext import MAX_NESTING, within_limit
from lifegen.scoring.textfile import AnswersError

AnswerSource = str | os.PathLike[str] | Iterable[Mapping[str, Any]] | Mapping[str, Any]

_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?e\+\d+|\d{15}0")


class AnswerSheet:
    """The answers to a task, of which each story claims its own. For `write` they are passports or operations."""

    def __init__(self, source: AnswerSource, task: str) -> None:
        self.notes: list[str] = []
        self._task, self._is_any_claimed, self._likely_owner = task, False, "another dataset"
        self._answers: DiskDict[dict[str, Any]] = DiskDict()
        # The number and place of each row that no story has claimed, with those whose answer is null.
        self._unclaimed: DiskDict[tuple[int, str]] = DiskDict()
        # Closed here, or an error's traceback would keep the file open.
        with closing(_values(source, self.notes)) as values:
            rows = (row for place, value in values for row in _unpack(place, value))
            for number, (place, fields) in enumerate(rows):
                key = _id_of(fields, place)
                if first := self._unclaimed.get(key):
                    raise AnswersError(f"{place}: the id {key!r:.44} is answered twice (first at {first[1]})")
                self._unclaimed[key] = number, place
                if answer := _memory_of(fields, place) if task == "write" else _reply_of(fields, place, task):
                    self._answers[key] = answer
        if isinstance(source, str | os.PathLike) and all(each == {"reply": ""} for each in self._answers.values()):
            self.notes.append(f"{os.fspath(source)} holds no answers, or only empty ones.")

    def claim(self, story: Story) -> dict[str, dict[str, Any]]:
        """The story's answers by id. Those ids are now known to be the data's."""
        ids = {
            "ask": [probe.probe_id for probe in story.probes],
            "write": [story.story_id],
            "read": [read.read_id for read in story.reads],
            "reconcile": [case.case_id for case in story.cases],
        }
        own = ids["ask" if self._task == "retrieve" else self._task]
        for key in own:
            self._is_any_claimed |= bool(self._unclaimed.pop(key, None))
        if not self._is_any_claimed:
            others = (f"the task {task!r}" for task in ids if any(key in self._unclaimed for key in ids[task]))
            self._likely_owner = next(others, self._likely_owner)
        return {key: answer for key in own if (answer := self._answers.get(key))}

    def check_all_claimed(self) -> None:
        """After the last story, an id that is left is one that the task does not have in the data."""
        if not self._unclaimed:
            return
        key, (_, place) = min(self._unclaimed.items(), key=lambda item: item[1])
        fault = f"{place}: unknown id {key!r:.44}"
        if not self._is_any_claimed:
            cause = f"no id belongs to {self._task!r} in this data, so these are answers to {self._likely_owner}"
            raise AnswersError(f"{fault}; {cause}")
        if more := len(self._unclaimed) - 1:
            fault += f" (and {more:,} more)"
        if _ROUNDED_ID.fullmatch(key):
            raise AnswersError(f"{fault}; a spreadsheet may have taken it for a number, so import that column as text")
        raise AnswersError(f"{fault}; the task {self._task!r} has no such id in this data")


def as_text(reply: object) -> str:
    """A reply that was saved as a number or as JSON is graded as the text that it stands for."""
    return reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False, default=_plain)


def plain(value: Any) -> Any:
    """A library's object as the mapping or list that it stands for. Anything else comes back as it is."""
    if attrs.has(type(value)):
        return attrs.asdict(value)
    if dataclasses.is_dataclass(type(value)):
        return dataclasses.asdict(value)
    # pydantic's models have the first, and the items of a LangGraph store the second.
    if callable(dump := getattr(value, "model_dump", None) or getattr(value, "dict", None)):
        return dump()
    return list(value) if isinstance(value, Iterator) else value


def _plain(value: object) -> object:
    value = plain(value)
    return dict(value) if isinstance(value, Mapping) else value if isinstance(value, list) else str(value)


def _values(source: AnswerSource, notes: list[str]) -> Generator[tuple[str, object], None, None]:
    if isinstance(source, str | os.PathLike):
        yield from read_file(Path(source), notes.append)
    elif isinstance(source, Mapping):
        yield "answers", source
    elif isinstance(source, Iterable):
        # A data frame iterates over its column names.
        records = source.to_dict("records") if hasattr(source, "to_dict") and hasattr(source, "columns") else source
        yield from ((f"answers, row {number}", row) for number, row in enumerate(records, 1))
    else:
        raise AnswersError(f"answers must be a path, rows, or a mapping of id to reply, not {type(source).__name__}")


def _unpack(place: str, value: object) -> Iterator[tuple[str, dict[str, Any]]]:
    """A value is one row, a wrapper round a list of rows, or a mapping of id to answer."""
    if not isinstance(value, Mapping):
        raise AnswersError(f"{place}: a row must be an object with 'id' and 'reply', not {type(value).__name__}")
    fields = _named(value)
    if not fields.keys().isdisjoint(ID_FIELDS + ANSWER_FIELDS):
        yield place, fields
    elif wrapped := [rows for rows in value.values() if isinstance(rows, list) and rows and _holds_an_answer(rows[0])]:
        for number, row in enumerate(wrapped[0], 1):
            yield from _unpack(f"{place}, row {number}", row)
    else:
        for number, (key, answer) in enumerate(getattr(value, "doubled_pairs", None) or value.items(), 1):
            row = _named(answer) if _holds_an_answer(answer) else {"reply": answer}
            yield f"{place}, entry {number}", {**row, "id": key}


def _named(row: Mapping[Any, Any]) -> dict[str, Any]:
    return {field_name(name): value for name, value in row.items()}


def _holds_an_answer(value: object) -> bool:
    return isinstance(value, Mapping) and not _named(value).keys().isdisjoint(ANSWER_FIELDS)


def _id_of(fields: Mapping[str, Any], place: str) -> str:
    given = next((fields[name] for name in ID_FIELDS if name in fields), None)
    if not isinstance(given, str | int | float) or is_null(given) or not str(given).strip():
        raise AnswersError(f"{place}: the row has no 'id'")
    # Spreadsheets guard text with ' or ="…", and LongMemEval marks a question with no answer by "_abs".
    return str(given).strip().strip("'=\"").lower().removesuffix("_abs")


def _reply_of(fields: Mapping[str, Any], place: str, task: str) -> dict[str, Any]:
    names = ("item_ids", *REPLY_FIELDS) if task == "retrieve" else REPLY_FIELDS
    name = next((name for name in names if name in fields), None)
    if name is None:
        hint = "; a passport or operations answer the task 'write'" if fields.keys() & MEMORY_FIELDS else ""
        raise AnswersError(f"{place}: the row has no {names[0]!r}{hint}")
    _check_nesting(fields[name], place)
    reply = content_of(fields[name])
    return {} if reply is None else {"reply": within_limit(as_text(reply), f"{place}: the answer")}


def _memory_of(fields: Mapping[str, Any], place: str) -> dict[str, Any]:
    if fields.keys().isdisjoint(MEMORY_FIELDS + REPLY_FIELDS):
        raise AnswersError(f"{place}: the row has neither 'passport' nor 'operations'")
    memory: dict[str, Any] = {}
    for name in (*MEMORY_FIELDS, *REPLY_FIELDS):
        value = fields.get(name)
        # A passport's rows may have a `role`, as mem0's do, and are still no chat.
        value = value if name == "passport" and isinstance(value, list) else content_of(value)
        if value is None or (isinstance(value, str) and not within_limit(value, f"{place}: the answer").strip()):
            continue
        value = from_python(value) if name in MEMORY_FIELDS else value
        _check_nesting(value, place)
        memory.setdefault(name if name in MEMORY_FIELDS else "reply", value)
    return memory


def _check_nesting(value: object, place: str) -> None:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        holders = {id(item): item for item in level if isinstance(item, dict | list | tuple)}.values()
        if not holders:
            return
        level = [item for holder in holders for item in (holder.values() if isinstance(holder, dict) else holder)]
    raise AnswersError(f"{place}: nested deeper than the limit of {MAX_NESTING}")
