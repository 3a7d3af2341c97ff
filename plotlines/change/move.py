from lifegen.planning import PlotLine, Role, Script

from ..manners import change_and_echo


class Move(PlotLine):
    name = "move"
    family = "change"
    summary = "The home city changes, and the user later goes back on a visit."
    changes = True
    weight = 22

    def write(self, life: Script) -> None:
        city = life.thread("city", changes=True)
        variant = life.variant(city_alone=45, rent_lapses=30, rent_replaced=25)
        rent = None if variant == "city_alone" else life.thread("rent", asked=False)
        if rent:
            life.tell(Role.STATED, rent.value())

        old = city.value()
        life.tell(Role.STATED, old)
        for _ in life.turns():
            new = city.value()
            change_and_echo(life, old, new, echoes=60)
            if rent and variant == "rent_replaced":
                life.tell(Role.STATED, rent.value(), "new_place")
            old = new
