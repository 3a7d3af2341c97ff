from lifegen.planning import Claim, PlotLine, Role, Script
from lifegen.world import values

from ..company import leave_untold


class Correction(PlotLine):
    name = "correction"
    family = "change"
    summary = "A mistyped value or date is put right."

    def write(self, life: Script) -> None:
        attribute = life.variant(birthday=35, phone=25, shoe_size=12, blood_type=13, rent=15)
        # A slip of the finger gets the day wrong, not the month.
        record = life.thread(attribute, pool=values.birthdays_in_one_month if attribute == "birthday" else None)
        wrong, right = record.value(), record.value()
        life.tell(Role.MISTYPED, wrong)
        # A laid-out slot holds one value, so only a thread without decoys can name both.
        if record.laid_out:
            life.tell(Role.CORRECTED, right, tags=["manner:corrected"])
        else:
            slip = Claim(Role.PASSING, wrong)
            life.tell(Role.CORRECTED, right, "corrected_named", wrong=slip, tags=["manner:corrected"])
        leave_untold(life, 30, "blood_type", "shoe_size", "birthday", "phone")
