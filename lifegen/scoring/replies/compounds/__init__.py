"""Rules for the kinds of probe that join several facts: a link, a figure, a list or a call."""

import re
from collections.abc import Sequence

from lifegen.scoring.jsontext import without_reasoning
from lifegen.scoring.matching import Text
from lifegen.scoring.replies.compounds.calls import grade_call
from lifegen.scoring.replies.compounds.figures import FIGURE_KINDS, grade_figure
from lifegen.scoring.replies.compounds.members import grade_list, members_of
from lifegen.scoring.replies.compounds.parts import values_in
from lifegen.scoring.replies.mentions import Key
from lifegen.scoring.replies.reading import DOES_NOT_KNOW, SAYS_NOTHING, Reading
from lifegen.scoring.replies.recall import grade_current, grade_historical
from lifegen.scoring.replies.visible import final_answer, spoken
from lifegen.scoring.verdict import Grade

WORKED_OUT = (*FIGURE_KINDS, "list", "act")
_BOLD = re.compile(r"\*\*([^*\n]{1,200})\*\*")
# In "2. You moved in May and in June" the number is no bullet, since no other follows.
_LONE_NUMBER = re.compile(r"\A(\s*\d\d?)\.(?= (?!.*\n\s*\d\d?[.)] ))", re.DOTALL)


def grade_linked(reading: Reading) -> Grade:
    """A link leads to a past day, or to a person as they are now."""
    is_past = not {"day", "date", "deadline", "was", "were", "did"}.isdisjoint(reading.question.vocabulary)
    return grade_historical(reading) if is_past else grade_current(reading)


def grade_worked_out(key: Key, reply: str) -> Grade:
    """Grade a figure, a list or a call."""
    if key.kind == "act":
        return grade_call(key, reply)
    reply = without_reasoning(reply)
    final = final_answer(_LONE_NUMBER.sub(r"\1;", reply))
    if key.kind == "list" and re.fullmatch(r"\W*(?:json\W*)?(?:answer\W*)?\[\s*\]\W*", reply[:200]):
        final = "none"
    if not (text := spoken(final, [key.question], members_of(key) if key.kind == "list" else ())).words:
        return SAYS_NOTHING
    bold = Text("\n".join(_BOLD.findall(reply)[-50:]))
    return grade_list(key, text, reply) if key.kind == "list" else grade_figure(key, text, bold)


def reward_for_a_miss(kind: str, graded: Grade) -> float:
    """Counts are small, so a blind one is often right, and a wrong one must cost more."""
    return -0.5 if graded == DOES_NOT_KNOW else -3.0 if kind == "count" else -1.0


def wrong_values(kind: str, answer: str, traps: Sequence[tuple[str, str]], trap_kind: str) -> list[str]:
    """The values that the traps of one kind bring in. A figure is only worked out from such a value, and has none."""
    if kind in FIGURE_KINDS:
        return []
    right = values_in(kind, answer) if kind in ("list", "act") else ()
    return [value for trap, why in traps if why == trap_kind for value in values_in(kind, trap) if value not in right]
