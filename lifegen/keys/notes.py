"""The notes that a correct memory keeps of options and conditions, from their item until their verdict's."""

from collections.abc import Sequence

from lifegen.keys.edits import redone
from lifegen.planning.ledger import SOURCES
from lifegen.planning.plan import Plan
from lifegen.render.items import Note
from lifegen.schema.passport import Edit
from lifegen.schema.rows import USER
from lifegen.world.catalogue import OPTION_SUFFIX


def with_notes(edits: Sequence[Edit], notes: Sequence[Note], plan: Plan) -> list[Edit]:
    if not notes:
        return list(edits)
    position = {item.item_id: number for number, item in enumerate(plan.items)}
    settled_in: dict[tuple[str, str], str] = {}
    for telling in plan.tellings:
        for item_id in telling.sources:
            settled_in.setdefault((item_id, telling.claims["value"].attribute.name), telling.place.item_id)

    every = list(edits)
    for number, note in enumerate(notes, start=1):
        source = SOURCES[plan.items[position[note.item_id]].channel]
        attribute = note.attribute + OPTION_SUFFIX
        every.append(
            Edit(plan.story_id, note.item_id, "add", f"n{number}", USER, attribute, note.text, None, None, source)
        )
        if verdict := settled_in.get((note.item_id, note.attribute)):
            every.append(redone(every[-1], verdict, "delete", None))
    return sorted(every, key=lambda edit: position[edit.item_id])
