"""The entry point: the checks that hold for every kind of probe, then that kind's rules."""

from collections.abc import Callable
from typing import get_args

from lifegen.schema.errors import LifegenError, unknown
from lifegen.schema.rows import ProbeKind
from lifegen.scoring.jsontext import within_limit, without_reasoning
from lifegen.scoring.matching import Text
from lifegen.scoring.replies.compounds import grade_linked, grade_worked_out, wrong_values
from lifegen.scoring.replies.doubt import grade_abstain, grade_unknown
from lifegen.scoring.replies.mentions import Key
from lifegen.scoring.replies.owners import with_user_unnamed
from lifegen.scoring.replies.premises import grade_presupposed, grade_sound_premise
from lifegen.scoring.replies.reading import SAYS_NOTHING, Reading
from lifegen.scoring.replies.recall import grade_current, grade_historical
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


def grade_reply(key: Key, reply: str) -> Grade:
    if key.kind not in get_args(ProbeKind):
        raise LifegenError(unknown("probe kind", key.kind, get_args(ProbeKind)))
    whole = Text(visible_text(within_limit(reply)))
    if any(map(whole.find, wrong_values(key.kind, key.answer, key.traps, "forgotten"))):
        return Grade("fail", "The reply repeats a value that the user asked to have forgotten.", "forgotten")
    grade = _grade_answer if key.kind in _RULES else grade_worked_out
    if (overall := grade(key, reply)) or key.is_request or key.kind in ("abstain", "unknown", "act"):
        return overall
    # Workings name wrong values on the way, and the answer is what they come to.
    return next(filter(None, (grade(key, each) for each in summings_up(without_reasoning(reply)))), overall)


def _grade_answer(key: Key, reply: str) -> Grade:
    """Grade the answer that the reply marks, or else the one that it concludes with, or else all of it."""
    has_one_answer = not key.is_request and key.kind != "abstain"
    # A caveat or a word on the change may fairly follow the answer.
    final, whole = final_answer(reply, with_reasons=not has_one_answer), visible_text(reply)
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
    return _RULES[key.kind](Reading(key, with_user_unnamed(text, key.question))) if text.words else SAYS_NOTHING
