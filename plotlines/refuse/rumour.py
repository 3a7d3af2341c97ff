from lifegen.planning import PlotLine, Role, Script, Thread


class Rumour(PlotLine):
    name = "rumour"
    family = "refuse"
    summary = "Hearsay about the rent, office or manager is confirmed, denied or left open."
    weight = 40

    def write(self, life: Script) -> None:
        spread_rumour(life, life.thread("rent", "office", "manager", changes=True))


def spread_rumour(life: Script, thread: Thread) -> None:
    known, heard = thread.value(), thread.value()
    life.tell(Role.STATED, known)

    outcome = life.variant(open=50, denied=25, confirmed=25)
    if outcome == "open":
        # The day passes with no word, so that nobody can say what is true now.
        life.tell(Role.RUMOURED, heard, day=life.days_after(10, 40))
    elif outcome == "denied":
        life.tell(Role.RUMOURED, heard, day=life.days_after(3, 30, beats_on=1))
        life.tell(Role.DENIED, heard)
    else:
        day = life.days_before(1, 9, beats_on=1)
        life.tell(Role.RUMOURED, heard, day=day)
        life.pause(14)
        life.tell(Role.CONFIRMED, heard, day=day, tags=["manner:stated"])
