"""Bring a memory of any common shape to passport entries. docs/tasks.md lists the shapes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from attrs import define, field

from lifegen.schema.passport import MAX_FIELD_CHARACTERS, BadEntry, PassportEntry, read_entry
from lifegen.scoring.answerfile import field_name
from lifegen.scoring.answers import plain

_WRAPPERS = ("passport", "entries", "memories", "results", "edges", "blocks")
_PARTS = ("relations", "entities", "profile")
_TEXTS = ("value", "text", "memory", "content", "fact", "observations")
_KNOWN = {*_TEXTS, "subject", "attribute", "valid_from", "valid_until", "due", "source", "entry", "label", "key"}
_TRIPLES = (
    ("subject", "predicate", "object"), ("subject", "relation", "object"), ("head", "relation", "tail"),
    ("source", "relationship", "target"), ("source", "relationship", "destination"), ("from", "relationtype", "to"),
)  # fmt: skip
_DAYS = {
    **dict.fromkeys(("valid_at", "validfrom", "start", "start_date", "from", "since"), "valid_from"),
    **dict.fromkeys(("valid_to", "validuntil", "end", "end_date", "to", "until", "expiration_date"), "valid_until"),
}
_BOOKKEEPING = re.compile(r"(?:.*_)?(?:ids?|uuid|hash|at|in|embedding|scores?|limit)|namespace|kind|type|entitytype")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_LINE = re.compile(r"(\s*)(#+ |[-*+\u2022] |\d{1,3}[.)] )?\s*(?:\[[ x]?\] )?(.*)")
_SENTENCE_END = re.compile(r"(?<=[a-z\d]{2}[.!?]) (?!(?:He|She|They|It|This|That|His|Her|Their)\b)(?=[A-Z])|; ")
_TABLE = re.compile(r"^(?=.*\|)(.*+)\n(?=.*\|)(?=.*-)[-|: ]++$((?:\n(?=.*\|).*+)*)", re.MULTILINE)
_MOST_LINES_IN_A_VALUE = 5
_MOST_SENTENCES_IN_A_NOTE = 3


@define
class Dump:
    """`scraps` are malformed entries and `asides` the fields that are not read. Both can betray a forgotten value."""

    entries: list[PassportEntry] = field(factory=list)
    scraps: list[PassportEntry] = field(factory=list)
    asides: list[PassportEntry] = field(factory=list)
    unread_fields: Counter[str] = field(factory=Counter)
    is_free_form: bool = False

    def read(self, given: Any, label: str = "") -> None:
        """`label` is the keys that lead to `given`, as in "sister city"."""
        match given := plain(given):
            case Mapping():
                self._object({str(name).lower(): plain(value) for name, value in given.items()}, label)
            case list() | tuple():
                for row in given:
                    self._row(row if isinstance(row, PassportEntry) else plain(row), label)
            case str() if not label:
                self.is_free_form = True
                self._lines({}, given)
            case _ if given not in (None, "", False):
                self._entry({"attribute": label, "value": given})

    def _row(self, row: Any, label: str) -> None:
        match row:
            case PassportEntry():
                self.entries.append(row)
            case [str(subject), str(attribute), str() | int() | float() as value]:
                self._entry({"subject": subject, "attribute": attribute, "value": value})
            case [str(), inner] if isinstance(plain(inner), Mapping):  # LangMem pairs each memory with its id.
                self.read(inner, label)
            case Mapping() if label and all(isinstance(each, str | int | float | None) for each in row.values()):
                self._object({str(name).lower(): value for name, value in row.items()}, label, is_record=True)
            case str():
                self._entry({"attribute": label, "value": row})
            case _ if label or isinstance(row, Mapping):
                self.read(row, label)
            case _:
                self.scraps.append(_whole(row))

    def _object(self, fields: dict[str, Any], label: str, *, is_record: bool = False) -> None:
        for names in _TRIPLES:
            if fields.keys() >= set(names):
                fields |= {
                    new: fields.pop(old) for new, old in zip(("subject", "attribute", "value"), names, strict=True)
                }
                if isinstance(value := fields["value"], str) and "@" not in value:
                    fields["value"] = value.replace("_", " ")  # A graph joins the words of a node's name.
        text = next((name for name in _TEXTS if name in fields), None)
        if wrapper := next((name for name in _WRAPPERS if isinstance(fields.get(name), list | tuple | Mapping)), None):
            for name, value in fields.items():
                if name == wrapper or name in _PARTS:
                    self.read(value, label)
                elif not _is_bookkeeping(name, value):
                    self.asides.append(_whole({name: value}))
        elif text == "observations":
            for each in texts_in(fields[text]):
                self._entry({"subject": fields.get("name"), "value": each})
        elif text and isinstance(fields[text], Mapping) and fields.keys().isdisjoint(("attribute", "valid_from")):
            self.read(fields[text], f"{label} {fields.get('subject') or ''}".strip())
        elif text or not fields.keys().isdisjoint(("attribute", "entry")):
            self._entry({"attribute": label or fields.get("key"), "value": fields.get(text or "")} | _dated(fields))
        elif is_record:
            pairs = (f"{name} {value}" for name, value in fields.items() if value and not _BOOKKEEPING.fullmatch(name))
            self._entry({"attribute": label, "value": ", ".join(pairs).replace("_", " ")})
        else:
            self.is_free_form = True
            for name, value in fields.items():
                if not _BOOKKEEPING.fullmatch(name) or name.endswith(("_in", "_at", "_type")):
                    self.read(value, label if name in _PARTS else f"{label} {name}".strip())

    def _entry(self, fields: dict[str, Any]) -> None:
        value = fields["value"]
        if unread := {name: fields[name] for name in fields.keys() - _KNOWN if any(texts_in({name: fields[name]}))}:
            self.unread_fields.update(unread.keys())
            self.asides.append(_whole(dict(sorted(unread.items()))))
        most = _MOST_LINES_IN_A_VALUE if fields.get("attribute") else 1
        if isinstance(value, str) and (len(value.strip().splitlines()) > most or "label" in fields):
            self._lines(fields, value)
        else:
            self._add(fields)

    def _lines(self, fields: dict[str, Any], text: str) -> None:
        """An entry for each line of Markdown, labelled with the headings and bullets above it."""
        above = {-1: str(fields.get("attribute") or fields.get("label") or "")}
        for line in _TABLE.sub(self._table, text.replace("**", "").replace("\r\n", "\n")).splitlines():
            indent, mark, words = _LINE.match(line).groups("")  # type: ignore[union-attr]
            if not re.search(r"\w", words) or words.startswith("```"):
                continue
            is_heading = mark.startswith("#")
            depth = len(mark) if is_heading else 10 + len(indent) + bool(mark)
            above = {level: name for level, name in above.items() if level < depth}
            label = " ".join(filter(None, above.values()))
            if is_heading or words.endswith(":"):
                self.asides.append(_whole(words))
            else:
                sentences = _SENTENCE_END.split(words.strip("| ").replace(" | ", ": "))
                for each in sentences if len(sentences) > _MOST_SENTENCES_IN_A_NOTE else [" ".join(sentences)]:
                    self._add(fields | {"attribute": label, "value": each})
            if mark or words.endswith(":"):
                above[depth] = words.rstrip(":")

    def _table(self, table: re.Match[str]) -> str:
        """Read a table whose columns are an entry's fields. Of any other, give back the rows, to be read as lines."""
        names, *rows = (
            [cell.strip() for cell in line.strip().strip("|").split("|")] for line in (table[1] + table[2]).split("\n")
        )
        names = [field_name(name) for name in names]
        if not set(names) & set(_TEXTS) or not set(names) <= _KNOWN | _DAYS.keys():
            self.asides.append(_whole(table[1]))
            return table[2]
        for row in rows:
            self._object(dict(zip(names, row, strict=False)), "")
        return ""

    def _add(self, fields: dict[str, Any]) -> None:
        try:
            self.entries.append(read_entry({name: value for name, value in fields.items() if value is not None}))
        except BadEntry:
            self.scraps.append(_whole(fields))


def texts_in(given: Any) -> Iterator[str]:
    """Every text in a dump, but for its ids and timestamps."""
    match given := plain(given):
        case str():
            yield given
        case Mapping():
            yield from texts_in([value for name, value in given.items() if not _is_bookkeeping(str(name), value)])
        case list() | tuple():
            yield from (text for each in given for text in texts_in(each))


def _is_bookkeeping(name: str, value: Any) -> bool:
    return bool(_BOOKKEEPING.fullmatch(name)) or (name.endswith("_time") and bool(_ISO_DAY.match(str(value))))


def _whole(given: Any) -> PassportEntry:
    return PassportEntry("", "", " ".join(texts_in(given))[:MAX_FIELD_CHARACTERS])


def _dated(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields, with the first and last day under the passport's names."""
    for name, own in _DAYS.items():
        if not fields.get(own) and _ISO_DAY.match(str(fields.get(name))):
            fields[own] = fields.pop(name)
    with suppress(ValueError, OverflowError):
        # Graphiti gives the first moment at which a fact is false.
        last = (datetime.fromisoformat(str(fields.get("invalid_at"))) - timedelta.resolution).date().isoformat()
        fields["valid_until"] = max(last, str(fields.get("valid_from") or "")[:10])
    return fields
