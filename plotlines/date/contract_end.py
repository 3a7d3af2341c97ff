from datetime import timedelta

from dateutil.relativedelta import FR, TH, WE, relativedelta

from lifegen.planning import DoesNotFit, PlotLine, Role, Script


class ContractEnd(PlotLine):
    name = "contract_end"
    family = "date"
    summary = "A job ends on a day given by a rule, and a gap follows."
    changes = True
    weight = 16

    def write(self, life: Script) -> None:
        if not life.assume("employed", holds=False):
            raise DoesNotFit
        # In a gap no value is the answer, so there is no direct question to lay out.
        employer = life.thread("employer", changes=True, asked=False)
        chapter = life.chapter
        month = chapter.first + timedelta(life.rng.between(60, chapter.days - 100))
        last_day = month + relativedelta(day=31, weekday=life.rng.pick((FR, FR, FR, TH, WE))(-1))

        job = employer.value()
        life.ahead_of(last_day, 30, 400)
        life.tell(Role.STATED, job)
        life.ahead_of(last_day, 9, 60)
        life.tell(Role.ENDED, job, "ending", until=last_day)
        if life.rng.chance(50):
            life.during(last_day + timedelta(4), last_day + timedelta(25))
            life.tell(Role.ECHO, job, "between")
        if life.variant(gap_to_the_end=45, new_job=55) == "new_job":
            life.during(last_day + timedelta(30), chapter.last)
            life.tell(Role.CHANGED, employer.value(), "started", day=life.days_before(1, 9), tags=["manner:stated"])
