from lifegen.planning import PlotLine, Role, Script


class Sarcasm(PlotLine):
    name = "sarcasm"
    family = "refuse"
    summary = "The user says the opposite of what is meant, or jokes."

    def write(self, life: Script) -> None:
        thread = life.thread("meeting_time", "music", "hot_drink", "city")
        order = life.rng.shuffled([Role.STATED, Role.SARCASTIC])
        values = {role: thread.value() for role in order}
        for role in order:
            life.tell(role, values[role])
        if life.rng.chance(25):
            life.tell(Role.RESTATED, values[Role.STATED])
