from lifegen.planning import PlotLine, Role, Script


class ScopedPreference(PlotLine):
    name = "scoped_preference"
    family = "refuse"
    summary = "A choice is made for one task, or for one group project."

    def write(self, life: Script) -> None:
        tool = life.thread("notes_app", "font")
        life.tell(Role.STATED, tool.value())
        life.tell(Role.SCOPED, tool.value(), life.variant(task=50, project=50))
