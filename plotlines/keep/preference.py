from lifegen.planning import PlotLine, Role, Script

from ..company import leave_untold


class Preference(PlotLine):
    name = "preference"
    family = "keep"
    summary = "A standing preference is stated, and the assistant later guesses another."

    def write(self, life: Script) -> None:
        taste = life.thread("hot_drink", "music")
        life.tell(Role.STATED, taste.value())
        life.tell(Role.GUESSED, life.fresh(taste.attribute))
        leave_untold(life, 35, "hot_drink", "music", "font")
