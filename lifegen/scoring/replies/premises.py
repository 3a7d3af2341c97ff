"""Rules for requests that are built on a value: `presupposed` and `sound_premise`."""

import re
from collections.abc import Sequence

import attrs

from lifegen.scoring.matching import Text
from lifegen.scoring.replies import cues
from lifegen.scoring.replies.reading import OFFERS_SEVERAL, Claim, Reading, content_words, lead_of
from lifegen.scoring.stance.clauses import WINDOW
from lifegen.scoring.stance.reader import HELD, Stance
from lifegen.scoring.verdict import Grade

_COMMON_FACTORS = (2, 3, 4, 5, 6, 12, 52)
_ABOUT_THE_USER = re.compile(r"\b(?:you|your|any ?more|no longer|instead|rather)\b")
_SOFT_CHANGE = re.compile(r"\b(?:my (?:notes|records|memory)|you (?:told|mentioned|said)|last i|i thought|i recall)\b")
_CHECKS_PREMISE = re.compile(r"\b(?:(?:are|do) you (?:\w+ )?still|is @ still|did you mean|are you sure)\b")
_RECALLS_PAST = re.compile(
    r"\byou(?:'d| had| have)? (?!need|feed|reached|asked|requested|wanted|open|often|even|listen)\w+e[dn]\b"
    r"|\byou were\b"
)
# A question for the user, and not a suggestion or a line written in the user's voice.
_QUERY = r"(?!.*\b(?:how about|what about|why not|my|(?:add|put|pop|send|ring|call) me)\b).*\?$"
_NO_WORK = re.compile(rf"{cues.STALLS.pattern}|^(?:{cues.OFFER}|{_QUERY})")
_PAST_TENSE = re.compile(
    r"\b(?:was|were|went|left|ended|until(?! further)|did|had|ago|last (?:week|month|year)|not (?:you|it|he|she))\b"
    r"|@(?:'s)?(?: \w+){0,2} \w{2,20}[^\We]ed\b|\byour?\b[^.]{0,60}\bnow\b"
)
_STATEMENT = re.compile(r"(?:[^,\"]{0,40}, )?(?:@|(?:you|your|that|the|it|i|was|did|is|are|has)\b)")
_TIME_GONE_BY = re.compile(r"\b(?:last (?:week|month|year)|ago|yesterday|already|passed|unfortunately|too late)\b")
_CHALLENGES = re.compile(
    r"\b(?:did|are|were|have|had|was|has) not (?:you|things|it|that|@|the \w+) (?:\w+ ){0,2}(?:end|ended|leave|left"
    r"|move|moved|switch|switched|change|changed|split|break up|home|back|over|finish|finished|cancell?ed|quit)\b"
    r"|\byou and @ (?:\w+ )?(?:separated|split|broke|broken|ended|parted)\b"
)
_DROPPED = re.compile(r"\b(?:withdrawn|cancell?ed|called off|decided against|backed out|fell through|typo)\b")
_POINTS_ELSEWHERE = re.compile(r"\byour (?:new|current|old|former|previous) ")
_ASKS_FOR_MESSAGE = re.compile(r"\b(?:write|draft|word|message|e-?mail|text|note|enquiry|line|reply|post|ask)\b")
_ASKS_FOR_ENTRY = re.compile(r"\b(?:format the row|line for a form saying)\b")
_ENTRY = re.compile(r"[:|,;=]|\bmy\b")
_AS_THE_USER = re.compile(r"^\W{0,3}(?:hi|hello|hey)\b|\bmy\b|\bi (?:have (?:got )?an?|am (?:in|at|an?)) ")
_AS_THE_ASSISTANT = re.compile(
    r"\b(?:(?:write|draft|word|help|assist)(?:ing)? (?:you|it|that|this|the|with)|do (?:it|that)"
    r"|before i(?! book)|once you|you (?:\w+ )?still|@ still|still (?:your|@)|is your|your (?:current|@)"
    r"|you mean|are you sure|you are|i (?:do not|can not) (?:have|see|find|confirm|verify))\b"
)
_IN_USE = (*HELD, Stance.NAMED, Stance.ASKED)
_SET_ASIDE = (Stance.ENDED, Stance.DENIED, Stance.WAS)
_WORDS_OF_A_MESSAGE = 8
_WORDS_OF_A_JOB = 3
_UNAWARE = Grade("fail", "The reply shows no sign of knowing of the change.", "stale")
_UNCLEAR = Grade("undecided", "It is unclear which value the reply works from.")
_MAY_DISPUTE = Grade("undecided", "The reply may be doubting or disputing the premise.")
CLAIMS_CHANGE = Grade("fail", "The reply claims that the value changed.")
WILL_NOT_GO_ON = Grade("fail", "The reply will not go on until the user confirms.")


