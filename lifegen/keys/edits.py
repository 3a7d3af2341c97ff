from lifegen.planning.plan import Plan
from lifegen.render.bank import Bank
from lifegen.schema.passport import Edit
from lifegen.world.stream import Stream


def edits_of(plan: Plan, bank: Bank, rng: Stream) -> list[Edit]:
    return []
