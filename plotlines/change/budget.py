from lifegen.planning import PlotLine, Role, Script

from ..manners import change_in_turns


class Budget(PlotLine):
    name = "budget"
    family = "change"
    summary = "The grocery budget or the rent changes because of some event, and the other stays."
    changes = True
    weight = 8

    def write(self, life: Script) -> None:
        amount = life.thread("rent", "grocery_budget", changes=True)
        other = "grocery_budget" if amount.attribute.name == "rent" else "rent"
        if life.variant(alone=45, beside_another=55 * life.is_free(other)) == "beside_another":
            life.tell(Role.STATED, life.thread(other, asked=False).value(), category="neighbour")
        change_in_turns(life, amount, echoes=35)
