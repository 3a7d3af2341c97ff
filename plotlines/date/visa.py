from datetime import timedelta

from attrs import evolve

from lifegen.planning import PlotLine, Role, Script
from lifegen.world.attributes import ATTRIBUTES

# Nobody takes a country for a home city, so this trip makes no trap.
_TRIP_ABROAD = evolve(ATTRIBUTES["trip"], mistaken_for=None)


class Visa(PlotLine):
    name = "visa"
    family = "date"
    summary = "A permit runs for a number of days from the day of landing."
    repeats = True

    def write(self, life: Script) -> None:
        visa = life.fresh("visa")
        stay = life.period(life.rng.between(6, 13), lead=30, tail=10, away=True)
        expiry = stay.first + timedelta(life.rng.pick((30, 45, 60, 90)))
        life.ahead_of(stay.first, 3, 50)
        if life.variant(in_one_chat=45, across_two_chats=55) == "in_one_chat":
            life.tell(Role.ANNOUNCED, visa, "dated", day=stay.first, until=expiry)
            return
        trip = life.known(_TRIP_ABROAD, visa.text)
        landing = life.tell(Role.ANNOUNCED, trip, "visa.landing", day=stay.first, until=stay.last)
        life.tell(Role.ANNOUNCED, visa, "granted", day=stay.first, until=expiry, basis=landing)
