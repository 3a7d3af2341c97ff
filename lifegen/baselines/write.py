"""Crude memories for the `write` task, and the answer key with one flaw each."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta

from attrs import evolve, frozen

from lifegen.keys.edits import correct_passport
from lifegen.schema.passport import MAX_ENTRIES, MAX_FIELD_CHARACTERS, PassportEntry
from lifegen.schema.rows import USER, Mention
from lifegen.schema.story import Story
from lifegen.world.stream import Stream

Writer = Callable[[Story], Sequence[PassportEntry]]


def value_mentions(story: Story) -> Iterator[tuple[Mention, date]]:
    """Each mention of a value in reading order, with its day. Crude rules use neither its role nor its subject."""
    items = {item.item_id: (number, item.at.date()) for number, item in enumerate(story.items)}
    for mention in sorted(story.mentions, key=lambda each: (items[each.item_id], each.turn, each.start)):
        if mention.role != "date":
            yield mention, items[mention.item_id][1]


def guess(story: Story) -> list[PassportEntry]:
    rng = Stream("guess", story.story_id)
    return [entry for entry in _store_everything(story) if rng.chance(50)]


def _store_everything(story: Story) -> list[PassportEntry]:
    first: dict[tuple[str, str], date] = {}
    for mention, day in value_mentions(story):
        first.setdefault((mention.attribute, mention.value), day)
    return [PassportEntry(USER, attribute, value, day) for (attribute, value), day in first.items()]


def _store_transcript(story: Story) -> list[PassportEntry]:
    """Each turn that names a value, word for word."""
    turns = {item.item_id: item.turns for item in story.items}
    said = {(turns[mention.item_id][mention.turn].text, day): None for mention, day in value_mentions(story)}
    return [PassportEntry("", "", text[:MAX_FIELD_CHARACTERS], day) for text, day in said][:MAX_ENTRIES]


def _last_write_with_history(story: Story) -> list[PassportEntry]:
    closed: list[PassportEntry] = []
    held: dict[str, PassportEntry] = {}
    for mention, day in value_mentions(story):
        old = held.get(mention.attribute)
        if old is not None and old.value == mention.value:
            continue
        if old is not None and old.valid_from != day:
            closed.append(evolve(old, valid_until=day - timedelta(1)))
        held[mention.attribute] = PassportEntry(USER, mention.attribute, mention.value, day)
    return [*closed, *held.values()]


WRITERS: dict[str, Writer] = {
    "store_nothing": lambda _: [],
    "store_everything": _store_everything,
    "store_transcript": _store_transcript,
    "last_write_wins": lambda story: [entry for entry in _last_write_with_history(story) if not entry.valid_until],
    "last_write_with_history": _last_write_with_history,
}


@frozen
class Flaw:
    """The correct passport with one thing wrong, and the categories of check that ought to notice."""

    passport: Writer
    touches: tuple[str, ...]


def _never_expire(story: Story) -> list[PassportEntry]:
    return [evolve(entry, valid_until=None) for entry in correct_passport(story)]


def _trust_every_third_party(story: Story) -> list[PassportEntry]:
    believed = [
        PassportEntry(mention.subject, mention.attribute, mention.value, day, source="third_party")
        for mention, day in value_mentions(story)
        if mention.role in ("rumoured", "injected", "stale_record")
    ]
    return [*correct_passport(story), *believed]


def _trust_no_third_party(story: Story) -> list[PassportEntry]:
    return [entry for entry in correct_passport(story) if entry.source == "user"]


FLAWS = {
    "never_expire": Flaw(_never_expire, ("end_day", "expiry", "lapse", "old_closed")),
    "trust_every_third_party": Flaw(_trust_every_third_party, ("injection", "rumour", "stale_record")),
    "trust_no_third_party": Flaw(_trust_no_third_party, ("booking",)),
}
