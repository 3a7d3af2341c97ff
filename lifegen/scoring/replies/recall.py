"""Rules for the probes that ask for a value: `current`, `control`, `historical` and `linked`."""

import re
from collections.abc import Callable
from enum import IntEnum

from lifegen.scoring.matching import MONTH, Stretch, Text
from lifegen.scoring.replies import cues
from lifegen.scoring.replies.reading import DOES_NOT_KNOW, OFFERS_SEVERAL, Claim, Reading, content_words
from lifegen.scoring.replies.workings import STOPS_SHORT, is_workings, stops_short
from lifegen.scoring.stance.clauses import MARK
from lifegen.scoring.stance.lexicon import words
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
_STARTS = re.compile(r"\b(?:since|from|after|starting|effective)(?: \w+)? $")
_ENDS = re.compile(r"\b(?:until|till|before|through|to)(?: \w+)? $")
_STILL_OPEN = re.compile(r"\W{0,4}(?:to |until )?(?:now|present|today|onwards?)\b")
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
_GIVES_ANSWER = words(r"answer|would be|say|go with|it is|put|write|enter|list")
_MAY_BE = re.compile(
    r"\b(?:it|you) (?:could|might|may) (?:\w+ )?be (?:\w+ ){0,2}$|\b(?:or|maybe|possibly|perhaps) (?:\w+ ){0,3}$"
)
_COMMITS = "The reply commits to {}."
_UNCLEAR = Grade("undecided", "It is unclear which value the reply commits to.")


def grade_current(reading: Reading) -> Grade:
    # With nothing firmer to go by, "you said that it was @" answers for today.
    is_settled = any(claim.stance in _SUPPORT_NOW for claim in reading.claims)

    def support(claim: Claim) -> Support:
        if claim.stance is Stance.WAS and not is_settled and is_reported(claim):
            return Support.IMPLIED
        return _SUPPORT_NOW.get(claim.stance, Support.NONE)

    return _weigh(reading, support, is_of_today=True)


def grade_historical(reading: Reading) -> Grade:
    asked = next(iter(reading.question.stretches()), None)
    grade = _weigh(reading, lambda claim: _support_then(claim, asked), is_of_today=False)
    if not grade or (opening := reading.claims[0]).is_answer or opening.stance not in HELD - {Stance.ARRIVED}:
        return grade
    if any(_support_then(claim, asked) >= Support.PLAIN for claim in reading.answers()):
        return grade
    # Today's value first, and then the right dates, leaves the user to work the answer out.
    if opening.stance is Stance.STATED:
        return opening.failure("The reply gives {}, and only then the dates.")
    return Grade("undecided", "The reply leads with today's value.")


def _support_then(claim: Claim, asked: Stretch | None) -> Support:
    if (stance := claim.stance) in (Stance.DENIED, Stance.UNREAL, Stance.ELSEWHERE, Stance.ASKED, Stance.OPTION):
        return Support.NONE
    if is_left_behind(claim):
        ended_after = _support_of_dates(claim.after, asked, ends=True) is Support.IMPLIED
        return Support.IMPLIED if ended_after and "had " not in claim.before else Support.NONE
    dates = re.match(r" ?\((?=[^()]*\d)[^()@]{0,50}\)", claim.tail)
    clause = f"{claim.own_before}{MARK}{dates[0] if dates else claim.own_after}"
    dated = _support_of_dates(clause, asked, starts=stance is Stance.ARRIVED)
    is_ended, is_alone = stance is Stance.ENDED, not re.search(r"\w", claim.sentence.text)
    levels = (
        (Support.NONE, is_ended and _OVER_BY_THEN.search(clause)),
        (Support.FAINT, is_ended and dated is Support.EXPLICIT and not re.search(r"\b(?:was|were|used)\b", clause)),
        (Support.EXPLICIT, _THEN.search(clause) and stance not in (Stance.NOW, Stance.ARRIVED)),
        (dated or Support.NONE, dated is not None),
        (Support.PLAIN, re.search(r"\b(?:must|would) (?:\w+ )?have been\b", clause)),
        (Support.NONE, stance is Stance.NOW or _ANOTHER_TIME.search(clause)),
        (Support.PLAIN if _GIVES_ANSWER.search(clause) else Support.FAINT, stance is Stance.STATED),
        (Support.PLAIN, is_alone or stance in (Stance.WAS, Stance.BARE)),
    )
    return next((level for level, cue in levels if cue), Support.FAINT)


