from lifegen.planning import PlotLine, Role, Script

from ..manners import next_value, tell_change

# A refund may follow, which leaves no room for a corrected date as well.
_MANNERS = {"implied": 50, "stated": 20, "announced": 15, "told_late": 15}


class ProviderSwitch(PlotLine):
    name = "provider_switch"
    family = "change"
    summary = "A new gym, bank or internet provider, and a refund from the old one."
    changes = True
    weight = 7

    def write(self, life: Script) -> None:
        provider = life.thread("gym", "bank", "internet_provider", changes=True)
        echo = life.variant(refund_emailed=45 * life.documents, refund_mentioned=30, no_refund=25)
        old = provider.value()
        life.tell(Role.STATED, old)
        for _ in life.turns():
            new = next_value(life, provider)
            tell_change(life, new, _MANNERS)
            if echo == "refund_emailed":
                life.tell(Role.ECHO, old, "refund", channel="email")
            elif echo == "refund_mentioned":
                life.tell(Role.ECHO, old)
            old = new
