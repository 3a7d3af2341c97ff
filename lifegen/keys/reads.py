from lifegen.planning.plan import Plan
from lifegen.render.bank import Bank
from lifegen.schema.reads import Read
from lifegen.world.stream import Stream


def reads_of(plan: Plan, bank: Bank, rng: Stream) -> list[Read]:
    return []
