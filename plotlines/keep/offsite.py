from datetime import timedelta

from lifegen.planning import PlotLine, Role, Script


class Offsite(PlotLine):
    name = "offsite"
    family = "keep"
    summary = "Work or a holiday takes the user elsewhere for days, and home and office stay."
    repeats = True

    def write(self, life: Script) -> None:
        purpose = life.variant(work=50, holiday=50) if life.assume("employed") else life.variant(holiday=1)
        stay = life.period(life.rng.between(4, 9), lead=70, tail=3, away=True)
        home = "office" if purpose == "work" and life.rng.chance(50) else "city"
        if life.is_free(home):
            life.ahead_of(stay.first, 25, 400)
            life.tell(Role.STATED, life.thread(home).value(), category="neighbour")

        trip = life.fresh("trip")
        life.ahead_of(stay.first, 3, 24)
        life.tell(Role.ANNOUNCED, trip, purpose, day=stay.first, until=stay.last)
        if life.rng.chance(65):
            life.during(stay.first + timedelta(1), stay.last - timedelta(1))
            life.tell(Role.RESTATED, trip)
