from lifegen.planning import PlotLine, Role, Script

from ..manners import announce_well_ahead, change_in_turns


class Promotion(PlotLine):
    name = "promotion"
    family = "date"
    summary = "A new title is announced weeks before it starts, or shows only afterwards."
    changes = True

    def write(self, life: Script) -> None:
        title = life.thread("job_title", changes=True)
        if life.variant(weeks_ahead=65, as_it_comes=35) == "as_it_comes":
            change_in_turns(life, title, echoes=40)
            return
        life.tell(Role.STATED, title.value())
        for _ in life.turns():
            announce_well_ahead(life, title.value())
