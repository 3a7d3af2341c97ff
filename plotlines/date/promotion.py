from lifegen.planning import PlotLine, Role, Script

from ..manners import announce_well_ahead, tell_change


class Promotion(PlotLine):
    name = "promotion"
    family = "date"
    summary = "A new title is announced weeks before it starts, or shows only afterwards."
    changes = True

    def write(self, life: Script) -> None:
        title = life.thread("job_title", changes=True)
        well_ahead = life.variant(weeks_ahead=65, as_it_comes=35) == "weeks_ahead"
        life.tell(Role.STATED, title.value())
        for _ in life.turns():
            if well_ahead:
                announce_well_ahead(life, title.value())
            else:
                tell_change(life, title.value())
