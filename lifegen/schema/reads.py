"""The rows of the `read` task. docs/tasks.md has the rules."""

from datetime import date
from typing import Literal, get_args

from attrs import frozen

from lifegen.schema.passport import PassportEntry

ReadKind = Literal[
    "booked_change",
    "first_day",
    "last_day",
    "past_day",
    "gap",
    "count_since",
    "days",
    "overdue",
    "still_holds",
    "whose",
    "came_first",
]
READ_KINDS: tuple[ReadKind, ...] = get_args(ReadKind)


@frozen(slots=False)
class Read:
    """A question that `memory` and `today` answer. `subject` and `attribute` are what it asks about, and not shown."""

    story_id: str
    read_id: str
    kind: ReadKind
    today: date
    memory: tuple[PassportEntry, ...]
    question: str
    answer: str
    subject: str
    attribute: str
