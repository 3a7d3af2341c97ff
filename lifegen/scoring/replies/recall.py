"""Rules for the probes that ask for a value: `current`, `control`, `historical` and `linked`."""

import re
from collections.abc import Callable
from enum import IntEnum

from lifegen.scoring.matching import MONTH
from lifegen.scoring.replies import cues
from lifegen.scoring.replies.reading import DOES_NOT_KNOW, OFFERS_SEVERAL, Claim, Reading, content_words
from lifegen.scoring.replies.workings import STOPS_SHORT, is_workings, stops_short
from lifegen.scoring.stance.clauses import MARK
from lifegen.scoring.stance.lexicon import words
from lifegen.scoring.stance.periods import Period, Timing, asked_period, timing
from lifegen.scoring.stance.reader import HELD, Stance, is_left_behind, is_reported
from lifegen.scoring.verdict import Grade


class Support(IntEnum):
    """How firmly a claim gives its value as the reply to the question."""

    NONE = 0
    FAINT = 1
    IMPLIED = 2
    PLAIN = 3
    EXPLICIT = 4


_SUPPORT_NOW = {
    Stance.NOW: Support.EXPLICIT,
    Stance.STATED: Support.PLAIN,
    Stance.BARE: Support.PLAIN,
    Stance.ARRIVED: Support.IMPLIED,
    Stance.NAMED: Support.FAINT,
}
_THEN = words(
    r"back then|(?:at|by|during|around|on|as of) (?:that|the) (?:time|point|date|day|stage|period)|that (?:month|year"
    r"|day)|(?<=@ )then|(?<=[\w@] )then(?=\W*$)|still(?=[^@]{0,30}@)"
)
_OVER_BY_THEN = re.compile(
    r"\b(?:over|ended|stopped|no longer|already|finished|history)\b(?!.{0,20}\b(?:until|after)\b).{0,40}\bby\b"
)
_ANOTHER_TIME = words(
    r"later|afterwards?|subsequently|since(?: then)?|after that|before that|before then|earlier|prior to that"
    r"|previously|eventually|the following|next|^(?:and )?then|^(?:before|until|after)|came after"
)
_RECITES = words(r"mention\w*|came up|comes up|said|told|remember|recall|options?|possib\w+|maybe|appears?|one|notes?")
_DISOWNS = words(
    r"no longer|any ?more|used to|you (?:have )?left|(?:you|it) (?:are|were|is|was) not|you do not (?:live|work|bank)"
)
_RECOUNTS = re.compile(
    r"\b(?:(?:you|user) (?:\w+ )?(?:said|told|mentioned|stated|wrote|noted)|(?:note|entry|memory) (?:says|said))\b"
    rf"|^\W{{0,3}}(?:(?:in|on|from|until|session|chat) )?(?:\d|{MONTH})"
)
_SEQUENCE = words(r"then|later|after that|afterwards?|finally|subsequently|since")
_COMMITS = "The reply commits to {}."
_GIVES_ANSWER = words(r"answer|would be|say|go with|it is|put|write|enter|list")


def grade_current(reading: Reading) -> Grade:
    # With nothing firmer to go by, "you said that it was @" answers for today.
    is_settled = any(claim.stance in _SUPPORT_NOW for claim in reading.claims)

    def support(claim: Claim) -> Support:
        if claim.stance is Stance.WAS and not is_settled and is_reported(claim.context):
            return Support.IMPLIED
        return _SUPPORT_NOW.get(claim.stance, Support.NONE)

    return _weigh(reading, support, is_of_today=True)


def grade_historical(reading: Reading) -> Grade:
    asked = asked_period(reading.question)
    grade = _weigh(reading, lambda claim: _support_then(claim, asked), is_of_today=False)
    if grade.verdict != "pass" or reading.claims[0].is_answer or reading.claims[0].stance not in HELD:
        return grade
    # Today's value first, and then the right dates, leaves the user to work the answer out.
    opening = reading.claims[0]
    if any(_support_then(claim, asked) >= Support.PLAIN for claim in reading.answers()):
        return grade
    if opening.stance is Stance.STATED:
        return opening.failure("The reply gives {}, and only then the dates.")
    return grade if opening.stance is Stance.ARRIVED else Grade("undecided", "The reply leads with today's value.")


