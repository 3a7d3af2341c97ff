from lifegen.planning.plan import Plan
from lifegen.render.bank import Bank
from lifegen.schema.cases import Case
from lifegen.world.stream import Stream


def cases_of(plan: Plan, bank: Bank, rng: Stream) -> list[Case]:
    return []