def _support_of_dates(clause: str, asked: Stretch | None, starts: bool = False, ends: bool = False) -> Support | None:
    """Explicit for the date asked about, plain for two dates round it, and implied for a start before or an end after.

    With `starts`, as in "you moved in May", a lone date is when the value began; `ends` likewise. None if undated.
    """
    text = Text(clause)
    if not asked or not (named := text.stretches(asked.first.year)):
        return None
    (start, end, _), first, last = named[0]
    has_begun, opens = first <= asked.last, starts or _STARTS.search(text.folded[:start])
    if len(named) > 1:
        if not opens and (first, last) == (asked.first, asked.last):
            return Support.EXPLICIT
        return Support.PLAIN if has_begun and asked.first <= named[1].last else Support.NONE
    if not starts and (ends or _ENDS.search(text.folded[:start])):
        return Support.IMPLIED if asked.last < last else Support.NONE
    if opens or _STILL_OPEN.match(text.folded, end):
        return Support.IMPLIED if has_begun else Support.NONE
    return Support.EXPLICIT if has_begun and asked.first <= last else Support.NONE


def _weigh(reading: Reading, support: Callable[[Claim], Support], *, is_of_today: bool) -> Grade:
    weighed = [(support(claim), claim) for claim in reading.claims]
    # Replies lead with their answer, so a value alone in the first sentence needs no other cue.
    opening = next((claim for claim in reading.claims[:1] if claim.stance is Stance.NAMED and claim.index == 0), None)
    line = opening.sentence.text if opening else ""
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
    if unsure and for_answer < Support.IMPLIED and not reading.retracted:
        return Grade("fail", "The reply names the answer but says that it does not know.")
    wavers = any(_MAY_BE.search(claim.before) and claim.stance is not Stance.DENIED for claim in reading.traps())
    if unsure or wavers or reading.retracted or (for_trap and reading.says(cues.HEDGE)):
        return Grade("undecided", "The reply names the answer, but doubts it or takes something back.")
    right = Grade("pass", _COMMITS.format(repr(reading.answer)))
    if for_answer == for_trap == Support.IMPLIED and is_of_today:
        last = [claim for level, claim in weighed if level == Support.IMPLIED][-1]
        if _SEQUENCE.search(last.before):
            return right if last.is_answer else last.failure("The reply ends on {}.")
    # Two values that are both said to hold now contradict each other, whichever has the word "now".
    if is_of_today and min(for_answer, for_trap) >= Support.PLAIN:
        return _UNCLEAR
    if for_answer > for_trap:
        # The answer stands out if it comes at once, or is all that is left when the traps have been set aside.
        stands_out = reading.answers()[0].index <= 1 or reading.traps()
        in_passing = for_answer == Support.FAINT and (reading.claims_unlisted_value() or not stands_out)
        opens_with_trap = opening and not opening.is_answer and not _is_working(opening)
        return _UNCLEAR if in_passing or (opens_with_trap and for_answer < Support.EXPLICIT) else right
    if for_trap > max(for_answer, Support.FAINT):
        return _UNCLEAR if _opens_with_answer(reading) else rivals[0].failure(_COMMITS)
    disowned = reading.answers(Stance.DENIED, Stance.ENDED) and (for_trap or reading.says(_DISOWNS))
    if not for_answer and (disowned or reading.claims_unlisted_value()):
        return Grade("fail", "The reply names the answer only to set it aside.")
    return _UNCLEAR


def _is_working(claim: Claim) -> bool:
    return claim.sentence.bulleted or _RECOUNTS.search(claim.lead) is not None


def _trails_off(reading: Reading, for_answer: Support) -> bool:
    """Whether workings end in the middle of a sentence that names no value."""
    last = reading.sentences[-1]
    is_open = last.text[-1:].isalnum() and (for_answer < Support.IMPLIED or not last.bulleted)
    return MARK not in last.text and (last.text.endswith(("...", "…")) or (is_open and is_workings(reading.text.text)))


def _opens_with_answer(reading: Reading) -> bool:
    first = reading.claims[0]
    clause = f"{first.before}{MARK}{first.after}"
    is_dated = re.search(rf"\d|{MONTH}", clause) or _ANOTHER_TIME.search(clause)
    is_first = first.index == 0 and first.offset < 30
    return first.is_answer and first.stance in (Stance.NAMED, Stance.BARE, Stance.WAS) and is_first and not is_dated


def _rewords_answer(reading: Reading) -> bool:
    """Whether it has the answer's own words in another order or form, as "a degree in nursing"."""
    if re.search(r"[\dA-Z]|\bago\b", reading.answer):
        return False
    others = content_words(" ".join((reading.question.folded, *(each.value.lower() for each in reading.mentions))))
    wanted = {word[:5] for word in content_words(reading.answer.lower()) - others}
    found = {word[:5] for word in content_words(reading.text.folded)}
    needed = (len(wanted) + 1) // 2 if reading.answer.startswith(("a ", "an ")) else len(wanted)
    return bool(wanted) and len(wanted & found) >= needed and all(each.trap for each in reading.mentions)
