"""The ways in which any change can be told, shared by the plot lines that change something."""

from collections.abc import Mapping
from datetime import timedelta

from lifegen.planning import Role, Script, Thread
from lifegen.planning.beats import Part

MANNERS = {"implied": 50, "stated": 14, "announced": 14, "told_late": 12, "corrected": 10}


def tell_change(life: Script, new: Part, manners: Mapping[str, int] = MANNERS) -> str:
    """Make `new` replace the value before it, and return the manner in which that is told."""
    manner = life.manner(manners)
    tags = [f"manner:{manner}"]
    if manner == "implied":
        # Nobody is long settled one week and at home somewhere else the next.
        life.pause(18)
        life.tell(Role.IMPLIED, new, day=life.days_before(3, 25), tags=tags)
    elif manner == "stated":
        life.tell(Role.CHANGED, new, day=life.days_before(1, 9), tags=tags)
    elif manner == "announced":
        life.tell(Role.ANNOUNCED, new, day=life.days_after(6, 45), tags=tags)
    elif manner == "told_late":
        life.tell(Role.CHANGED, new, "late", day=life.days_before(10, 45), tags=tags)
    else:
        wrong, right = life.rng.shuffled([life.days_before(3, 5), life.days_before(7, 9)])
        life.tell(Role.CHANGED, new, day=wrong, tags=tags)
        life.tell(Role.CORRECTED, new, "redated", day=right, tags=tags)
    return manner


def change_and_echo(life: Script, old: Part, new: Part, *, echoes: int) -> None:
    """Replace `old` with `new`. In `echoes` per cent of changes the old value comes back up."""
    # A corrected change has had its second mention, and a third would crowd the story.
    if tell_change(life, new) != "corrected" and life.rng.chance(echoes):
        life.tell(Role.ECHO, old)


def announce_well_ahead(life: Script, new: Part) -> None:
    """Announce a change for a day that is the same in every take, so that a probe can ask about the weeks between."""
    chapter = life.chapter
    starts = chapter.first + timedelta(life.rng.between(chapter.days * 2 // 3, chapter.days - 8))
    starts = life.working_day(starts - timedelta(starts.weekday()))
    life.ahead_of(starts, 14, 50)
    life.tell(Role.ANNOUNCED, new, day=starts, tags=["manner:announced"])


def change_in_turns(life: Script, thread: Thread, *, echoes: int = 50) -> None:
    """State a value and replace it, once in a short life and several times in a long one."""
    old = thread.value()
    life.tell(Role.STATED, old)
    for _ in life.turns():
        new = thread.value()
        change_and_echo(life, old, new, echoes=echoes)
        old = new
