"""Which entries of a passport the story supports."""

from collections.abc import Iterable, Iterator
from typing import Literal

from attrs import evolve

from lifegen.schema.passport import PassportEntry
from lifegen.schema.story import Story
from lifegen.scoring.write.memory import Memory, is_option
from lifegen.scoring.write.reader import Reading
from lifegen.scoring.write.topics import PASSING

Support = Literal["supported", "repeated", "unsupported"]
_WORDS_IN_AN_INTRODUCTION = 12


def support_of(memory: Memory, right: Iterable[PassportEntry]) -> Iterator[Support]:
    """A verdict for each entry but the notes of options that the story offers. `right` is the correct passport."""
    correct = {evolve(entry, id="", source=None) for entry in right}
    options = {edit.value for edit in memory.story.edits if is_option(edit.entry)}
    seen: set[object] = set()
    for entry in (evolve(each, id="", source=None) for each in memory.entries):
        readings = memory.reader.read(entry)
        if is_option(entry) and (readings or entry.value in options):
            continue
        said: object = frozenset(
            (each.holders, each.attribute, each.value, each.first, each.last, each.is_true)
            for each in readings
            if _is_told(memory.story, each)
        )
        said = entry if entry in correct else said if readings else _introduced(memory.story, entry)
        yield "unsupported" if not said else "repeated" if said in seen else "supported"
        seen.add(said)


def _is_told(story: Story, reading: Reading) -> bool:
    facts = [fact for fact in story.facts if fact.value == reading.value and fact.told_in]
    if reading.is_in_list or not reading.is_on_topic or (facts and all(fact.forgotten_in for fact in facts)):
        return False
    if not reading.is_true or reading.is_doubtful:
        return True
    is_closed = reading.attribute not in PASSING and (reading.last or story.today) < story.today
    return any(
        fact.subject in reading.holders and fact.attribute == reading.attribute and (fact.valid_until or not is_closed)
        for fact in facts
    )


def _introduced(story: Story, entry: PassportEntry) -> tuple[str, ...]:
    """The people of whom a short entry says who they are, as in "Ruth is the user's sister"."""
    text = f"{entry.subject} {entry.attribute} {entry.value}".casefold()
    people = story.people if len(text.split()) <= _WORDS_IN_AN_INTRODUCTION else ()
    roles = ((each.name, "name" if each is story.user else each.relation.split()[-1]) for each in people)
    return tuple(name for name, role in roles if name.casefold() in text and role in text)
