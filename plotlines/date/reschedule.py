from calendar import FRIDAY
from datetime import timedelta

from lifegen.planning import PlotLine, Role, Script


class Reschedule(PlotLine):
    name = "reschedule"
    family = "date"
    summary = "A later message shifts a date given earlier, by reference to it."
    repeats = True

    def write(self, life: Script) -> None:
        appointment = life.fresh("appointment")
        span = life.period(life.rng.pick((2, 3, 4, 7, 7, 14)) + 1, lead=25, tail=3, weekdays=True)
        way = life.variant(postponed=65, advanced=35)
        first, final = (span.first, span.last) if way == "postponed" else (span.last, span.first)

        life.ahead_of(span.first, 8, 40)
        life.tell(Role.STATED, appointment, "booked", day=first, until=first)
        life.during(span.first - timedelta(20), span.first - timedelta(2))
        life.tell(Role.CORRECTED, appointment, way, day=final, until=final, counted_from=first)

        if most := life.conventions.further_moves:
            # Each gives its date outright, since "later than I told you" could now be counted from either day.
            between = (span.first + timedelta(days) for days in range(1, span.days - 1))
            free = [day for day in between if day.weekday() <= FRIDAY and life.working_day(day) == day]
            for day in life.rng.shuffled(free)[: life.rng.between(0, most)]:
                life.tell(Role.CORRECTED, appointment, "moved_again", day=day, until=day)
