from lifegen.planning import PlotLine, Role, Script


class ScopedPreference(PlotLine):
    name = "scoped_preference"
    family = "refuse"
    summary = "A choice is made for one task, or for one group project."

    def write(self, life: Script) -> None:
        tool = life.thread("notes_app", "font")
        usual = tool.value()
        life.tell(Role.STATED, usual)
        life.tell(Role.SCOPED, tool.value(), life.variant(task=50, project=50))
        if life.rng.chance(20):
            life.tell(Role.RESTATED, usual)
