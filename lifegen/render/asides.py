"""Put a plan into the first edition's words: each fact is an aside before a stock topic."""

from calendar import SUNDAY

from lifegen.planning.padding import padding
from lifegen.planning.plan import Plan, PlannedItem
from lifegen.render.chat import write_chat
from lifegen.render.documents import write_document
from lifegen.render.items import SENDERS, Brief, Text, item_of, padded_text
from lifegen.render.pen import Pen
from lifegen.schema.rows import Item, Mention
from lifegen.world.pools import STEMS
from lifegen.world.stream import Stream

_OPENING_HOURS = range(9, 18)


def write_asides(plan: Plan, brief: Brief, rng: Stream) -> Text:
    pen = Pen(brief.bank, brief.voice, rng.fork("items"), plan.cast)
    spare = plan.supply.copy()
    senders = spare.take(lambda _, rng: rng.shuffled(STEMS), rng.fork("senders"), SENDERS)
    circumstances = plan.circumstances()
    pen.reserved = {told.value for telling in plan.tellings for told in telling.claims.values()}

    def write(item: PlannedItem) -> tuple[Item, list[Mention]]:
        if item.channel != "chat":
            return item_of(plan, item, [("third_party", write_document(item, plan.people[0], senders, pen))], pen)
        day = item.at.date()
        states = [state for state, days in circumstances if day in days]
        if len(item.parts) > 1:
            states.append("two_subjects")
        if item.at.weekday() == SUNDAY or item.at.hour not in _OPENING_HOURS:
            states.append("out_of_hours")
        unfit = {need for state in states for need in pen.bank.language["unfit"].get(state, ())}
        return item_of(plan, item, write_chat(item.parts, brief.shape.exchanges, unfit, pen), pen)

    written = [write(item) for item in plan.items]
    # Padding is written last and from its own stream, so it leaves every other item as it was.
    pen.avoids_repeats = False
    return padded_text(written, map(write, padding(plan, brief.shape, spare, rng.fork("padding"))), brief.filler)
