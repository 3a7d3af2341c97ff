from lifegen.planning import PlotLine, Role, Script

from ..manners import change_in_turns


class Reorg(PlotLine):
    name = "reorg"
    family = "change"
    summary = "The manager, team or office changes inside one employer."
    changes = True

    def write(self, life: Script) -> None:
        moved = life.thread(life.variant(manager=50, team=32, office=18), changes=True)
        # Something nearby that stays shows whether a memory changes too much.
        stays = life.rng.pick(("employer", "job_title", "office"))
        if life.is_free(stays) and life.rng.chance(60):
            life.tell(Role.STATED, life.thread(stays, asked=False).value(), category="neighbour")
        change_in_turns(life, moved, echoes=40)
