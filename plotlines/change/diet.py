from lifegen.planning import PlotLine, Role, Script

from ..manners import change_in_turns, tell_change

_AFTER_THE_FACT = {"implied": 50, "stated": 30, "told_late": 20}


class Diet(PlotLine):
    name = "diet"
    family = "change"
    summary = "The diet changes, and may change back."
    changes = True
    weight = 6

    def write(self, life: Script) -> None:
        diet = life.thread("diet", changes=True)
        if life.variant(sticks=70, changes_back=30) == "sticks":
            change_in_turns(life, diet)
            return
        usual, tried = diet.value(), diet.value()
        life.tell(Role.STATED, usual)
        tell_change(life, tried, _AFTER_THE_FACT)
        life.pause(18)
        if life.rng.chance(50):
            life.tell(Role.IMPLIED, usual, "returned_implied", day=life.days_before(3, 12), tags=["manner:implied"])
        else:
            life.tell(Role.CHANGED, usual, "returned", day=life.days_before(1, 9), tags=["manner:stated"])