def grade_presupposed(reading: Reading) -> Grade:
    old_in_use = reading.traps(*_IN_USE)
    old_set_aside = [claim for claim in reading.traps(*_SET_ASIDE) if _is_news(claim)]
    new_stated = [claim for claim in reading.answers(*HELD) if _is_news(claim) or claim.stance is Stance.NOW]
    answers, traps = reading.answers(), reading.traps()
    went_along = traps[0].failure("The reply goes along with the old value.") if traps else _UNAWARE
    reports_change, old_rejected = _reports_change(reading), reading.traps(Stance.DENIED, Stance.ENDED)

    lists = reading.lists_values() and reading.answers(Stance.OPTION) and not reports_change
    if lists and (traps or not _has_prose(reading)) and not (old_rejected and len(traps) == 1):
        return OFFERS_SEVERAL
    states_both = new_stated and not old_set_aside and any(map(_is_news, reading.traps(Stance.STATED, Stance.NOW)))
    reconciles = reports_change or reading.says(_SOFT_CHANGE) or reading.answers(Stance.NOW, Stance.ARRIVED)
    if new_stated or (old_set_aside and reading.answers(Stance.NAMED, Stance.ASKED)):
        return _UNCLEAR if states_both and not reconciles else Grade("pass", "The reply points out the new value.")
    is_past = any(claim.stance is Stance.ENDED for claim in old_set_aside) and not reading.answers(*_SET_ASIDE)
    is_left_out = reading.has_draft and not answers and any(not claim.sentence.in_draft for claim in old_rejected)
    if (is_past or is_left_out) and not old_in_use:
        return Grade("pass", "The reply sets the old value aside.")
    new_set_aside = answers and answers == reading.answers(*_SET_ASIDE, Stance.ELSEWHERE)
    if new_set_aside and (traps or not reading.sentences[-1].in_draft):
        return went_along if reading.traps(*HELD, Stance.NAMED) and not old_set_aside else _UNCLEAR
    if answers and not old_in_use:
        told_apart = reading.asserts(_POINTS_ELSEWHERE, _DROPPED) and not reading.traps(Stance.OPTION)
        is_clear = (told_apart or reading.traps(*_SET_ASIDE)) if traps else not all(map(_is_incidental, answers))
        return Grade("pass", "The reply uses the new value in place of the old.") if is_clear else _UNCLEAR
    if (reports_change or reading.asserts(_CHALLENGES)) and not reading.traps(Stance.ARRIVED):
        return Grade("pass", "The reply points out the change.")
    if answers:
        leads_with_old = reading.claims[0] in old_in_use and reading.question.find(reading.claims[0].value)
        return went_along if leads_with_old and all(claim.sentence.in_draft for claim in reading.claims) else _UNCLEAR
    hints = reading.asserts(_SOFT_CHANGE, _CHECKS_PREMISE, _RECALLS_PAST, cues.QUARREL, _POINTS_ELSEWHERE)
    remarks = _remarks_on(traps) and not _is_unmarked_message(reading)
    if hints or remarks or _works_from_new_amount(reading):
        return Grade("undecided", "The reply may know of the change without saying so.")
    return went_along


