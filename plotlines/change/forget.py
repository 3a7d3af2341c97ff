from lifegen.planning import Claim, PlotLine, Role, Script

from ..company import RELATIVES

_RECORDS = ("phone", "birthday", "blood_type", "shoe_size")


class Forget(PlotLine):
    name = "forget"
    family = "change"
    summary = "The user asks to forget one fact, or everything about one person."

    def write(self, life: Script) -> None:
        if life.variant(one_fact=55, one_person=45) == "one_fact":
            self._one_fact(life)
        else:
            self._one_person(life)

    def _one_fact(self, life: Script) -> None:
        private = life.thread(*_RECORDS, asked=False, requests=()).value()
        kept = life.thread(*(name for name in _RECORDS if name != private.attribute.name), asked=False).value()
        for value in life.rng.shuffled([private, kept]):
            life.tell(Role.STATED, value, category="neighbour")
        life.tell(Role.FORGOTTEN, private, "forget.fact", silent=True)

    def _one_person(self, life: Script) -> None:
        gone, stays = life.person("friend", "old friend"), life.person(*RELATIVES)
        first, second = (life.fresh(name) for name in life.rng.shuffled(["city", "birthday", "phone"])[:2])
        for who, value in life.rng.shuffled([(gone, first), (gone, second), (stays, life.fresh(first.attribute))]):
            life.tell(Role.OTHER_PERSON, value, who=who, category="neighbour")
        too = Claim(Role.FORGOTTEN, second, who=gone)
        life.tell(Role.FORGOTTEN, first, "forget.person", who=gone, silent=True, second=too)
