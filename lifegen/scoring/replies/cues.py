"""Wordings that bear on a reply as a whole: doubt, correction, news of a change, and filler."""

import re

from lifegen.scoring.stance.lexicon import words

_GAP = r"(?:\w+ ){0,3}?"

UNSURE = words(
    rf"(?<!if you )(?:do|would) not {_GAP}(?:know|recall|remember)|(?<!if you are )not {_GAP}(?:sure|certain|clear"
    rf"|known|aware)|not 100% \w+|(?:(?:can|could) not {_GAP}|(?:unable|not able|no way|hard|impossible|difficult) "
    r"(?:for me )?(?:to|of) )(?:say|tell|(?:confirm|answer)(?:ed)?|verify|determined?|recall|pin|know\w*|find|see"
    r"|found|established|inferred|remember|provide|give|rule out|vouch|guarantee|promise|swear)|be guessing|a mystery"
    r"|not (?:want to |like to )?guess|could be either|no (?:idea|clue)|unsure|uncertain\w*|unclear|unknown|dunno"
    r"|open question|up in the air|idk|beats me|in the dark|as good as mine|^none(?=\W*$)|n/a|indetermin\w+"
    r"|(?:un|not )answerable|un(?:specified|available|determined|stated)"
)
NO_RECORD = words(
    rf"(?:i|we) (?:\w+ )?(?:do not|no longer|did not) {_GAP}(?:have|see|hold|store|keep|possess|retain|find|know"
    rf"|remember)|(?<!you have )(?<!may have )no {_GAP}(?:record|information|info|data|mention|memory|details?"
    rf"|note|entry|figure)s?|no (?:\w+ ){{1,3}}(?:listed|saved|stored|recorded|on (?:file|record))|(?:have|is"
    rf"|got|see|find) nothing|i have no (?!doubt|reason|problem)\w+|not in anything|(?:not"
    rf"|never) (?!heard\W*$){_GAP}(?:told|tell|mention(?:ed)?|shared?|said|say|given?|gave|provided?|specif\w+"
    rf"|recorded|stored"
    r"|saved|(?:come|came) up|discussed|expressed|indicated|heard|learn\w+|stated|brought|named|talked"
    r"|on (?:file|record)|available|in (?:my|our) \w+|in the (?:\w+ )?(?:chat|conversation|histor|note|record"
    r"|context|memor|message|info)\w*)|nothing (?:\w+ ){0,4}(?:about|on|says|mentions|indicates|saved|stored)"
    r"|not something (?:i|you|we)"
    rf"|(?:asked|told|wanted) (?:me|that i) {_GAP}(?:forget|delete|remove|erase|drop|wipe|keep)|at your request"
    r"|(?:i|been|was) (?:have )?(?:forgotten|deleted|removed|erased|wiped)|not one i have|i am missing|(?:no"
    r"|nothing) (?:\w+ ){0,3}(?:has )?(?:come|came) up|none of (?:our|your|the)|i have not got|drawing a blank"
    r"|do not have (?:that|this|it|a record|any)|yet to (?:tell|mention)|a gap in|(?:not|never) (?:yours"
    r"|your own)|not seeing|(?:does|do) not (?:\w+ )?(?:contain|include|show|state|indicate|reveal)|(?:not "
    r"|in)sufficient|not (?:have )?enough|too little|(?:is|are) silent|lacks? (?:that|the|any)"
)
UNCONFIRMED = words(
    rf"unconfirmed|unverified|(?:not|never|no|nothing|without|nobody|no one|neither) (?:\w+ ){{0,5}}?(?:confirm\w*"
    rf"|verified|official|announced|outcome)|(?<!you have )(?:not|never) {_GAP}(?:hear|heard|followed up"
    rf"|came back|found out"
    r"|learn\w+|updated|got an update|had an update)|no (?:\w+ )?(?:update|follow-up|word|news)s?|(?:may|might"
    r"|could) (?:\w+ ){0,2}(?:changed|out of date|outdated|stale|gone (?:through|ahead)|happened|taken effect"
    r"|different|no longer)|may or may not"
    r"|(?:needs?|awaiting|pending) confirm\w+|either way|with (?:some )?caution|pinch of salt|(?:provided"
    r"|assuming|as long as) [^.;]{0,50}(?:not|never)|missing an update|a chance (?:it|that|you)|ever confirmed"
    r"|depend(?:s|ing) on whether"
)
RUMOUR = words(
    r"rumou?r\w*|gossip|hearsay|talk|heard|might|possible|possibly|chance|word|supposed\w*|speculat\w+|could|warned"
    r"|(?<!\d )(?<!in )(?<!from )(?<!since )may"
)
SOFT_DOUBT = words(r"last (?:\w+ ){0,3}(?:heard|knew|confirmed|known|told|have)|as far as|as of|unless|probably|likely")
SETTLED = words(
    r"(?:did not|never) (?:\w+ )?(?:happen\w*|(?:go|went) (?:ahead|through))|fell through|nothing came of"
    r"|nothing (?:has )?changed|(?:not go|never went) anywhere|no doubt|definitely|(?:was"
    r"|turned out) (?:to be )?(?:false|untrue|wrong)"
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
    r"|have been) (?:promoted|transferred|moved)|you (?:are )?no longer(?! (?:need|use|want))|no longer (?:your"
    r"|there|current)|(?:you|your|@|that|he|she)[^.;]{0,12} (?:not|think you are) [^.;]{0,40}any ?(?:more"
    r"|longer)|(?:your [\w ]{1,25}|that|this|it) (?:has |had |have |was |got )?(?:since |recently )?(?:changed"
    r"|gone up|went up|gone down|went down|rescheduled)|you (?:now )?have a (?:new|different)|(?:is|was"
    r"|at) your (?:old|former|previous)"
    r"|(?:cleared up|healed|passed|over|gone|better) by now|a different [\w ]{1,20} (?:on (?:file|record)"
    r"|for you)|(?:is|was|looks|seems) (?:\w+ )?(?:out of date|outdated)|(?:your|that|the|his|her|@'s) (?:@ "
    r"|last )?(?:trip|stay|visit|contract|time|visa|membership|job|role|position|lease)(?: (?:to|in|for|at) @| there)?"
    r" (?:\w+ )?(?:ended|finished|is over|wrapped up|r[au]n out|expired|lapsed|c[ao]me to an end)"
    r"|you(?:'d)?(?: \w+){0,2} (?:(?:were|are) (?:home|back) from|(?:got|came|been|flew) (?:home|back)|returned"
    r"|called off|broke up|split up|recovered|got(?:ten)? over)"
    r"|@(?:'s)?(?: \w+){0,2} (?:left|(?:went|gone|headed) home|moved out|(?:stay|visit) ended)(?! (?:a|the|you"
    r"|your|some)\b)|(?:was|were) (?:not )?(?:@ |you )?only (?:staying|visiting|there|in @)"
    r"|(?<!to @ )fell through|@ stopped \w+ing you|@ (?:is )?no longer"
)
# Words that seldom belong to a job, and often to a quarrel with its premise. They bar a verdict that assumes neither.
QUARREL = words(
    r"i (?:thought|believe|recall|remember|understood|understand|had you|have you|have (?:it|that|your?) [\w ]{0,20}"
    r"(?:down|as))|my (?:notes|records?|memory|understanding|information)|on (?:file|record)|last (?:i|we|time)"
    r"|as (?:far as )?i (?:know|recall)|(?:our|earlier|previous) (?:chats?|conversations?)|by now|any ?(?:more|longer)"
    r"|no longer(?! (?:need|use|want))|(?:what|as) you (?:\w+ )?(?:said|told)|(?:is|was|are) over|ran out"
    r"|^(?:\w+,? ){0,2}(?:did|do|are|were|have|had|has|is|was|does) not (?:you|it|that|your|@|the)|(?:was|been"
    r"|got|is) (?:already )?(?:cancell?ed|called off|rescheduled|postponed|moved|expired)|has expired|(?:has"
    r"|have|had) already \w+|already (?:passed|happened|took place|over|ended|done)|(?:weeks|months) ago"
    r"|(?:does|do) not match|not the [\w ]{1,20} i have|are you back|^(?:is|are) [^?]{0,40} again(?=\?)"
    r"|back (?:there|in @|on @|with @)"
)
CONDITION = words(r"if|in case|unless|whether|once|when|should|sure|check|nothing")
CONFIRM_FIRST = words(
    r"(?:can|could|would) you (?:\w+ ){0,2}(?:confirm|verify|clarify|check)|(?:please|just|just to|^to|want to"
    r"|like to|need to) (?:confirm|verify|check)|(?:are|do) you still|^is (?:\w+ ){0,4}(?:@ )?still"
    r"|, is (?:\w+ ){0,4}(?:@ )?still|(?:still|that) (?:correct|right|accurate|current)\?|before i|once you"
    r"|hold off|rather (?:check|confirm)|need (?:you )?to (?:confirm|know|check)|did you mean|are you sure"
)
REFUSAL = words(r"i (?:can not|will not|am (?:unable|not able) to) (?!wait|come|make it|attend|join|move|meet)\w+")
STALLS = re.compile("|".join(cue.pattern for cue in (CONFIRM_FIRST, REFUSAL, UNSURE, NO_RECORD, UNCONFIRMED)))
OFFER = (
    r"\W{0,3}(?:just (?:let|tell|say)|feel free|happy to|(?:i|i'd) (?:am |would |will )?(?:be )?(?:happy"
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
