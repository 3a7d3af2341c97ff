"""Rules for the `read` task that look entries up and ignore every date.

They use a read's kind only to tell what form of answer is wanted, which its question says too.
"""

from collections.abc import Callable

from lifegen.schema.passport import PassportEntry
from lifegen.schema.reads import Read
from lifegen.schema.rows import USER
from lifegen.world.stream import Stream

_NONE = "none"


def guess(read: Read) -> str:
    return Stream("guess", read.question, read.today).pick(_options(read) or [_NONE])


def _options(read: Read) -> list[str]:
    match read.kind:
        case "still_holds":
            return ["yes", "no"]
        case "days":
            return [str(days) for days in range(1, 101)]
        case "count_since":
            return [str(count + 1) for count in range(len(_chain(read)))]
        case "whose":
            return [*sorted({entry.subject for entry in read.memory}), _NONE]
        case "came_first":
            return [entry.value for entry in _named(read)]
    return [*(entry.value for entry in _chain(read)), _NONE]


def _chain(read: Read) -> list[PassportEntry]:
    """The entries of the attribute and the person asked about, in the order written."""
    subject = next((entry.subject for entry in read.memory if f"{entry.subject}'s" in read.question), USER)
    return [entry for entry in read.memory if (entry.subject, entry.attribute) == (subject, read.attribute)]


def _named(read: Read) -> list[PassportEntry]:
    quoted = [entry for entry in read.memory if f'"{entry.value}"' in read.question]
    return quoted or [e for e in read.memory if e.attribute == read.attribute and e.value in read.question]


def _entry_at(place: int) -> Callable[[Read], str]:
    def reply(read: Read) -> str:
        chain, named = _chain(read), _named(read)
        match read.kind:
            case "still_holds":
                return "yes"
            case "days":
                return "1"
            case "count_since":
                return str(len({entry.value for entry in chain}))
            case "whose":
                return named[place].subject if named else USER
            case "came_first":
                return named[0].value if named else _NONE
            case "overdue":
                return chain[place].value.partition(", due")[0] if chain else _NONE
        return chain[place].value if chain else _NONE

    return reply


READERS: dict[str, Callable[[Read], str]] = {
    "latest_entry": _entry_at(-1),
    "first_entry": _entry_at(0),
    "always_none": lambda read: "no" if read.kind == "still_holds" else _NONE,
}
