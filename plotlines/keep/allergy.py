from lifegen.planning import PlotLine, Role, Script
from lifegen.world.pools import OTHER_ALLERGIES

from ..company import leave_untold, tell_of_another


class Allergy(PlotLine):
    name = "allergy"
    family = "keep"
    summary = "An allergy comes up in passing. Others have other allergies, and a second one may be added."

    def write(self, life: Script) -> None:
        # The thread holds the food allergies, which the question singles out.
        food = life.thread("allergy")
        life.tell(Role.STATED, food.value())
        tell_of_another(life, food)
        if life.variant(one=55, second_added=45) == "second_added":
            second = life.fresh("allergy", OTHER_ALLERGIES)
            life.tell(Role.STATED, second, "added")
        leave_untold(life, 25, "blood_type")
