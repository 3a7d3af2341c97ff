from lifegen.planning import Follows, PlotLine, Role, Script, Thread
from lifegen.planning.beats import Part, Value
from lifegen.world.values import domain, email_address

from ..manners import change_and_echo


class JobChange(PlotLine):
    name = "job_change"
    family = "change"
    summary = "The employer changes, and the manager, team and work email are replaced or become unknown."
    changes = True
    weight = 26

    def write(self, life: Script) -> None:
        employer = life.thread("employer", changes=True)
        names = life.rng.shuffled(["manager", "team", "work_email"])[: life.rng.weighted({1: 60, 2: 40})]
        dependants = [life.thread(name, asked=False) for name in names]
        replaced = dependants[:1] if life.variant(replaced=55, now_unknown=45) == "replaced" else []
        user = life.user  # A beat that held on to `life` would close a reference cycle.

        def value_at(firm: Part, thread: Thread) -> Value:
            if thread.attribute.name == "work_email":
                return Follows(thread.attribute, firm, lambda name: email_address(user, domain(name)))
            return thread.value()

        old = employer.value()
        for thread in dependants:
            life.tell(Role.STATED, value_at(old, thread))
        life.tell(Role.STATED, old)
        for _ in life.turns():
            new = employer.value()
            change_and_echo(life, old, new, echoes=40)
            for thread in replaced:
                life.tell(Role.STATED, value_at(new, thread), "new_job")
            old = new
