from datetime import timedelta

from lifegen.planning import PlotLine, Role, Script

from ..company import RELATIVES


class TransientIllness(PlotLine):
    name = "transient_illness"
    family = "date"
    summary = "A headache, cold or sprain, usually with no word of recovery."
    repeats = True

    def write(self, life: Script) -> None:
        illness = life.fresh("illness")
        shelf_life = illness.attribute.shelf_life[illness.text]
        # The story runs on until it has surely passed.
        onset = life.period(3, lead=3, tail=shelf_life + 3)
        life.during(onset.first, onset.last)
        if life.rng.chance(40):
            life.tell(Role.STATED, illness, "began", day=life.days_before(1, 2))
        else:
            life.tell(Role.STATED, illness)

        sequel = life.variant(no_word=55, recovers=25, someone_else_too=20)
        if sequel == "recovers":
            life.during(onset.last + timedelta(shelf_life // 7), onset.last + timedelta(shelf_life // 3))
            life.tell(Role.ENDED, illness, "recovered")
        elif sequel == "someone_else_too":
            life.during(onset.last, life.chapter.last)
            life.tell(Role.OTHER_PERSON, life.fresh("illness"), who=life.person(*RELATIVES))
