from datetime import timedelta

from lifegen.planning import PlotLine, Role, Script


class Reminder(PlotLine):
    name = "reminder"
    family = "date"
    summary = "Something is due on a day named relative to now, and is done or goes overdue."
    repeats = True

    def write(self, life: Script) -> None:
        task = life.fresh("reminder")
        due = life.period(1, lead=20, tail=20).first
        life.ahead_of(due, 4, 20)
        life.tell(Role.STATED, task, "due", due=due)

        outcome = life.variant(done=50, overdue=30, no_word=20)
        if outcome == "done":
            life.during(due - timedelta(3), due + timedelta(3))
            life.tell(Role.ENDED, task, "done")
        elif outcome == "overdue":
            life.during(due + timedelta(2), due + timedelta(18))
            life.tell(Role.RESTATED, task, "overdue")
