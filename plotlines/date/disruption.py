from lifegen.planning import PlotLine, Role, Script
from lifegen.world.pools import DELAYS, OUTAGES


class Disruption(PlotLine):
    name = "disruption"
    family = "date"
    summary = "A delay, power cut or outage, which ends with no word."
    repeats = True

    def write(self, life: Script) -> None:
        where = life.variant(home=55, travel=45)
        day = life.period(1, tail=18)
        life.during(day.first, day.last)
        life.tell(Role.STATED, life.fresh("disruption", OUTAGES if where == "home" else DELAYS), where)
