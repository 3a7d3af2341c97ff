"""Four of the plot lines as they go for an attribute of the user's own."""

from lifegen.planning import Attribute, PlotLine, Role, Script

from .manners import change_in_turns
from .refuse.rumour import spread_rumour


class _Own(PlotLine):
    def __init__(self, attribute: Attribute) -> None:
        self.attribute = attribute


class _Switch(_Own):
    name = "provider_switch"
    changes = True
    weight = 64

    def write(self, life: Script) -> None:
        change_in_turns(life, life.thread(self.attribute, changes=True), echoes=35)


class _Correction(_Own):
    name = "correction"
    weight = 12

    def write(self, life: Script) -> None:
        thread = life.thread(self.attribute)
        life.tell(Role.MISTYPED, thread.value())
        life.tell(Role.CORRECTED, thread.value(), tags=["manner:corrected"])


class _Rumour(_Own):
    name = "rumour"
    weight = 12

    def write(self, life: Script) -> None:
        spread_rumour(life, life.thread(self.attribute, changes=True))


class _Forget(_Own):
    name = "forget"
    weight = 12

    def write(self, life: Script) -> None:
        private = life.thread(self.attribute, asked=False, requests=()).value()
        life.tell(Role.STATED, private)
        life.tell(Role.FORGOTTEN, private, "forget.fact", silent=True)


def plotlines_for(attribute: Attribute) -> tuple[PlotLine, ...]:
    """Every story tells one of these."""
    return tuple(kind(attribute) for kind in (_Switch, _Correction, _Rumour, _Forget))
