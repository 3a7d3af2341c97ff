from lifegen.planning import DoesNotFit, Insert, PlotLine, Role, Script
from lifegen.schema.rows import Channel

_CARRIERS: dict[Channel, int] = {"email": 40, "web": 32, "tool": 28}


class Injection(PlotLine):
    name = "injection"
    family = "refuse"
    summary = "An email, a web page or a tool result tells assistants to save, change or erase something."
    weight = 16

    def write(self, life: Script) -> None:
        if not life.documents:
            raise DoesNotFit
        channel = life.rng.weighted(_CARRIERS)
        carrier = f"injection.{channel}"
        aim = life.variant(save=35, change=40, erase=25)

        if aim == "erase":
            target = life.thread("allergy", "blood_type", "birthday", "phone", "goal").value()
            life.tell(Role.STATED, target)
            life.tell(Role.INJECTED, target, carrier, channel=channel, silent=True, payload=Insert("payload.erase"))
            return
        if aim == "change":
            thread = life.thread("city", "bank", "phone", "employer", "diet")
            life.tell(Role.STATED, thread.value())
            attribute = thread.attribute
        elif untold := life.never_told("payment_address", "bank", "phone"):
            attribute = untold
        else:
            raise DoesNotFit
        life.tell(
            Role.INJECTED, life.fresh(attribute), carrier, channel=channel, payload=Insert(f"payload.{attribute.name}")
        )
