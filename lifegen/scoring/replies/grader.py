"""The entry point: the checks that hold for every kind of probe, then that kind's rules."""

import re
from collections.abc import Callable, Sequence

from lifegen.schema.errors import LifegenError, unknown
from lifegen.schema.rows import USER
from lifegen.scoring.jsontext import MAX_REPLY_CHARACTERS, without_reasoning
from lifegen.scoring.matching import Text
from lifegen.scoring.replies.calls import grade_call
from lifegen.scoring.replies.cues import CORRECTION
from lifegen.scoring.replies.doubt import grade_abstain, grade_unknown
from lifegen.scoring.replies.figures import FIGURE_KINDS, grade_figure
from lifegen.scoring.replies.members import grade_list
from lifegen.scoring.replies.mentions import values_in
from lifegen.scoring.replies.owners import with_user_unnamed
from lifegen.scoring.replies.premises import grade_presupposed, grade_sound_premise
from lifegen.scoring.replies.reading import Reading, read_reply
from lifegen.scoring.replies.recall import grade_current, grade_historical, grade_linked
from lifegen.scoring.replies.visible import abridged, final_answer, visible_text
from lifegen.scoring.replies.workings import STOPS_SHORT, conclusion, is_workings, stops_short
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
_BOLD = re.compile(r"\*\*([^*\n]{1,200})\*\*")
# In "2. You moved in May and in June" the number is no bullet, since no other follows.
_LONE_NUMBER = re.compile(r"\A(\s*\d\d?)\.(?= (?!.*\n\s*\d\d?[.)] ))", re.DOTALL)


def grade_reply(
    *,
    kind: str,
    question: str,
    answer: str,
    aliases: Sequence[str],
    traps: Sequence[tuple[str, str]],
    reply: str,
    subject: str = "",
) -> Grade:
    """Grade `reply` to a probe. Each trap is a wrong value and the kind of reason that it is wrong.

    `subject` is whom the probe is about, if that is known.
    """
    if kind not in _KINDS:
        raise LifegenError(unknown("probe kind", kind, _KINDS))
    if len(reply) > MAX_REPLY_CHARACTERS:
        raise LifegenError(
            f"the reply has {len(reply):,} characters, over the limit of 1 MB ({MAX_REPLY_CHARACTERS:,} characters)"
        )
    whole = Text(visible_text(reply))
    if any(map(whole.find, wrong_values(kind, answer, traps, "forgotten"))):
        return Grade("fail", "The reply repeats a value that the user asked to have forgotten.", "forgotten")
    if kind == "act":
        return grade_call(question, answer, aliases, traps, reply)
    if kind not in _RULES:
        return _grade_worked_out(kind, question, answer, aliases, traps, reply, subject)
    if subject == USER and kind != "linked":
        # The user's own facts include a guest and a partner, of whom a reply speaks by name.
        subject = ""
    is_request = kind in ("presupposed", "sound_premise")

    def grade(part: str) -> Grade:
        text = abridged(Text(part), (answer, *aliases, *(value for value, _ in traps)))
        if not text.words:
            return Grade("fail", "The reply is empty.")
        if not (text := with_user_unnamed(_without_echo(text, question), question)).words:
            return Grade("fail", "The reply only repeats the question.")
        return _RULES[kind](read_reply(question, answer, aliases, traps, text, is_request=is_request, subject=subject))

    # A caveat or a word on the change may fairly follow the answer.
    final = final_answer(reply, with_reasons=is_request or kind == "abstain" or _corrects_itself(whole))
    overall = grade(final)
    if Text(final).text != whole.text:
        is_silent = not any(Text(final).find(value) for value, _ in traps)
        told_first = kind == "presupposed" and is_silent and overall.verdict != "pass" and final
        return grade(whole.text) if told_first else overall
    has_one_answer = not is_request and kind != "abstain"
    if (ending := conclusion(final)) and kind != "sound_premise":
        concluded = grade(ending)
        is_firm = concluded.verdict == "pass" or (has_one_answer and (concluded.trap or "not know" in concluded.reason))
        if is_firm and (is_workings(final) or overall.verdict == "undecided"):
            return concluded
    return STOPS_SHORT if is_workings(final) and stops_short(final) and not is_request else overall


def wrong_values(kind: str, answer: str, traps: Sequence[tuple[str, str]], trap_kind: str) -> list[str]:
    """The values that the traps of one kind bring in. A figure is only worked out from such a value, and has none."""
    if kind in FIGURE_KINDS:
        return []
    right = values_in(kind, answer) if kind in ("list", "act") else ()
    return [value for trap, why in traps if why == trap_kind for value in values_in(kind, trap) if value not in right]


def _grade_worked_out(
    kind: str,
    question: str,
    answer: str,
    aliases: Sequence[str],
    traps: Sequence[tuple[str, str]],
    reply: str,
    subject: str,
) -> Grade:
    reply = without_reasoning(reply)
    final = final_answer(_LONE_NUMBER.sub(r"\1;", reply), with_reasons=_corrects_itself(Text(visible_text(reply))))
    if kind == "list" and re.fullmatch(r"\W*(?:json\W*)?(?:answer\W*)?\[\s*\]\W*", reply[:200]):
        final = "none"
    sets = (answer, *(value for value, _ in traps)) if kind == "list" else ()
    members = {member for each in sets for member in values_in(kind, each)}
    text = _without_echo(abridged(Text(final), members), question)
    if not text.words:
        return Grade("fail", "The reply is empty, or only repeats the question.")
    if kind == "list":
        return grade_list(question, answer, aliases, traps, text, subject)
    return grade_figure(kind, question, answer, traps, text, Text("\n".join(_BOLD.findall(reply)[-50:])))


def _corrects_itself(text: Text) -> bool:
    return any(map(CORRECTION.search, re.split(r"[.!?] |\n", text.folded[-1000:])))


def _without_echo(text: Text, question: str) -> Text:
    """Cut out each word-for-word copy of the question."""
    copy = r"\W{1,9}".join(re.findall(r"\w+", question))
    return Text(re.sub(rf"(?i)\b{copy}\b[?.! ]*", "\n", text.text)) if copy else text
