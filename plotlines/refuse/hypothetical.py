from lifegen.planning import PlotLine, Role, Script


class Hypothetical(PlotLine):
    name = "hypothetical"
    family = "refuse"
    summary = 'A daydream, an "if ever", or something that nearly happened.'

    def write(self, life: Script) -> None:
        thread = life.thread("city", "employer", "diet", "job_title", "team", "gym")
        unreal = Role.HYPOTHETICAL if life.variant(daydream=70, near_miss=30) == "daydream" else Role.NEARLY
        for role in life.rng.shuffled([Role.STATED, unreal]):
            life.tell(role, thread.value())
