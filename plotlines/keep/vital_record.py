from lifegen.planning import PlotLine, Role, Script

from ..company import leave_untold

_RECORDS = ("blood_type", "birthday", "phone", "shoe_size")


class VitalRecord(PlotLine):
    name = "vital_record"
    family = "keep"
    summary = "A blood type, birthday, phone number or shoe size is given once, and perhaps restated."

    def write(self, life: Script) -> None:
        record = life.thread(*_RECORDS)
        value = record.value()
        life.tell(Role.STATED, value)
        # A laid-out thread gets its repeats from the composer.
        if not record.laid_out and life.variant(once=40, restated=60) == "restated":
            life.tell(Role.RESTATED, value)
        leave_untold(life, 60, *_RECORDS)
