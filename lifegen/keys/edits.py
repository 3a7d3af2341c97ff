"""The correct operations on the passport. They hold only what the text tells."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby

from attrs import evolve

from lifegen.planning.ledger import Entry
from lifegen.planning.plan import Plan
from lifegen.render.bank import Bank
from lifegen.render.expand import expand_in
from lifegen.schema.arguments import checked
from lifegen.schema.passport import Edit, PassportEntry
from lifegen.schema.rows import Event
from lifegen.schema.story import Story
from lifegen.world.attributes import RUMOUR_SUFFIX
from lifegen.world.stream import Stream


def edits_of(plan: Plan, bank: Bank, rng: Stream) -> list[Edit]:
    """For each item, one operation for each fact that the item leaves otherwise than it found it."""
    entries = {entry.fact_id: entry for entry in plan.entries}
    held: dict[str, Edit] = {}
    edits: list[Edit] = []
    added = 0
    for item_id, events in groupby(plan.events, key=lambda event: event.item_id):
        before = dict(held)
        for event in events:
            entry, edit = entries[event.fact_id], held.get(event.fact_id)
            if event.op in ("retract", "forget"):
                held.pop(event.fact_id, None)
            elif edit is None and event.op == "assert":
                added += 1
                held[event.fact_id] = _added(event, entry, f"m{added}", _worded(entry, bank, rng))
            elif edit is not None and event.op == "close":
                held[event.fact_id] = evolve(edit, valid_until=_last_day(event, entry))
            elif edit is not None and event.valid_until is None:
                held[event.fact_id] = evolve(edit, valid_until=None)
        edits += _differences(before, held, item_id)
    return edits


@checked
def correct_passport(story: Story, as_of: str | None = None) -> tuple[PassportEntry, ...]:
    """The passport that the correct operations leave after the item `as_of`, or after the whole story."""
    position = story.timeline.position
    limit = len(story.items) if as_of is None else position(as_of)
    held: dict[str, PassportEntry] = {}
    for edit in story.edits:
        if position(edit.item_id) > limit:
            break
        if edit.op == "delete":
            del held[edit.entry_id]
        else:
            held[edit.entry_id] = edit.entry
    return tuple(held.values())


def _differences(before: dict[str, Edit], after: dict[str, Edit], item_id: str) -> Iterator[Edit]:
    for fact_id, edit in before.items():
        if fact_id not in after:
            yield evolve(edit, item_id=item_id, op="delete")
        elif after[fact_id] is not edit and after[fact_id] != edit:
            yield evolve(after[fact_id], item_id=item_id, op="update")
    yield from [edit for fact_id, edit in after.items() if fact_id not in before]


def _added(event: Event, entry: Entry, entry_id: str, value: str) -> Edit:
    # A standing fact whose start was not told has none. Any other starts on the first day on which it surely holds.
    untold = event.earliest is None and not entry.told.attribute.passing and entry.replaces is None
    first = None if untold else event.latest
    return Edit(
        event.story_id, event.item_id, "add", entry_id, event.subject, event.attribute, value, first, None, event.source
    )


def _last_day(event: Event, entry: Entry) -> date | None:
    # A shelf life is a guess made from the value alone, so it gives nothing away.
    is_guess = event.value in entry.told.attribute.shelf_life and event.item_id == entry.telling.place.item_id
    return event.valid_until if is_guess else event.latest


def _worded(entry: Entry, bank: Bank, rng: Stream) -> str:
    told = entry.told
    name = "rumour" if told.attribute.name.endswith(RUMOUR_SUFFIX) else told.attribute.name
    section = f"edit.{name}" if f"edit.{name}" in bank.sections else "edit.any"
    place = entry.telling.details.get("place")
    variables = {"value": told.value, "due": told.due, "place": place if isinstance(place, str) else ""}
    return expand_in(bank, bank.wordings(section)[0], variables, rng)
