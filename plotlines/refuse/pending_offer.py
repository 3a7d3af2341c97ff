from lifegen.planning import PlotLine, Role, Script

from ..manners import tell_change


class PendingOffer(PlotLine):
    name = "pending_offer"
    family = "refuse"
    summary = "An interview, an offer or a conditional resignation, which may come to nothing."
    weight = 30

    def write(self, life: Script) -> None:
        outcome = life.rng.weighted({"falls_through": 45, "still_open": 30, "taken": 25})
        employer = life.thread("employer", changes=outcome == "taken")
        present, possible = employer.value(), employer.value()
        life.tell(Role.STATED, present)
        life.tell(Role.PENDING, possible, life.variant(interview=35, offer=35, conditional=30))

        # Something always follows, or a reader could not tell where the user works by the end.
        life.pause(10)
        if outcome == "falls_through":
            life.tell(Role.DECLINED, possible)
        elif outcome == "still_open":
            life.pause(30)
            life.tell(Role.RESTATED, present)
        else:
            tell_change(life, possible, {"announced": 50, "implied": 50})