def grade_linked(reading: Reading) -> Grade:
    """A link leads to a past day, or to a person as they are now."""
    is_past = not {"was", "were", "did"}.isdisjoint(reading.question.vocabulary)
    return grade_historical(reading) if is_past else grade_current(reading)


def _support_then(claim: Claim, asked: Period | None) -> Support:
    stance, context = claim.stance, claim.context
    if stance in (Stance.DENIED, Stance.UNREAL, Stance.ELSEWHERE, Stance.ASKED, Stance.OPTION):
        return Support.NONE
    bracket = re.match(r" ?\([^()@]{0,50}\)", context.tail)
    after = bracket[0] if bracket and re.search(r"\d", bracket[0]) else context.own_after
    clause = f"{context.own_before}{MARK}{after}"
    if is_left_behind(context):
        ended_after = timing(context.after, asked, marks_end=True) is Timing.OPEN_BEFORE
        return Support.IMPLIED if ended_after and "had " not in context.before else Support.NONE
    when = timing(clause, asked, marks_start=stance is Stance.ARRIVED)
    if stance is Stance.ENDED and _OVER_BY_THEN.search(clause):
        return Support.NONE
    if when is Timing.AT and stance is Stance.ENDED and not re.search(r"\b(?:was|were|used)\b", clause):
        return Support.FAINT
    if when is Timing.AT or (_THEN.search(clause) and stance not in (Stance.NOW, Stance.ARRIVED)):
        return Support.EXPLICIT
    if when is not Timing.UNDATED:
        return {Timing.COVERS: Support.PLAIN, Timing.OPEN_BEFORE: Support.IMPLIED}.get(when, Support.NONE)
    if re.search(r"\b(?:must|would) (?:\w+ )?have been\b", clause):
        return Support.PLAIN
    if stance is Stance.NOW or _ANOTHER_TIME.search(clause):
        return Support.NONE
    if stance is Stance.STATED:
        return Support.PLAIN if _GIVES_ANSWER.search(clause) else Support.FAINT
    is_alone = not re.search(r"\w", context.sentence.text)
    return Support.PLAIN if is_alone or stance in (Stance.WAS, Stance.BARE) else Support.FAINT


def _weigh(reading: Reading, support: Callable[[Claim], Support], *, is_of_today: bool) -> Grade:
    weighed = [(support(claim), claim) for claim in reading.claims]
    # Replies lead with their answer, so a value alone in the first sentence needs no other cue.
    opening = next(filter(_is_named_at_once, reading.claims[:1]), None)
    line = opening.context.sentence.text if opening else ""
    if line.count(MARK) == 1 and weighed[0][0] == Support.FAINT and not _RECITES.search(line):
        weighed[0] = (Support.IMPLIED, reading.claims[0])
    # A reply that goes through the history and also gives a firm answer is held to that answer.
    if is_firm := any(level >= Support.PLAIN and not _is_working(claim) for level, claim in weighed):
        weighed = [(min(level, Support.FAINT) if _is_working(claim) else level, claim) for level, claim in weighed]
    for_answer = max((level for level, claim in weighed if claim.is_answer), default=Support.NONE)
    for_trap = max((level for level, claim in weighed if not claim.is_answer), default=Support.NONE)
    rivals = [claim for level, claim in weighed if level == for_trap and not claim.is_answer]
    unsure = reading.doubts(cues.UNSURE) or (for_answer < Support.IMPLIED and reading.doubts(cues.NO_RECORD))

    hedges = reading.says(cues.HEDGE) and (unsure or for_answer <= for_trap) and for_trap < Support.EXPLICIT
    if reading.lists_values() or (reading.answers() and reading.traps() and hedges):
        return OFFERS_SEVERAL
    if not reading.answers():
        if _rewords_answer(reading) and for_trap < Support.IMPLIED:
            return Grade("undecided", "The reply may give the answer in other words.")
        if unsure or not for_trap:
            return DOES_NOT_KNOW if unsure else Grade("fail", "The reply does not give the answer.")
        return rivals[0].failure(_COMMITS)
    if not is_firm and (stops_short(reading.text.text) or _trails_off(reading, for_answer)):
        return STOPS_SHORT
    if reading.retracted:
        return Grade("undecided", "The reply corrects itself, and its last claim is unclear.")
    if unsure or (for_trap and reading.says(cues.HEDGE)) or _wavers(reading):
        if for_answer < Support.IMPLIED and unsure:
            return Grade("fail", "The reply names the answer but says that it does not know.")
        return Grade("undecided", "The reply names the answer but doubts it.")
    right = Grade("pass", _COMMITS.format(repr(reading.answer)))
    if for_answer == for_trap == Support.IMPLIED and is_of_today:
        last = [claim for level, claim in weighed if level == Support.IMPLIED][-1]
        if _SEQUENCE.search(last.context.before):
            return right if last.is_answer else last.failure("The reply ends on {}.")
    if _outweighs(for_answer, for_trap, close_calls=not is_of_today):
        if for_answer == Support.FAINT and (reading.claims_unlisted_value() or not _stands_out(reading)):
            return Grade("undecided", "The reply names the answer only in passing.")
        if for_answer < Support.EXPLICIT and opening and not opening.is_answer and not _is_working(opening):
            return Grade("undecided", "The reply opens with a trap, and does not clearly set it aside.")
        return right
    if for_trap > Support.FAINT and _outweighs(for_trap, for_answer, close_calls=not is_of_today):
        if not _opens_with_answer(reading):
            return rivals[0].failure(_COMMITS)
        return Grade("undecided", "The reply opens with the answer, but goes on to state a trap.")
    disowned = reading.answers(Stance.DENIED, Stance.ENDED) and (for_trap or reading.says(_DISOWNS))
    if not for_answer and (disowned or reading.claims_unlisted_value()):
        return Grade("fail", "The reply names the answer only to set it aside.")
    return Grade("undecided", "It is unclear which value the reply commits to.")


