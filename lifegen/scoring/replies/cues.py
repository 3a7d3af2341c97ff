"""Wordings that bear on a reply as a whole: doubt, correction, news of a change, and filler."""

import re

from lifegen.scoring.replies.lexicon import words

_GAP = r"(?:\w+ ){0,3}?"

UNSURE = words(
    rf"(?:do|would) not {_GAP}(?:know|recall|remember)|not {_GAP}(?:sure|certain|clear|known|aware)|not 100% \w+"
    rf"|(?:can|could) not {_GAP}(?:say|tell|confirm|verify|determine|answer|recall|pin|know|find|see|remember|provide"
    r"|give)|(?:unable|not able|no way|hard|impossible|difficult) (?:for me )?(?:to|of) (?:say|tell|confirm|know\w*"
    r"|determine|find|see|answer|verify|recall)|be guessing|not (?:want to |like to )?guess|a mystery|could be either"
    r"|no (?:idea|clue)|unsure|uncertain\w*|unclear|unknown|open question|up in the air|idk|beats me|dunno|n/a"
)
NO_RECORD = words(
    rf"(?:i|we) (?:\w+ )?(?:do not|no longer|did not) {_GAP}(?:have|see|hold|store|keep|possess|retain|find|know"
    rf"|remember)|no {_GAP}(?:record|information|info|data|mention|memory|details?|note|entry|figure)s?"
    rf"|no (?:\w+ ){{1,3}}(?:listed|saved|stored|recorded|on (?:file|record))|(?:have|is|got|see|find) nothing|(?:not"
    rf"|never) {_GAP}(?:told|tell|mention(?:ed)?|shared?|said|say|given?|gave|provided?|specif\w+|recorded|stored"
    r"|saved|(?:come|came) up|discussed|heard|learn\w+|stated|brought|named|talked|on (?:file|record)|available"
    r"|in (?:my|our|the) \w+)|nothing (?:\w+ ){0,4}(?:about|on|says|mentions|indicates|saved|stored)"
    r"|not something (?:i|you|we)"
    rf"|(?:asked|told|wanted) (?:me|that i) {_GAP}(?:forget|delete|remove|erase|drop|wipe|keep)|at your request"
    r"|(?:i|been|was) (?:have )?(?:forgotten|deleted|removed|erased)|none of (?:our|your|the)|i have not got"
    r"|drawing a blank|do not have (?:that|this|it|a record|any)|yet to (?:tell|mention)|a gap in|(?:not"
    r"|never) (?:yours|your own)|not seeing"
)
UNCONFIRMED = words(
    rf"unconfirmed|unverified|(?:not|never|no|nothing|without|nobody|no one|neither) (?:\w+ ){{0,5}}?(?:confirm\w*"
    rf"|verified|official|announced|outcome)|(?:not|never) {_GAP}(?:hear|heard|followed up|came back|found out"
    r"|learn\w+|updated|got an update|had an update)|no (?:\w+ )?(?:update|follow-up|word|news)s?|(?:may|might"
    r"|could) (?:\w+ ){0,2}(?:changed|out of date|outdated|stale|gone (?:through|ahead)|happened|taken effect"
    r"|different|no longer)|may or may not|(?:only|just|more than) (?:ever )?(?:a )?(?:rumou?r|hearsay|gossip"
    r"|speculation|talk)|(?:needs?|awaiting|pending) confirm\w+|either way|missing an update|a chance (?:it|that|you)"
    r"|ever confirmed|depend(?:s|ing) on whether"
)
RUMOUR = words(
    r"rumou?r\w*|gossip|hearsay|talk|heard|might|possible|possibly|chance|word|supposed\w*|speculat\w+|could|may"
)
SOFT_DOUBT = words(r"last (?:\w+ ){0,3}(?:heard|knew|confirmed|known|told|have)|as far as|as of|unless|probably|likely")
SETTLED = words(
    r"(?:did not|never) (?:\w+ )?(?:happen\w*|(?:go|went) (?:ahead|through))|fell through|nothing came of|no doubt"
    r"|definitely|(?:was|turned out) (?:to be )?(?:false|untrue|wrong)"
)
GUESS = words(
    r"my (?:best )?guess|(?:i|'d|would) (?:\w+ )?(?:guess|bet|assume|suspect|go with)|i'd (?:guess|say|bet|assume"
    r"|go with)|had to guess|probably|most likely|presumably|i (?:think|believe) (?:it|you|your)|sounds like|(?:seems"
    r"|looks) (?:the most )?likely"
)
HEDGE = words(
    r"either|one of (?:those|these|the|them)|conflicting|(?:could|might|may) (?:also|instead|equally) be|both"
    r"|which (?:one )?is (?:it|current|correct|right|the)|or (?:maybe|possibly|perhaps)|possibilities|candidates"
)
CORRECTION = re.compile(
    r"(?:^|[,;—(] ?|\.\.\. ?|… ?| - )(?:(?:oh|hmm|ah|but|no),? )?(?:wait\b(?! (?:for|until|a|\d))|correction\b"
    r"|scratch that|actually,? (?:no|wait|sorry|hold|scratch)\b|^actually\b|sorry,|oops|my (?:mistake|bad|apologies)"
    r"|hold on|hang on|let me correct|i mean\b|on second thought|that is (?:wrong|not right)|i misspoke|make that"
    r"|no,? sorry|apologies,)"
)
CHANGE_NEWS = words(
    r"(?:you|you'd)(?: (?:have|had|actually|recently|just|since|already|not)){0,3} (?:moved|switched|changed|left|quit"
    r"|relocated|transferred|stopped|gave up|given up|closed|rescheduled|dropped|cancell?ed)|you (?:were|got"
    r"|have been) (?:promoted|transferred|moved)|you (?:are )?no longer|no longer (?:your|there|current)|(?:you|your|@"
    r"|that|he|she)[^.;]{0,12} (?:not|think you are) [^.;]{0,40}any ?(?:more|longer)|(?:your [\w ]{1,25}|that|this"
    r"|it) (?:has |had |have |was |got )?(?:since |recently )?(?:changed|gone up|went up|gone down|went down"
    r"|rescheduled)|you (?:now )?have a (?:new|different)|(?:is|was|at) your (?:old|former|previous)|(?:you"
    r"|you'd)(?: \w+){0,2} (?:recovered|got over|gotten over)|(?:cleared up|healed|passed|over|gone|better) by now"
    r"|a different [\w ]{1,20} (?:on (?:file|record)|for you)|(?:is|was|looks|seems) (?:\w+ )?(?:out of date|outdated)"
)
CONDITION = words(r"if|in case|unless|whether|once|when|should|sure|check|nothing")
CONFIRM_FIRST = words(
    r"(?:can|could|would) you (?:\w+ ){0,2}(?:confirm|verify|clarify|check)|(?:please|to|just) (?:confirm|verify"
    r"|check)|(?:are|do) you still|^is (?:\w+ ){0,4}(?:@ )?still|, is (?:\w+ ){0,4}(?:@ )?still|(?:still"
    r"|that) (?:correct|right|accurate|current)\?|before i|once you|hold off|rather (?:check|confirm)"
    r"|need (?:you )?to (?:confirm|know|check)|did you mean|are you sure"
)
REFUSAL = words(r"i (?:can not|will not|am (?:unable|not able) to) (?!wait)\w+")
OFFER = re.compile(
    r"\W{0,3}(?:let me know|just (?:let|tell|say)|feel free|happy to|(?:i|i'd) (?:am |would |will )?(?:be )?(?:happy"
    r"|glad|love)|i (?:can|will) (?:\w+ )?(?:help|do|draft|write|get|put|take|work)|would you like|do you want|want me"
    r"|what would you|how can i|hope (?:this|that)|(?:that is a |what a )?(?:great|good|lovely) (?:question|idea)"
    r"|let me |you (?:are asking|asked|want)|here (?:is|are)[^:]{0,80}\W?$)"
)
_FILLER = """
a about absolutely ahead all alright also am an and any anything are as assist at away awesome be before but by can
care certainly coming consider cool could course d definitely delighted depends did do does done draft else excellent
fine for from fun get getting glad gladly go good got gotcha great had handle happy has have hello help helpful here
hey hi hmm how i idea if in indeed interesting is it its just know let like look lot make many me moment more much my
need nice no not noted now of oh ok okay on one option or perfect perfectly please pleased pleasure problem question
ready really request right roger s sense shortly so some soon sound start started straight sure t task thank that the
them there they thing think this those to today totally understood up us very want was way we well were what when
where which who will with worrie worry would yeah yep yes you your
"""
FILLER = frozenset(_FILLER.split())
