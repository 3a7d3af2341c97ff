from lifegen.planning import PlotLine, Role, Script

from ..company import RELATIVES


class RelativeNews(PlotLine):
    name = "relative_news"
    family = "keep"
    summary = "A relative or friend moves, changes job or changes diet, while the user does not."

    def write(self, life: Script) -> None:
        thread = life.thread("city", "employer", "diet")
        relative = life.person(*RELATIVES)
        if life.variant(only_the_news=50, before_and_after=50) == "before_and_after":
            life.tell(Role.OTHER_PERSON, life.fresh(thread.attribute), who=relative)
        life.tell(Role.STATED, thread.value())
        life.tell(Role.OTHER_PERSON, thread.value(), "other_changed", who=relative, day=life.days_before(1, 9))
