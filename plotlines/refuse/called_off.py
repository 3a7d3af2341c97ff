from lifegen.planning import PlotLine, Role, Script


class CalledOff(PlotLine):
    name = "called_off"
    family = "refuse"
    summary = "A change is announced with a date, then cancelled."

    def write(self, life: Script) -> None:
        thread = life.thread("city", "employer", "gym", "bank", "internet_provider", changes=True)
        life.tell(Role.STATED, thread.value())
        planned = thread.value()
        life.tell(Role.ANNOUNCED, planned, day=life.days_after(3, 20, beats_on=1), tags=["manner:announced"])
        life.tell(Role.CANCELLED, planned)
