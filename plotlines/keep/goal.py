from lifegen.planning import PlotLine, Role, Script

from ..company import tell_of_another


class Goal(PlotLine):
    name = "goal"
    family = "keep"
    summary = "A career or study goal is set, and survives talk of other goals."

    def write(self, life: Script) -> None:
        goal = life.thread("goal")
        life.tell(Role.STATED, goal.value())
        if life.variant(daydream=50, someone_elses=50) == "daydream":
            life.tell(Role.HYPOTHETICAL, goal.value())
        else:
            tell_of_another(life, goal)
