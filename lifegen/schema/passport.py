"""The `write` task's memory, the operations on it, and the correct ones. docs/tasks.md has the rules."""

import re
from calendar import monthrange
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Any, Literal

from attrs import evolve, frozen

from lifegen.schema.arguments import checked
from lifegen.schema.errors import LifegenError
from lifegen.schema.rows import USER
from lifegen.schema.text import is_null

OpName = Literal["add", "update", "delete"]
BATCH_SIZE = 3
MAX_FIELD_CHARACTERS = 10_000
MAX_ENTRIES = 5_000
DAY_FORM = "Dates must be YYYY-MM-DD or null, since 03/04/2027 could be either of two days."
ENTRY_FORM = f"A passport is a JSON list of entries, each with a value. {DAY_FORM}"

_DAYS = ("valid_from", "valid_until")
_FIELDS = ("subject", "attribute", "value", *_DAYS, "source")
_SENTENCE_FIELDS = ("text", "memory", "content", "fact")
_NO_DAY = ("", "null", "none", "unknown", "n/a", "present", "ongoing")
_YEAR_FIRST = re.compile(r"(\d{4})(?:(?:-|[/.](?=\d\d?[/.]))(\d\d?)(?:[-/.](\d\d?)(?:[t ]\d.*)?)?)?")
# With the month in words. In 03/04/2027 either number could be the month, so that is not read.
_IN_WORDS = re.compile(r"(?=.*\b\d{4}\b).*\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)")
_NUMBERED_ID = re.compile(r"m(\d{1,9})")


class BadEntry(LifegenError):
    """An entry or an operation cannot be used."""


@frozen(slots=False)
class PassportEntry:
    """One thing remembered, from `valid_from` to `valid_until` inclusive. A missing day leaves that end open."""

    subject: str
    attribute: str
    value: str
    valid_from: date | None = None
    valid_until: date | None = None
    source: str | None = None
    id: str = ""

    def holds_on(self, day: date) -> bool:
        return (self.valid_from or date.min) <= day <= (self.valid_until or date.max)

    def row(self) -> dict[str, str | None]:
        """The entry as plain JSON."""
        fields = {name: getattr(self, name) for name in ("id", *_FIELDS)}
        return {name: None if value is None else str(value) for name, value in fields.items()}


@frozen(slots=False)
class Edit:
    """One correct operation, called for by an item. It holds the entry as it then stands, or stood if deleted."""

    story_id: str
    item_id: str
    op: OpName
    entry_id: str
    subject: str
    attribute: str
    value: str
    valid_from: date | None
    valid_until: date | None
    source: str

    @property
    def entry(self) -> PassportEntry:
        return PassportEntry(
            self.subject, self.attribute, self.value, self.valid_from, self.valid_until, self.source, self.entry_id
        )

    def operation(self) -> dict[str, str | None]:
        """The operation as a system would return it."""
        return {"op": self.op, "id": self.entry_id} | ({} if self.op == "delete" else self.entry.row())


@frozen
class Applied:
    """A passport after some operations, with the reason for each one that was skipped, and the entries deleted."""

    passport: tuple[PassportEntry, ...]
    skipped: tuple[str, ...] = ()
    deleted: tuple[PassportEntry, ...] = ()

    def rows(self) -> list[dict[str, str | None]]:
        """The passport as plain JSON."""
        return [entry.row() for entry in self.passport]


@checked
def apply_operations(passport: Iterable[Any], operations: Iterable[Any]) -> Applied:
    """Apply `add`, `update` and `delete` operations in order, to a copy of the passport.

    A bad operation is skipped whole, and `skipped` says why. Every entry comes back with an `id`.
    """
    for name, given in (("passport", passport), ("operations", operations)):
        if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
            raise LifegenError(f"{name} must be a list, not {type(given).__name__}")
    store = _Store([read_entry(entry) for entry in passport])
    skipped = []
    for number, operation in enumerate(operations, start=1):
        try:
            store.apply(operation.operation() if isinstance(operation, Edit) else operation)
        except BadEntry as error:
            skipped.append(f"operation {number}: {error}")
    return Applied(tuple(store.entries.values()), tuple(skipped), tuple(store.deleted))


def read_entry(given: Any) -> PassportEntry:
    """An entry from a mapping of its fields, or from a plain sentence, which has no subject or attribute."""
    if isinstance(given, PassportEntry):
        return given
    if not isinstance(given, str | Mapping):
        raise BadEntry(f"an entry must be an object or a sentence, not {type(given).__name__}")
    fields = {"value": given} if isinstance(given, str) else _flattened(given)
    blank = PassportEntry(USER if fields.get("attribute") else "", "", "", id=_text(fields.get("id"), "id"))
    return _changed(blank, fields)