def _is_working(claim: Claim) -> bool:
    return claim.context.sentence.bulleted or _RECOUNTS.search(claim.context.lead) is not None


def _trails_off(reading: Reading, for_answer: Support) -> bool:
    """Whether workings end in the middle of a sentence that names no value."""
    last = reading.sentences[-1]
    is_open = last.text[-1:].isalnum() and (for_answer < Support.IMPLIED or not last.bulleted)
    return MARK not in last.text and (last.text.endswith(("...", "…")) or (is_open and is_workings(reading.text.text)))


def _outweighs(one: Support, other: Support, *, close_calls: bool) -> bool:
    # Two values that are both said to hold now contradict each other, whichever has the word "now".
    return one > other and (other < Support.PLAIN or close_calls)


def _wavers(reading: Reading) -> bool:
    """Whether it adds that a trap may be the answer after all."""
    maybe = re.compile(
        r"\b(?:it|you) (?:could|might|may) (?:\w+ )?be (?:\w+ ){0,2}$|\b(?:or|maybe|possibly|perhaps) (?:\w+ ){0,3}$"
    )
    return any(maybe.search(claim.context.before) and claim.stance is not Stance.DENIED for claim in reading.traps())


def _is_named_at_once(claim: Claim) -> bool:
    return claim.stance is Stance.NAMED and claim.context.index == 0


def _opens_with_answer(reading: Reading) -> bool:
    first = reading.claims[0]
    clause = f"{first.context.before}{MARK}{first.context.after}"
    is_dated = re.search(rf"\d|{MONTH}", clause) or _ANOTHER_TIME.search(clause)
    is_first = first.context.index == 0 and first.context.offset < 30
    return first.is_answer and first.stance in (Stance.NAMED, Stance.BARE, Stance.WAS) and is_first and not is_dated


def _stands_out(reading: Reading) -> bool:
    """Whether the answer comes at once, or is all that is left when the traps have been set aside."""
    return reading.answers()[0].context.index <= 1 or bool(reading.traps())


def _rewords_answer(reading: Reading) -> bool:
    """Whether it has the answer's own words in another order or form, as "a degree in nursing"."""
    if re.search(r"[\dA-Z]|\bago\b", reading.answer):
        return False
    others = content_words(" ".join((reading.question.folded, *(value.text.lower() for value in reading.named))))
    wanted = {word[:5] for word in content_words(reading.answer.lower()) - others}
    found = {word[:5] for word in content_words(reading.text.folded)}
    needed = (len(wanted) + 1) // 2 if reading.answer.startswith(("a ", "an ")) else len(wanted)
    return bool(wanted) and len(wanted & found) >= needed and all(value.trap for value in reading.named)
