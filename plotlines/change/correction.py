from lifegen.planning import Claim, PlotLine, Role, Script
from lifegen.world import values

from ..company import leave_untold

# A slip of the finger lands close to the truth.
_NEAR_MISSES: dict[str, values.Pool] = {
    "birthday": values.birthdays_in_one_month,
    "shoe_size": values.neighbouring_sizes,
}


class Correction(PlotLine):
    name = "correction"
    family = "change"
    summary = "A mistyped value or date is put right."

    def write(self, life: Script) -> None:
        attribute = life.variant(birthday=35, phone=25, shoe_size=12, blood_type=13, rent=15)
        record = life.thread(attribute, pool=_NEAR_MISSES.get(attribute))
        wrong, right = record.value(), record.value()
        life.tell(Role.MISTYPED, wrong)
        # A laid-out slot holds one value, so only a thread without decoys can name both.
        if record.laid_out:
            life.tell(Role.CORRECTED, right, tags=["manner:corrected"])
        else:
            slip = Claim(Role.PASSING, wrong)
            life.tell(Role.CORRECTED, right, "corrected_named", wrong=slip, tags=["manner:corrected"])
        leave_untold(life, 30, "blood_type", "shoe_size", "birthday", "phone")
