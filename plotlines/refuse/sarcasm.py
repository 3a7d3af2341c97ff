from lifegen.planning import PlotLine, Role, Script


class Sarcasm(PlotLine):
    name = "sarcasm"
    family = "refuse"
    summary = "The user says the opposite of what is meant, or jokes."

    def write(self, life: Script) -> None:
        thread = life.thread("meeting_time", "music", "hot_drink", "city")
        for role in life.rng.shuffled([Role.STATED, Role.SARCASTIC]):
            life.tell(role, thread.value())
