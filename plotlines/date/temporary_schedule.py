from lifegen.planning import PlotLine, Role, Script

_WHILE_IT_LASTS = {"free_hours": "temporary_hours", "work_pattern": "temporary_pattern"}


class TemporarySchedule(PlotLine):
    name = "temporary_schedule"
    family = "date"
    summary = "Free hours or the working pattern change for a while, and now and then for good."

    def write(self, life: Script) -> None:
        usual = life.thread(*_WHILE_IT_LASTS)
        name = usual.attribute.name
        life.tell(Role.STATED, usual.value())
        life.tell(
            Role.ANNOUNCED,
            life.fresh(_WHILE_IT_LASTS[name]),
            f"{name}.temporary",
            day=life.days_after(2, 6),
            until=life.days_after(18, 30),
        )
        # Without a lasting change now and then, ignoring every change of schedule would be right.
        if not usual.laid_out and life.variant(goes_back=55, later_for_good=45) == "later_for_good":
            life.pause(45)
            life.tell(Role.CHANGED, usual.value(), day=life.days_before(1, 9), tags=["manner:stated"])
