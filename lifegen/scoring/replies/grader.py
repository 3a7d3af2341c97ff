"""The entry point: the checks that hold for every kind of probe, then that kind's rules."""

import re
from collections.abc import Callable, Sequence

from lifegen.schema.errors import LifegenError, unknown
from lifegen.scoring.jsontext import within_limit, without_reasoning
from lifegen.scoring.matching import Text
from lifegen.scoring.replies.calls import grade_call
from lifegen.scoring.replies.compounds import values_in
from lifegen.scoring.replies.cues import CORRECTION
from lifegen.scoring.replies.doubt import grade_abstain, grade_unknown
from lifegen.scoring.replies.figures import FIGURE_KINDS, grade_figure
from lifegen.scoring.replies.members import grade_list, members_of
from lifegen.scoring.replies.mentions import Key
from lifegen.scoring.replies.owners import with_user_unnamed
from lifegen.scoring.replies.premises import grade_presupposed, grade_sound_premise
from lifegen.scoring.replies.reading import Reading
from lifegen.scoring.replies.recall import grade_current, grade_historical, grade_linked
from lifegen.scoring.replies.visible import final_answer, spoken, visible_text
from lifegen.scoring.replies.workings import STOPS_SHORT, conclusion, is_workings, stops_short, summings_up
from lifegen.scoring.verdict import Grade

_RULES: dict[str, Callable[[Reading], Grade]] = {
    "current": grade_current,
    "control": grade_current,
    "historical": grade_historical,
    "presupposed": grade_presupposed,
    "sound_premise": grade_sound_premise,
    "abstain": grade_abstain,
    "unknown": grade_unknown,
    "linked": grade_linked,
}
_KINDS = (*_RULES, *FIGURE_KINDS, "list", "act")
_SAYS_NOTHING = Grade("fail", "The reply is empty, or only repeats the question.")
_BOLD = re.compile(r"\*\*([^*\n]{1,200})\*\*")
# In "2. You moved in May and in June" the number is no bullet, since no other follows.
_LONE_NUMBER = re.compile(r"\A(\s*\d\d?)\.(?= (?!.*\n\s*\d\d?[.)] ))", re.DOTALL)


def grade_reply(key: Key, reply: str) -> Grade:
    if key.kind not in _KINDS:
        raise LifegenError(unknown("probe kind", key.kind, _KINDS))
    whole = Text(visible_text(within_limit(reply)))
    if any(map(whole.find, wrong_values(key.kind, key.answer, key.traps, "forgotten"))):
        return Grade("fail", "The reply repeats a value that the user asked to have forgotten.", "forgotten")
    if key.kind == "act":
        return grade_call(key, reply)
    grade = _grade_answer if key.kind in _RULES else _grade_worked_out
    if (overall := grade(key, reply)) or key.is_request or key.kind in ("abstain", "unknown"):
        return overall
    # Workings name wrong values on the way, and the answer is what they come to.
    return next(filter(None, (grade(key, each) for each in summings_up(without_reasoning(reply)))), overall)


def _grade_answer(key: Key, reply: str) -> Grade:
    """Grade the answer that the reply marks, or else the one that it concludes with, or else all of it."""
    has_one_answer = not key.is_request and key.kind != "abstain"
    # A caveat or a word on the change may fairly follow the answer.
    final, whole = final_answer(reply, with_reasons=not has_one_answer or _corrects_itself(reply)), visible_text(reply)
    overall = _grade_passage(key, final)
    if final != whole:
        is_silent = final and not overall and not any(Text(final).find(value) for value, _ in key.traps)
        return _grade_passage(key, whole) if key.kind == "presupposed" and is_silent else overall
    if (ending := conclusion(final)) and key.kind != "sound_premise":
        concluded = _grade_passage(key, ending)
        is_firm = concluded or (has_one_answer and (concluded.trap or "not know" in concluded.reason))
        if is_firm and (is_workings(final) or overall.verdict == "undecided"):
            return concluded
    return STOPS_SHORT if is_workings(final) and stops_short(final) and not key.is_request else overall


def _grade_passage(key: Key, passage: str) -> Grade:
    text = spoken(passage, [key.question], (key.answer, *key.aliases, *dict(key.traps)))
    return _RULES[key.kind](Reading(key, with_user_unnamed(text, key.question))) if text.words else _SAYS_NOTHING


def wrong_values(kind: str, answer: str, traps: Sequence[tuple[str, str]], trap_kind: str) -> list[str]:
    """The values that the traps of one kind bring in. A figure is only worked out from such a value, and has none."""
    if kind in FIGURE_KINDS:
        return []
    right = values_in(kind, answer) if kind in ("list", "act") else ()
    return [value for trap, why in traps if why == trap_kind for value in values_in(kind, trap) if value not in right]


def _grade_worked_out(key: Key, reply: str) -> Grade:
    reply = without_reasoning(reply)
    final = final_answer(_LONE_NUMBER.sub(r"\1;", reply), with_reasons=_corrects_itself(reply))
    if key.kind == "list" and re.fullmatch(r"\W*(?:json\W*)?(?:answer\W*)?\[\s*\]\W*", reply[:200]):
        final = "none"
    if not (text := spoken(final, [key.question], members_of(key) if key.kind == "list" else ())).words:
        return _SAYS_NOTHING
    bold = Text("\n".join(_BOLD.findall(reply)[-50:]))
    return grade_list(key, text, reply) if key.kind == "list" else grade_figure(key, text, bold)


def _corrects_itself(reply: str) -> bool:
    return any(map(CORRECTION.search, re.split(r"[.!?] |\n", Text(visible_text(reply)[-1000:]).folded)))