class _Store:
    def __init__(self, entries: list[PassportEntry]) -> None:
        self.entries: dict[str, PassportEntry] = {}
        self.deleted: list[PassportEntry] = []
        self._highest = max((_number(entry.id) for entry in entries), default=0)
        for entry in entries:
            self._add(evolve(entry, id="") if entry.id in self.entries else entry)

    def apply(self, operation: Any) -> None:
        if not isinstance(operation, Mapping):
            raise BadEntry(f"an operation must be an object, not {type(operation).__name__}")
        fields = _flattened(operation)
        match _text(fields.get("op"), "op").lower():
            case "add":
                self._add(read_entry(fields))
            case "update":
                target = self._target(fields, ("subject", "attribute"))
                self.entries[target.id] = _changed(target, fields)
            case "delete":
                self.deleted.append(self.entries.pop(self._target(fields, ("subject", "attribute", "value")).id))
            case other:
                raise BadEntry(f"op must be add, update or delete, not {other[:40]!r}")

    def _add(self, entry: PassportEntry) -> None:
        if entry.id in self.entries:
            raise BadEntry(f"the id {entry.id[:40]!r} is taken")
        if len(self.entries) >= MAX_ENTRIES:
            raise BadEntry(f"a passport may hold {MAX_ENTRIES:,} entries at most")
        entry = entry if entry.id else evolve(entry, id=f"m{self._highest + 1}")
        self._highest = max(self._highest, _number(entry.id))
        self.entries[entry.id] = entry

    def _target(self, fields: Mapping[str, Any], needed: tuple[str, ...]) -> PassportEntry:
        """The entry with this id or, failing an id, the only one that the other fields describe."""
        if wanted := _text(fields.get("id"), "id"):
            if wanted not in self.entries:
                raise BadEntry(f"no entry has the id {wanted[:40]!r}")
            return self.entries[wanted]
        given = {name: _text(fields.get(name), name).casefold() for name in ("subject", "attribute", "value")}
        if not given["attribute"] and not given["value"]:
            raise BadEntry("it names no entry: give an id")
        found = list(self.entries.values())
        for name, text in given.items():
            narrowed = [entry for entry in found if getattr(entry, name).casefold() == text]
            # In an update the value may be the new one, and then it matches nothing.
            if text and (narrowed or name in needed):
                found = narrowed
        if len(found) != 1 or not (given["attribute"] or found[0].value.casefold() == given["value"]):
            raise BadEntry("it does not describe exactly one entry: give an id")
        return found[0]


def _flattened(given: Mapping[Any, Any]) -> dict[str, Any]:
    """The fields in lower case, with any that are nested under `entry` brought up."""
    fields = {str(name).lower(): value for name, value in given.items()}
    if isinstance(inner := fields.pop("entry", None), Mapping):
        fields = {str(name).lower(): value for name, value in inner.items()} | fields
    return {"value": next((fields[name] for name in _SENTENCE_FIELDS if name in fields), None)} | fields


def _changed(entry: PassportEntry, fields: Mapping[str, Any]) -> PassportEntry:
    changes: dict[str, Any] = {name: _day(fields[name], name) for name in _DAYS if name in fields}
    # Only a day can be cleared, so that a null elsewhere means "as it was".
    changes |= {name: text for name in _FIELDS if name not in _DAYS and (text := _text(fields.get(name), name))}
    entry = evolve(entry, **changes)
    if not entry.value:
        raise BadEntry("an entry needs a value")
    with suppress(BadEntry):
        # The correct operations keep a deadline in the value too.
        if due := _day(fields.get("due"), "due"):
            entry = evolve(entry, value=f"{entry.value.partition(', due ')[0]}, due {due}")
    if entry.valid_from and entry.valid_until and entry.valid_until < entry.valid_from:
        raise BadEntry(f"valid_until ({entry.valid_until}) is before valid_from ({entry.valid_from})")
    return entry


def _text(value: Any, name: str) -> str:
    if isinstance(value, Mapping) and name == "value":
        value = [part for pair in value.items() for part in pair]
    parts = value if isinstance(value, list | tuple) and name == "value" else [value]
    if not all(is_null(part) or isinstance(part, str | int | float | date) for part in parts):
        raise BadEntry(f"{name} must be text")
    if any(isinstance(part, int) and abs(part) > 10**30 for part in parts):
        raise BadEntry(f"{name} is too large a number")
    text = ", ".join(str(part) for part in parts if not is_null(part)).strip()
    if len(text) > MAX_FIELD_CHARACTERS:
        raise BadEntry(f"{name} is over {MAX_FIELD_CHARACTERS:,} characters long")
    return text


def _day(value: Any, name: str) -> date | None:
    if isinstance(value, date) and not is_null(value):
        return value.date() if isinstance(value, datetime) else value
    text = _text(value, name).lower()
    if text in _NO_DAY:
        return None
    # A bare year or month stands for the whole of it.
    is_first = name == "valid_from"
    with suppress(ValueError, OverflowError):
        if found := _YEAR_FIRST.fullmatch(text):
            year, month = int(found[1]), int(found[2] or (1 if is_first else 12))
            return date(year, month, int(found[3] or (1 if is_first else monthrange(year, month)[1])))
        if _IN_WORDS.match(text):
            from dateutil.parser import parse

            return parse(text, default=datetime(1, 1, 1 if is_first else 31), ignoretz=True).date()
    raise BadEntry(f"{name} must be null or a real date written as YYYY-MM-DD, not {text[:40]!r}")


def _number(entry_id: str) -> int:
    found = _NUMBERED_ID.fullmatch(entry_id)
    return int(found[1]) if found else 0
