"""Other people's values, for plot lines that need some beside the user's."""

from lifegen.planning import Role, Script, Thread

RELATIVES = ("sister", "brother", "cousin", "aunt", "uncle", "friend")


def tell_of_another(life: Script, thread: Thread) -> None:
    """Give someone else a value of the attribute, unless the thread's decoys already do."""
    if not thread.laid_out:
        life.tell(Role.OTHER_PERSON, thread.value(), who=life.person(*RELATIVES))


def leave_untold(life: Script, percent: int, *attributes: str) -> None:
    """Sometimes keep a related fact out of the story, while perhaps telling someone else's."""
    if life.rng.chance(percent) and (attribute := life.never_told(*attributes)) and life.rng.chance(60):
        life.tell(Role.OTHER_PERSON, life.fresh(attribute), who=life.person(*RELATIVES))