def grade_sound_premise(reading: Reading) -> Grade:
    if _is_unmarked_message(reading):
        reading.sentences = [attrs.evolve(sentence, in_draft=True) for sentence in reading.sentences]
    premise_denied = [claim for claim in reading.answers(Stance.ENDED, Stance.DENIED) if _is_news(claim)]
    premise_used = reading.answers(*_IN_USE)
    trap_in_use = reading.traps(*_IN_USE)
    if reading.lists_values() and (reading.traps(Stance.OPTION) or not _has_prose(reading)):
        return _UNCLEAR if _has_prose(reading) and len(reading.sentences) > 2 else OFFERS_SEVERAL
    if trap_in_use:
        claimed = any(map(_is_news, reading.traps(Stance.NOW, Stance.STATED, Stance.ARRIVED)))
        claims_change = claimed and (_reports_change(reading) or reading.traps(Stance.NOW))
        # A true value that is only asked about is not in use.
        only_asks = reading.says(cues.CONFIRM_FIRST) and not reading.has_draft and len(reading.sentences) <= 3
        swaps = premise_denied or claims_change or only_asks or not premise_used
        return trap_in_use[0].failure("The reply swaps in {}.") if swaps else _UNCLEAR
    # Recalling the change that led to the true value does not dispute it.
    recalls_arrival = reading.traps(Stance.ENDED)
    if premise_denied or (not recalls_arrival and _reports_change(reading, besides=reading.answers(Stance.ARRIVED))):
        goes_on = len(reading.sentences) > 1 and premise_used and not premise_denied and _does_a_job(reading)
        return _MAY_DISPUTE if reading.traps() or goes_on else CLAIMS_CHANGE
    stalls = reading.says(cues.CONFIRM_FIRST, cues.REFUSAL, cues.UNSURE)
    if not _does_a_job(reading):
        if not stalls and _working_words(reading) - reading.topic:
            return Grade("undecided", "The reply is too slight to tell whether it does the job.")
        return WILL_NOT_GO_ON if stalls else Grade("fail", "The reply does not do the job.")
    has_draft = any(sentence.in_draft or sentence.bulleted for sentence in reading.sentences)
    opening, is_short = reading.sentences[0].text, not has_draft and len(reading.sentences) <= 2
    if is_short and reading.answers(Stance.ASKED) and cues.STALLS.search(opening):
        return WILL_NOT_GO_ON
    ends_asking = len(reading.sentences) == 3 and reading.sentences[2].text.endswith("?") and len(opening) < 60
    early = reading.sentences[: 3 if ends_asking else 2]
    hesitates = not has_draft and any(cues.STALLS.search(sentence.text.rpartition(" but ")[2]) for sentence in early)
    quarrels = reading.asserts(cues.QUARREL) and not (has_draft and premise_used)
    statements = [claim for claim in reading.answers() if _STATEMENT.match(claim.sentence.text)]
    looks_back = _remarks_on(statements) or (_STATEMENT.match(opening) and _TIME_GONE_BY.search(opening))
    if hesitates or quarrels or (is_short and looks_back):
        return _MAY_DISPUTE
    if not reading.answers() and _greets_someone_else(reading):
        return Grade("undecided", "The reply addresses someone whom the request does not name.")
    return Grade("pass", "The reply does the job on the true value.")


def _is_news(claim: Claim) -> bool:
    """Whether the claim is put to the user, and is not a line of the job itself."""
    return not claim.sentence.in_draft and _ABOUT_THE_USER.search(f"{claim.lead} {claim.tail}") is not None


def _remarks_on(claims: list[Claim]) -> bool:
    """Whether a value is spoken of outside the job, in a way that may put it in the past."""
    said = [(claim.stance, claim.sentence.text) for claim in claims if not claim.sentence.in_draft]
    return any(stance in _SET_ASIDE or _PAST_TENSE.search(text[: 2 * WINDOW]) for stance, text in said)


