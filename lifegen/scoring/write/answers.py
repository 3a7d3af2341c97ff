"""From an answer row to the passport that it leaves."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import define, field

from lifegen.schema.passport import ENTRY_FORM, MAX_ENTRIES, Applied, Edit, PassportEntry, apply_operations
from lifegen.scoring.forms import content_of
from lifegen.scoring.jsontext import Unreadable, extract_json, without_reasoning
from lifegen.scoring.write.dumps import Dump

_WRAPPERS = ("passport", "operations", "ops", "edits", "entries", "memories", "results")
# JSON opens a line, ends a reply or lists objects. Other brackets, as in "- [] call the bank", are part of a note.
_JSON = re.compile(r"""^[^\S\n]*(?:\{\s*["'}]|\[\s*(?:\[\s*)?(?:["']|\]\W*$))|\[\s*\{|: \[(?:\]|".*\])\W*\Z""", re.M)


@define
class Submission(Dump):
    """`operations` is None when only the final passport was given."""

    deleted: list[PassportEntry] = field(factory=list)
    operations: int | None = None
    bad_operations: int = 0


def submission_of(row: Mapping[str, Any], most_batches: int) -> Submission | None:
    """None if the row is blank. Given both, the passport is judged and the operations only counted."""
    passport, operations = (None if _is_blank(row.get(name)) else row[name] for name in ("passport", "operations"))
    if passport is None and operations is None:
        if _is_blank(row.get("reply")):
            return None
        reply = _parsed(row["reply"])
        passport, operations = (None, reply) if _holds_operations(reply) else (reply, None)
    submission = Submission() if operations is None else _replayed(_listed(operations), most_batches)
    if passport is not None:
        submission.entries = []
        submission.read(_parsed(passport))
        if (size := len(submission.entries) + len(submission.scraps)) > MAX_ENTRIES:
            raise Unreadable(f"The passport has {size:,} entries, and the limit is {MAX_ENTRIES:,}.")
        if size and not submission.entries:
            raise Unreadable(f"No entry of the passport can be read. {ENTRY_FORM}")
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
        applied, count = apply_batch(tuple(submission.entries), batch)
        submission.entries = list(applied.passport)
        submission.deleted += applied.deleted
        submission.bad_operations += len(applied.skipped)
        total += count
    submission.operations = total
    return submission


def _parsed(given: Any) -> Any:
    """The JSON or JSON Lines that a text holds, or else the text itself, as notes."""
    if not isinstance(given, str):
        return given
    lines = given.strip().split("\n")
    if lines[1:] and all(line.startswith("{") for line in lines):
        return [extract_json(line) for line in lines]
    return extract_json(given) if _JSON.search(given) else without_reasoning(given)


def _holds_operations(given: Any) -> bool:
    if isinstance(given, Mapping):
        return _is_operation(given) or any(_holds_operations(given.get(name)) for name in _WRAPPERS)
    return isinstance(given, list | tuple) and any(
        each == [] or _is_operation(each) or _holds_operations(each) for each in given
    )


def _listed(given: Any) -> list[Any]:
    found = extract_json(given) if isinstance(given, str) else given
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
