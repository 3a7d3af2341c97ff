from lifegen.planning import Claim, PlotLine, Role, Script

# The wording that tells the status before, that status, and the one after.
_STEPS = {
    "proposal": ("dating", "in a relationship", "engaged"),
    "wedding": ("engaged", "engaged", "married"),
    "breakup": ("dating", "in a relationship", "single"),
}


class Relationship(PlotLine):
    name = "relationship"
    family = "change"
    summary = "An engagement, a marriage or a break-up, often only implied."

    def write(self, life: Script) -> None:
        event = life.variant(proposal=30, wedding=40, breakup=30)
        wording, before, after = _STEPS[event]
        # Too few statuses exist to lay out decoys, so this gives checks and requests but no direct question.
        status = life.thread("marital_status", asked=False, requests=("presupposed",) if event == "wedding" else ())
        partner = life.thread("partner", asked=False).value()
        life.tell(Role.STATED, life.known(status.attribute, before), wording, partner=Claim(Role.STATED, partner))

        life.pause(30)
        implied = life.rng.chance(55)
        day = life.days_before(12, 30) if implied else life.days_before(1, 9)
        life.tell(
            Role.IMPLIED if implied else Role.CHANGED,
            life.known(status.attribute, after, *(("broke up", "split up") if event == "breakup" else ())),
            f"{event}_implied" if implied else event,
            day=day,
            tags=["manner:implied" if implied else "manner:stated"],
            partner=Claim(Role.ENDED, partner, day=day) if event == "breakup" else Claim(Role.RESTATED, partner),
        )