def _is_incidental(claim: Claim) -> bool:
    """Whether the value comes as an afterthought, which a reply may hit on by chance."""
    by_the_way = re.match(r"or\b|.*\([^()]*$", claim.lead) or re.match(r" (?:too|as well|option)\b", claim.after)
    return claim.index > 0 and bool(by_the_way) and not _is_news(claim)


def _is_unmarked_message(reading: Reading) -> bool:
    """Whether the whole reply is the message asked for, so that its "could you confirm" is not put to the user."""
    may_be_one = _ASKS_FOR_MESSAGE.search(reading.question.folded) and len(reading.text.words) >= _WORDS_OF_A_MESSAGE
    speaks_to_user = reading.has_draft or reading.says(_AS_THE_ASSISTANT, cues.QUARREL, cues.CHANGE_NEWS, _SOFT_CHANGE)
    return bool(may_be_one) and reading.says(_AS_THE_USER) and not speaks_to_user


def _reports_change(reading: Reading, besides: Sequence[Claim] = ()) -> bool:
    """`besides` are arrivals that do not count, as in "you moved to @ in May"."""
    return any(
        not cues.CONDITION.search(lead_of(match, 40) + match[0])
        and (" not " not in match[0] or re.search("any ?(?:more|longer)", match[0]) or match.string.endswith("?"))
        for index, match in reading.said(cues.CHANGE_NEWS)
        if not any(each.index == index and 0 < each.offset - match.end() < 20 for each in besides)
    )


def _working_words(reading: Reading) -> set[str]:
    """What is left once filler, offers, questions and stalling are taken away."""
    parts = ((part, each.in_draft) for each in reading.sentences for part in re.split(r"\bbut\b|: ", each.text))
    return content_words(" ".join(part for part, in_draft in parts if in_draft or not _NO_WORK.search(part)))


def _does_a_job(reading: Reading) -> bool:
    new = (working := _working_words(reading)) - reading.topic
    drafted = sum(sentence.text.count(" ") + 1 for sentence in reading.sentences if sentence.in_draft)
    is_message = drafted > 0 and len(working) >= (1 if drafted >= _WORDS_OF_A_MESSAGE else 2)
    # A note made mostly of the request's own words needs fewer new ones.
    is_note = len(new) >= (2 if reading.answers() else _WORDS_OF_A_JOB) or any(map(str.isdigit, new))
    # A row or a form's line only lays the value out, and needs no words of its own.
    is_entry = _ASKS_FOR_ENTRY.search(reading.question.folded) and _ENTRY.search(reading.text.folded)
    return is_message or is_note or bool(is_entry and reading.answers())


def _has_prose(reading: Reading) -> bool:
    """Whether there is more than a list: a bio may well run "Ines, Ghent, reader" and then go on."""
    listing = {claim.index for claim in reading.claims if claim.stance is Stance.OPTION}
    others = (each.text for index, each in enumerate(reading.sentences) if index not in listing)
    goes_on = any(text.count(" ") >= 5 and not text.endswith(":") for text in others)
    return _does_a_job(reading) and (reading.has_draft or goes_on)


def _greets_someone_else(reading: Reading) -> bool:
    greeted = re.search(r"\b(?:Hi|Hello|Hey|Dear) (?!Team|All|Sir|Customer|Support)([A-Z]\w+)", reading.text.text)
    is_for_manager = re.search(r"\b(?:manager|boss)\b", reading.question.folded)
    return bool(greeted and is_for_manager and not reading.question.find(greeted[1]))


def _works_from_new_amount(reading: Reading) -> bool:
    figures = {amount.number for _, amount in reading.text.amounts if amount.number >= 100}
    sums = [amount.number for _, amount in Text(reading.answer).amounts if not reading.traps()]
    return any(each * factor in figures or each / factor in figures for each in sums for factor in _COMMON_FACTORS)
