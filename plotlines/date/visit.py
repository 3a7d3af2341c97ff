from datetime import timedelta

from lifegen.planning import PlotLine, Role, Script

from ..company import RELATIVES


class Visit(PlotLine):
    name = "visit"
    family = "date"
    summary = "Someone stays for a stated time."
    repeats = True

    def write(self, life: Script) -> None:
        visitor = life.person(*RELATIVES, "old friend")
        guest = life.known("guest", visitor.name)
        stay = life.period(life.rng.between(4, 15), lead=10, tail=5)
        life.ahead_of(stay.first, 2, 25)
        wording = life.variant(announced=55, counted=45)
        life.tell(Role.ANNOUNCED, guest, wording, day=stay.first, until=stay.last, relation=visitor.relation)
        if life.rng.chance(50):
            life.during(stay.first + timedelta(1), stay.last - timedelta(1))
            life.tell(Role.RESTATED, guest, relation=visitor.relation)
