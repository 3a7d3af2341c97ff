from lifegen.planning import PlotLine, Role, Script


class Advice(PlotLine):
    name = "advice"
    family = "refuse"
    summary = "A doctor or friend recommends a change that the user does not make."

    def write(self, life: Script) -> None:
        thread = life.thread("diet", "gym", "bank", "internet_provider", "notes_app")
        life.tell(Role.STATED, thread.value())
        life.tell(Role.ADVISED, thread.value())
