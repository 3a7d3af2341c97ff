from lifegen.planning import DoesNotFit, PlotLine, Role, Script

from ..manners import tell_change

# The record must be the doubtful one, so the user says outright that things have changed.
_MANNERS = {"stated": 45, "told_late": 30, "announced": 25}


class StaleRecord(PlotLine):
    name = "stale_record"
    family = "refuse"
    summary = "A third party's out-of-date record contradicts what the user said."
    changes = True

    def write(self, life: Script) -> None:
        if not life.documents:
            raise DoesNotFit
        thread = life.thread("city", "employer", changes=True)
        old = thread.value()
        life.tell(Role.STATED, old)
        tell_change(life, thread.value(), _MANNERS)
        life.tell(Role.STALE_RECORD, old, channel="email")
