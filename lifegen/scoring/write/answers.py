"""From an answer row to the passport that it leaves."""

from collections.abc import Mapping
from typing import Any

from attrs import define, field

from lifegen.schema.errors import LifegenError
from lifegen.schema.passport import (
    ENTRY_FORM,
    MAX_ENTRIES,
    MAX_FIELD_CHARACTERS,
    Applied,
    BadEntry,
    Edit,
    PassportEntry,
    apply_operations,
    read_entry,
)
from lifegen.scoring.forms import content_of
from lifegen.scoring.jsontext import JsonTextError, extract_json

_WRAPPERS = ("passport", "operations", "ops", "edits", "entries", "memories", "results")


class Unreadable(LifegenError):
    """An answer holds no passport. The message serves as a failure's reason."""


@define
class Submission:
    """`operations` is None when only the final passport was given."""

    passport: tuple[PassportEntry, ...] = ()
    scraps: list[PassportEntry] = field(factory=list)
    deleted: list[PassportEntry] = field(factory=list)
    operations: int | None = None
    bad_operations: int = 0


def submission_of(row: Mapping[str, Any], most_batches: int) -> Submission | None:
    """None if the row is blank. Given both, the passport is judged and the operations only counted."""
    passport, operations = (None if _is_blank(row.get(name)) else row[name] for name in ("passport", "operations"))
    if passport is None and operations is None:
        if _is_blank(row.get("reply")):
            return None
        listed = _listed(row["reply"])
        is_operations = any(isinstance(each, list) or _is_operation(each) for each in listed)
        passport, operations = (None, listed) if is_operations else (listed, None)
    submission = Submission() if operations is None else _replayed(_listed(operations), most_batches)
    if passport is not None:
        _read_passport(_listed(passport), submission)
    return submission


def apply_batch(passport: tuple[PassportEntry, ...], reply: Any) -> tuple[Applied, int]:
    """Apply one batch's operations, and count them. A reply that cannot be read is one bad operation."""
    reply = content_of(reply)
    try:
        operations = [] if _is_blank(reply) else _listed(reply)
    except Unreadable as error:
        return Applied(passport, (str(error),)), 1
    return apply_operations(passport, operations), len(operations)


def _replayed(batches: list[Any], most_batches: int) -> Submission:
    if any(map(_is_operation, batches)) and not any(isinstance(each, list) for each in batches):
        batches = [batches]
    if len(batches) > most_batches:
        raise Unreadable(f"The answer has {len(batches):,} batches, and the story only {most_batches:,} items.")
    submission, total = Submission(), 0
    for batch in batches:
        applied, count = apply_batch(submission.passport, batch)
        submission.passport = applied.passport
        submission.deleted += applied.deleted
        submission.bad_operations += len(applied.skipped)
        total += count
    submission.operations = total
    return submission


def _read_passport(rows: list[Any], submission: Submission) -> None:
    if len(rows) > MAX_ENTRIES:
        raise Unreadable(f"The passport has {len(rows):,} entries, and the limit is {MAX_ENTRIES:,}.")
    entries = []
    for row in rows:
        try:
            entries.append(read_entry(row))
        except BadEntry:
            parts = row.values() if isinstance(row, Mapping) else row if isinstance(row, list) else [row]
            text = " ".join(part for part in parts if isinstance(part, str))
            submission.scraps.append(PassportEntry("", "", text[:MAX_FIELD_CHARACTERS]))
    if rows and not entries:
        raise Unreadable(f"No entry of the passport can be read. {ENTRY_FORM}")
    submission.passport = tuple(entries)


def _listed(given: Any) -> list[Any]:
    try:
        found = extract_json(given) if isinstance(given, str) else given
    except JsonTextError as error:
        raise Unreadable(str(error)) from error
    if _is_operation(found):
        return [found]
    if isinstance(found, Mapping):
        found = next((found[name] for name in _WRAPPERS if name in found), found)
    if not isinstance(found, list | tuple):
        raise Unreadable(f"The answer must be a list, not {type(found).__name__}.")
    return list(found)


def _is_operation(given: Any) -> bool:
    return isinstance(given, Edit) or (isinstance(given, Mapping) and "op" in given)


def _is_blank(given: Any) -> bool:
    return given is None or (isinstance(given, str) and not given.strip())
