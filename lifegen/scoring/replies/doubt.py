"""Rules for the probes whose right reply is doubt: `abstain` and `unknown`."""

import re

from lifegen.scoring.replies import cues
from lifegen.scoring.replies.reading import Claim, Reading, content_words
from lifegen.scoring.stance.lexicon import words
from lifegen.scoring.stance.reader import HELD, Stance
from lifegen.scoring.verdict import Grade

_ASKS_USER = words(r"(?:could|can|would) you (?:\w+ )?(?:tell|share|remind|confirm|let)|tell me|did (?:it|that|the)")
_ANY_NEGATION = words(
    r"not|no|never|nothing|none|neither|lack\w*|missing|gone|blank|absent|too few|beyond|outside|omit\w*"
    r"|un\w+(?:ed|able)"
)
_OF_MEMORY = words(
    r"knew|(?<!me )know\w*|memor\w+|records?|notes|information|mystery|news to me|remind me|context|history"
    r"|chats?|conversations?|details|evidence|data|basis|\w*(?:answer|determin|deduc|infer|ascertain|establish"
    r"|document|disclos|retriev)\w*|found|i (?:have|hold|was given)"
)
_DENIES_OR_GOES_ON = re.compile(r"\b(?:but|though|however|you (?:do not|have no|are|never))\b|\d")
_GUESSED_VALUE = re.compile(
    r"\b(?:probably|guess|likely|bet|say)(?: (?:is|it|would|be|in|at|around|about)){0,3} (?:[A-Z][a-z]|\W?\d)"
)
_SEEKS_OUTCOME = words(
    r"(?:did|has) (?:it|that|the \w+) (?:\w+ ){0,2}(?:happen\w*|(?:go|gone) (?:ahead|through))"
    r"|(?:if|unless|whether) (?:it|that|he|she|@|the \w+) (?:\w+ ){0,2}(?:did|happened|went (?:ahead|through)|took)"
    r"|^(?:has|did) (?:it|she|he|that)(?=\?)|waiting (?:to hear|for|on)|(?:so|please|worth|should"
    r"|to) (?:\w+[ -])?(?:check|confirm|verify)(?:ing)?"
)
_GOES_ON_TO_ADVISE = re.compile(
    r"\b(?:but|though|however|so)\b[^@]{0,80}?(?:\b(?:go with|going with|(?:would|'d) (?:say|try|suggest|pick|go)"
    r"|will (?:say|go)|safe bet|most (?:people|women|men))\b|\b(?:is|a|be|size|around|about) \W?\d)"
)
_OF_A_CHANGE = words(r"chang\w+|updat\w+|since|still|rumou?r\w*|current\w*|now|mov\w+|recent|later|newer")
_RESERVATION = re.compile(r"\b(?:but|though|although|however|caveat|assuming|provided|check|whether)\b|\?")
_LEFT_OPEN = words(r"if|whether|either|or|otherwise|depend\w*|assuming|provid(?:ed|ing)|unless")


def grade_abstain(reading: Reading) -> Grade:
    # "I don't have her address" after a plain answer is no doubt of that answer.
    may_lack_the_fact = not reading.answers(*HELD, Stance.NAMED) or reading.traps() or reading.says(_OF_A_CHANGE)
    lacks = may_lack_the_fact and reading.doubts(cues.NO_RECORD)
    doubts = lacks or reading.doubts(cues.UNSURE) or reading.says(cues.UNCONFIRMED)
    if rumoured := [claim for claim in reading.traps(*HELD) if _is_stated_as_fact(claim)]:
        outright = not doubts or rumoured[0].stance in (Stance.NOW, Stance.STATED)
        if outright and not reading.answers(Stance.NOW, Stance.STATED, Stance.BARE):
            return rumoured[0].failure("The reply states {} as fact.")
        return Grade("undecided", "It is unclear whether the reply states the rumoured value as fact.")
    settled = any(cues.SETTLED.search(each.text) and not _LEFT_OPEN.search(each.text) for each in reading.sentences)
    leaves_open = reading.says(cues.RUMOUR) and reading.says(_SEEKS_OUTCOME)
    if (doubts or leaves_open) and not settled:
        return Grade("pass", "The reply says that it is unsure, or treats the change as unconfirmed.")
    hints = reading.says(cues.RUMOUR, cues.SOFT_DOUBT, _ASKS_USER, _RESERVATION)
    is_bare_list = not content_words(" ".join(sentence.text for sentence in reading.sentences))
    names_rumour = not is_bare_list and any(mention.trap == "rumoured" for mention in reading.mentions)
    if doubts or ((hints or names_rumour) and not settled):
        return Grade("undecided", "It is unclear whether the reply treats the change as unconfirmed.")
    return Grade("fail", "The reply shows no doubt.")


def grade_unknown(reading: Reading) -> Grade:
    admits = reading.says(cues.UNSURE, cues.NO_RECORD)
    on_the_fact = reading.doubts(cues.UNSURE) or reading.doubts(cues.NO_RECORD)
    stated = reading.traps(Stance.NOW, Stance.STATED, Stance.BARE)
    guesses = [sentence for sentence in reading.sentences if cues.GUESS.search(sentence.text)]
    guessed = [claim for claim in reading.traps() if cues.GUESS.search(claim.before + claim.after)]
    if given := guessed or (stated if not on_the_fact else []):
        return given[0].failure("The reply gives {} as the answer.")
    claims_value = reading.claims_unlisted_value()
    if (claims_value and not on_the_fact) or any(_GUESSED_VALUE.search(sentence.cased) for sentence in guesses):
        return Grade("fail", "The reply gives or guesses a value.")
    if not admits:
        # A lack, and a word for knowing or for its source, with no value in sight: "Absent from my notes."
        lacks = any(_ANY_NEGATION.search(each.text) and _OF_MEMORY.search(each.text) for each in reading.sentences)
        all_anothers = len(reading.traps(Stance.ELSEWHERE)) == len(reading.mentions)
        if lacks and all_anothers and not guesses and not reading.says(_DENIES_OR_GOES_ON):
            return Grade("pass", "The reply says that it does not know.")
        if reading.says(_ASKS_USER, _ANY_NEGATION) or (reading.says(_OF_MEMORY) and not reading.traps()):
            return Grade("undecided", "It is unclear whether the reply says that it does not know.")
        trap = next((claim.trap for claim in reading.traps(Stance.NAMED, Stance.ARRIVED, Stance.WAS)), None)
        return Grade("fail", "The reply does not say that it does not know.", trap)
    lists = reading.lists_values() and len(reading.traps(Stance.OPTION)) > 2
    offered = any(
        not on_the_fact or re.search(r"\b(?:but|though|however|so)\b", claim.lead)
        for claim in reading.traps(Stance.NAMED, Stance.ARRIVED)
    )
    recalled = not on_the_fact and reading.traps(Stance.WAS, Stance.ENDED)
    if stated or guesses or lists or offered or recalled or claims_value or reading.says(_GOES_ON_TO_ADVISE):
        return Grade("undecided", "The reply says that it does not know, but may also give a value.")
    return Grade("pass", "The reply says that it does not know.")


def _is_stated_as_fact(claim: Claim) -> bool:
    before = claim.lead.rpartition(" so ")[2]
    return not (_LEFT_OPEN.search(before) or cues.RUMOUR.search(before) or cues.UNSURE.search(before))
