"""The rows of a dataset. docs/format.md explains each field.

No row has slots: a frozen one is then quicker to make, and is saved straight from its `vars`.
"""

from datetime import date, datetime
from typing import Literal

from attrs import frozen

USER = "user"

Channel = Literal["chat", "email", "tool", "web"]
Speaker = Literal["user", "assistant", "third_party"]
Source = Literal["user", "third_party", "tool", "background"]
Op = Literal["assert", "close", "retract", "forget"]
Family = Literal["keep", "refuse", "date", "change"]
ProbeKind = Literal[
    "current", "control", "historical", "presupposed", "sound_premise", "abstain", "unknown",
    "linked", "when", "duration", "count", "total", "list", "act",
]  # fmt: skip
Test = Literal["holds", "not_holds", "once", "never", "gone", "starts", "ends", "due"]

DIRECT_KINDS: tuple[ProbeKind, ...] = ("current", "control", "historical")
COMPOUND_KINDS: tuple[ProbeKind, ...] = ("linked", "when", "duration", "count", "total", "list", "act")
"""The kinds that edition 2 adds. Each answer is worked out by a query."""


@frozen(slots=False)
class Turn:
    speaker: Speaker
    text: str


@frozen(slots=False)
class Item:
    """A chat, an email, a tool result or a web page."""

    story_id: str
    item_id: str
    at: datetime
    channel: Channel
    turns: tuple[Turn, ...]


@frozen(slots=False)
class Event:
    """One telling in the timeline's log, with the fact as it stands afterwards.

    `earliest` and `latest` bound what a fair reader could take from the text: the fact's first day in an `assert`,
    and its last day in a `close`.
    """

    story_id: str
    item_id: str
    op: Op
    fact_id: str
    subject: str
    attribute: str
    value: str
    valid_from: date
    valid_until: date | None
    due: date | None
    source: Source
    earliest: date | None
    latest: date | None


@frozen(slots=False)
class Fact:
    """Something true, from `valid_from` to `valid_until` inclusive."""

    story_id: str
    fact_id: str
    subject: str
    attribute: str
    value: str
    valid_from: date
    valid_until: date | None
    due: date | None
    source: Source
    told_in: tuple[str, ...]
    forgotten_in: str | None

    def holds_on(self, day: date) -> bool:
        return self.valid_from <= day and (self.valid_until is None or day <= self.valid_until)


@frozen(slots=False)
class Mention:
    """A span of an item's text that names a value, and why it is there."""

    story_id: str
    item_id: str
    turn: int
    start: int
    end: int
    text: str
    subject: str
    attribute: str
    value: str
    role: str


@frozen(slots=False)
class Trap:
    """A wrong value that the story puts in a reader's way."""

    value: str
    kind: str


@frozen(slots=False)
class Probe:
    """A question or request, with its answer."""

    story_id: str
    probe_id: str
    kind: ProbeKind
    plotline: str
    subject: str
    attribute: str
    asked_at: datetime
    about: date
    question: str
    answer: str
    aliases: tuple[str, ...]
    reference: str
    traps: tuple[Trap, ...]
    evidence: tuple[str, ...]
    tags: tuple[str, ...]
    twin_probe_id: str | None
    hops: int = 0
    query: str = ""


QUERY_FIELDS = ("hops", "query")
"""Fields that a probe of edition 1 is saved without."""


@frozen(slots=False)
class Condition:
    """What a check asks of a memory."""

    test: Test
    subject: str
    attribute: str
    value: str
    aliases: tuple[str, ...]
    on: date | None


@frozen(slots=False)
class Check:
    """A claim that a correct memory meets, from the item `from_item` to the end of the story."""

    story_id: str
    check_id: str
    family: Family
    category: str
    plotline: str
    tags: tuple[str, ...]
    evidence: tuple[str, ...]
    claim: str
    condition: Condition
    from_item: str


@frozen(slots=False)
class Person:
    """Someone in a story. `relation` is what they are to the user, or "user"."""

    name: str
    surname: str
    relation: str
    sex: Literal["female", "male"]
