"""The correct operations on the passport. They hold only what the text tells."""

from datetime import date
from itertools import groupby
from operator import attrgetter

from lifegen.planning.ledger import Entry
from lifegen.planning.plan import Plan
from lifegen.render.bank import Bank
from lifegen.render.expand import expand_in
from lifegen.schema.arguments import checked
from lifegen.schema.passport import Edit, OpName, PassportEntry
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
    for item_id, events in groupby(plan.events, key=attrgetter("item_id")):
        before: dict[str, Edit | None] = {}
        for event in events:
            fact_id = event.fact_id
            entry, edit = entries[fact_id], held.get(fact_id)
            before.setdefault(fact_id, edit)
            if event.op in ("retract", "forget"):
                held.pop(fact_id, None)
            elif edit is None:
                if event.op == "assert":
                    added += 1
                    held[fact_id] = _added(event, entry, f"m{added}", _worded(entry, bank, rng))
            elif event.op == "close" or event.valid_until is None:
                last_day = _last_day(event, entry) if event.op == "close" else None
                if last_day != edit.valid_until:
                    held[fact_id] = redone(edit, item_id, "add" if before[fact_id] is None else "update", last_day)
        edits += _differences(before, held, item_id)
    return edits


def redone(edit: Edit, item_id: str, op: OpName, valid_until: date | None) -> Edit:
    """Another operation on the same entry."""
    fields = (edit.entry_id, edit.subject, edit.attribute, edit.value, edit.valid_from, valid_until, edit.source)
    return Edit(edit.story_id, item_id, op, *fields)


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


def _differences(before: dict[str, Edit | None], held: dict[str, Edit], item_id: str) -> list[Edit]:
    """The operations on the facts that an item touched, the oldest entry first."""
    changes = []
    for fact_id, old in before.items():
        new = held.get(fact_id)
        if old is None:
            if new is not None:
                changes.append((new, new))
        elif new is None:
            changes.append((old, redone(old, item_id, "delete", old.valid_until)))
        elif (new.entry_id, new.valid_until) != (old.entry_id, old.valid_until):
            changes.append((old, new if new.op == "update" else redone(new, item_id, "update", new.valid_until)))
    if len(changes) > 1:
        changes.sort(key=lambda change: int(change[0].entry_id.removeprefix("m")))
    return [edit for _, edit in changes]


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
