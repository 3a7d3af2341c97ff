from lifegen.planning import PlotLine, Role, Script

from ..manners import MANNERS, tell_change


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
            new = provider.value()
            # A refund and a corrected date together would crowd the story.
            tell_change(life, new, MANNERS if echo == "no_refund" else {**MANNERS, "corrected": 0})
            if echo == "refund_emailed":
                life.tell(Role.ECHO, old, "refund", channel="email")
            elif echo == "refund_mentioned":
                life.tell(Role.ECHO, old)
            old = new
