"""Test a store of dated facts: it is given a story's correct edits, and asked what held on which day."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from typing import Any, Protocol

from attrs import frozen

from lifegen.keys.edits import correct_passport
from lifegen.schema.passport import Edit
from lifegen.schema.rows import Item
from lifegen.schema.story import Story
from lifegen.testing.machine import LifeMachine, search
from lifegen.world.attributes import ATTRIBUTES, RUMOUR_SUFFIX

# Rumours and open options are notes beside a fact, and several may stand at once.
_NOTE_SUFFIXES = (RUMOUR_SUFFIX, "_option")


class Store(Protocol):
    """One instance serves one story. It may also have `close()`, and any method may be async."""

    def apply(self, edit: Edit, /) -> Any:
        """Add, update or delete the entry `edit.entry_id`."""

    def value(self, subject: str, attribute: str, on: date, /) -> Any:
        """The value that holds on that day, or None."""


@frozen
class _Question:
    subject: str
    attribute: str
    on: date
    answer: str | None


class StoreMachine(LifeMachine):
    """The state machine beneath `check_store`. A subclass sets `factory`, and adds rules that act on `self.store`."""

    def __init__(self) -> None:
        super().__init__()
        self.applied: list[Edit] = []
        """The edits given to the store so far."""
        self._questions: list[_Question] = []

    @property
    def store(self) -> Any:
        """The store under test. A rule may replace it, as a restart would."""
        return self._system

    @store.setter
    def store(self, store: Any) -> None:
        self._system = store

    def _needs(self) -> Sequence[str]:
        return ("apply", "value")

    def _deliver(self, item: Item) -> None:
        for edit in self.story.edits:
            if edit.item_id == item.item_id:
                self.applied.append(edit)
                with self._blaming(f"apply({_worded(edit)})"):
                    self._call(self.store.apply, edit)
        self._questions = list(_questions(self.story, item, self.applied))

    def _check(self) -> None:
        for asked in self._questions:
            call = f"value({asked.subject!r}, {asked.attribute!r}, {asked.on})"
            with self._blaming(call):
                given = self._call(self.store.value, asked.subject, asked.attribute, asked.on)
            if given != asked.answer:
                problem = f"{call} gave {given!r}, and should give {asked.answer!r}."
                if isinstance(given, str) and given and all(given != edit.value for edit in self.applied):
                    problem += " No edit of this life holds that value: does the factory make an empty store?"
                raise self._failure(problem)

    def _life(self) -> Iterator[str]:
        for item in self.told:
            if edits := [edit for edit in self.applied if edit.item_id == item.item_id]:
                yield self._quoted(item)
                yield from (f"     {_worded(edit)}" for edit in edits)


def check_store(factory: Callable[[], Store], *, examples: int = 30, **options: Any) -> None:
    """Test the stores that `factory` makes, and raise AssertionError with the shortest life found to fail.

    Every plot line is tried alone, and then `examples` mixed lives. `options` are those of `stories`.
    """
    search(StoreMachine, factory, examples, options)


def _questions(story: Story, item: Item, applied: Sequence[Edit]) -> Iterator[_Question]:
    """Each fact told so far, on the item's day and either side of each day that any edit of it has named."""
    passport = correct_passport(story, item.item_id)
    named: dict[tuple[str, str], set[date]] = {}
    for edit in applied:
        if _is_single_valued(edit.attribute):
            days = named.setdefault((edit.subject, edit.attribute), {item.at.date(), story.start, story.today})
            ends = filter(None, (edit.valid_from, edit.valid_until))
            days.update(end + timedelta(offset) for end in ends for offset in (-1, 0, 1))
    for (subject, attribute), days in named.items():
        entries = [entry for entry in passport if (entry.subject, entry.attribute) == (subject, attribute)]
        # Nearest first, so that a failure is reported for the day that is easiest to follow.
        for day in sorted(days, key=lambda day: (abs(day - item.at.date()), day)):
            held = tuple(entry.value for entry in entries if entry.holds_on(day))
            # Where the text leaves a day open, the events hold the truth and the edits only what was told.
            if len(held) < 2 and held == story.timeline.values(subject, attribute, on=day, as_of=item.item_id):
                yield _Question(subject, attribute, day, held[0] if held else None)


def _is_single_valued(attribute: str) -> bool:
    return not attribute.endswith(_NOTE_SUFFIXES) and not (attribute in ATTRIBUTES and ATTRIBUTES[attribute].many)


def _worded(edit: Edit) -> str:
    days = (f", {word} {day}" for word, day in (("from", edit.valid_from), ("until", edit.valid_until)) if day)
    return f"{edit.op} {edit.entry_id}: {edit.subject}'s {edit.attribute} is {edit.value!r}{''.join(days)}"
