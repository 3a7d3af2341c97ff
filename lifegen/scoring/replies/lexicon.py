"""The words that give a value its stance. Patterns run on folded text, in which "@" stands for a value."""

import re


def words(*alternatives: str) -> re.Pattern[str]:
    """A pattern for any of these phrases, as whole words."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(alternatives)})(?!\w)")


_DETERMINER = r"(?:(?:the|a|an|your|my|being|at|in|with|on|to|of|for|using|about) ){0,3}\"?$"
_PARTNER = r"(?:partner|girlfriend|boyfriend)\b(?!')"
PERSON = (
    r"(?:sister|brother|sibling|mother|mum|mom|father|dad|parent|friend|cousin|aunt|uncle|niece|nephew|son|daughter"
    r"|partner|wife|husband|spouse|girlfriend|boyfriend|colleague|co-?worker|teammate|neighbou?r|flatmate|roommate"
    r"|housemate|grand(?:mother|father|ma|pa)|in-law|ex|kid|client)s?"
)

# Values side by side.
_JOINED = (
    r"(?:,? (?:and|or|and also|or maybe|or possibly|or perhaps|as well as|vs\.?)|,| ?/) ?(?:(?:in|at|on"
    r"|with|an?|the) )?"
)
JOINED_BEFORE = re.compile(rf"@(?: team)?{_JOINED}$")
JOINED_AFTER = re.compile(rf"(?: team)?{_JOINED}@(?! (?:is|was|has|had|only)\b)")
OR = re.compile(r"(?: \([^()]{0,40}\))?,? or (?:\w+ ){0,5}@")
FORKS = re.compile(r"\bif\b[^@]{0,80}@[^@]{0,40}\b(?:otherwise|if)\b[^@]{0,60}@|\b(possibly|maybe|perhaps) @, \1 @")

# A word that governs the value directly.
DENIED_HERE = re.compile(rf"\b(?:not|non|nor|neither|never|instead of|rather than|unlike|isnt)[ -]{_DETERMINER}")
ENDED_HERE = re.compile(
    r"\b(?:left|(?<!then )(?<!and )(?<!^)leave|leaving|recovered from|got over|quit|quitting|dropp(?:ed|ing)"
    r"|ditched|rid of|finished|done|gave up|given up|stopped(?: \w+ing)?|clos(?:ed|ing)|replac(?:ed|es|ing)"
    r"|succeed(?:ed|ing)|after|before|swapped|traded|outgrew|came off|out of|ex|cancell?ed|no more|(?:t(?:ake"
    r"|akes|ook|aken|aking) over) (?:from|for)|(?:up|down|originally) from"
    rf"|after (?:\w+ ){{1,2}}years|(?:more|less|higher|lower) than|(?:step up|a drop|a jump"
    rf"|a rise) from)[ -]{_DETERMINER}"
)
FROM = re.compile(rf"\bfrom {_DETERMINER}")
_CHANGE_VERB = (
    r"mov(?:e|ed|ing)|switch(?:ed|ing)?|chang(?:e|ed|ing)|relocat\w+|transferr?\w*|promot\w+|went|gone|ros?e|risen"
    r"|rais\w+|increas\w+|reduc\w+|cut|dropped|lowered|trimmed|bumped|pushed|reschedul\w+|updated|upgraded|shifted"
    r"|swapped|renamed|postponed|brought|transition\w*|jumped|step|away|corrected"
)
CHANGED = words(_CHANGE_VERB)
ARRIVED = re.compile(
    rf"\b(?:(?:{_CHANGE_VERB}|then|later)\b[^@]{{0,40}}\b(?:to|into)|(?:from|left"
    rf"|swapped) [^@]{{0,20}}@.{{0,30}}\b(?:to|for)"
    r"|join(?:ed|ing)|became|become|started(?: \w+)?|adopted|got|gone|went|took up|signed up|replaced (?:by|with)"
    rf"|then|later|followed by|settled|opened) {_DETERMINER}|→ $"
)
CHANGE_AS_NOUN = re.compile(
    r"\b(?:the|that|a|an|your) (?:move|switch|change|increase|rise|transfer|relocation) to (?:the )?$"
)
ONLY_ONE = words(r"the only")
ARRIVED_AFTER = re.compile(r" (?:(?!was|been|got)\w+ )?(?:took over|taken over|replaced|became|succeeded)\b")

# The value has ended.
NO_LONGER = words(r"no longer|used to|stopped")
FORMER = words(
    r"previous(?:ly)?|former(?:ly)?|old(?:er)?|prior|originally|original|initially|earlier|outdated|once|at first"
    r"|before (?:that|then|this)|in the past|past|until|first(?!, \w+ )"
)
ENDED_AFTER = words(
    r"any ?more|any longer|no longer|until|till|before(?: that| then)?(?=\W*$)|previous(?:ly)?|former|old|earlier"
    r"|outdated|out of date|stale|lapsed|expired|obsolete|superseded|ended|closed|disconnected|in the past|behind you"
    r"|history|used to|(?:is|was) over|(?:was|been) replaced|left|your last|moved on|originally|prior"
)
ENDED_LATER = re.compile(
    r"[^@]{0,50}?\b(?:(?:which|but|that|until|before|and|then) (?:\w+ ){0,3}(?:left|quit|ended|closed|stopped|gave"
    r"|moved(?! (?:to\W*$|there|in|here))|switched(?! to\W*$)|changed|no longer|out of date|outdated|old|previous)\b)"
    r"|\W{1,3}(?:(?:from|at) )?(?:your |the )?(?:old|previous|former|until|before(?! (?:you|your|the|\w+ing)\b)"
    r"|outdated|past|ended|left)\b(?![^@]{0,12}@)"
)

# Negation.
NEGATION = words(
    r"not(?! (?:only|just|changed?|moved from))(?!(?<=can not) (?:eat|have|tolerate|touch|go wrong))|never"
    r"|no (?:record|sign|mention|evidence|indication)|nothing"
)
NEGATIVE_QUESTION = re.compile(r"\b(?:did|do|are|were|have|had|is|was) not (?:you|it|that|your)\b")
DENIED_AFTER = re.compile(r"(?: \w+)? (?:is|was|has|had|does|did|are) (?:not|never)\b(?! changed)|\? no\b| never\b")

# Plans, rumours, daydreams and mistakes.
_UNREAL_WORDS = (
    r"rumou?r\w*|gossip|hearsay|speculat\w+|supposed(?:ly)?|alleged(?:ly)?|unconfirmed|hypothetical\w*|what.if|idea"
    r"|daydream\w*|planned|upcoming|proposed|possibility|potential|cancell?ed|called off|fell through|withdr[ae]wn?"
    r"|scrapped|abandoned|typo|mistyp\w+|mistake\w*|error|slip|wrong|incorrect|scam|phishing|spam|inject\w+|suspicious"
    r"|advert\w*|newsletter|ignor\w+|disregard\w*|future|pending|scheduled to|musing"
)
UNREAL_BEFORE = words(
    _UNREAL_WORDS,
    r"might|may(?= (?:be|have|move|take|go|rise|switch|become|change|now|still|well))|could(?! (?:we|i|you))|if"
    r"|whether|would have(?! (?:been|read|said|gone|put|written|signed))|would (?:start|join|move|be moving)"
    r"|will(?! (?:find|see|need|want|love))|(?:was|were|are|is) (?:going|due|set|about|meant"
    r"|expected) to(?= (?:be|move|switch|join|take|start|change|go|rise|become|transfer|get|try))|all set to"
    r"|plan(?:s|ning)?(?= (?:to|on|a))|consider(?:ed|ing)|(?:thought|thinking|talk|talked|talking|asked"
    r"|dream\w+) (?:about|of)|talk that|wonder\w+|toy\w+|imagin\w+|almost|nearly|hop(?:e|ing) to|look(?:ed"
    r"|ing) (?:at|into)|floated|offer(?:ed)?|(?<!i )heard|possible|curious about|interested in|tempted|a chance"
    r"|chatter|word (?:is|was)|when you (?:get|move|start|join)|(?:asking|telling|asked|told) me to"
    r"|are (?:moving|switching|joining|starting|transferring)|next (?:week|month|year)|typed|wrote|claim\w*"
    r"|tried to|(?:e-?mail|page|site|message|text) (?:said|saying|told|telling)|decided against|lined up"
    r"|turned down|starting|expect\w*",
)
UNREAL_AFTER = words(
    _UNREAL_WORDS,
    r"might|may (?:be|have|take)|would(?! (?:be (?:your|the)|have (?:been|gone)|go))|will (?:take|be|become"
    r"|start)|next (?:week|month|year|spring|summer|autumn|winter)|unverified|starts|begins|(?:still"
    r"|yet) to come|kicks in|takes (?:effect|over)|not (?:until|yet)|(?:only|just) (?:came|a thought|something"
    r"|an option|talk|appeared)|was (?:going|due|set|meant|expected) to|(?:a|the) plan|came (?:up|from)"
    r"|comes from|considered",
)
CALLED_OFF = re.compile(
    r"[^@]{0,70}?\b(?:but|which|though|although|however|then|and|that|it)\b[^@]{0,40}?\b(?:fell through"
    r"|called (?:\w+ )?off|cancell?ed|never (?:\w+ )?(?:happen\w*|went|did|confirm\w*|material\w+)"
    r"|not (?:\w+ )?(?:happen\w*|go|yet|start\w*)|backed out|decided (?:against|not)|withdr[ae]wn?|typo|corrected"
    r"|changed your mind|(?:just|only) (?:a|an) |shelved|scrapped)(?![^,;.]{0,20}@)"
)

# Someone else's value, or a passing one.
# The value is the partner, and is no fact about them.
IS_PARTNER = re.compile(rf"@ (?:is|was) (?:no longer |now |still |not )?your (?:\w+ )?{_PARTNER}")
OWNER_BEFORE = re.compile(
    rf"\b(?:(?:your|my|his|her) (?:\w+ )?{PERSON}\b(?!\W{{0,2}}$)(?! (?:said|told|says|mentioned))|someone else"
    r"|(?<!user )(?<!user currently )(?<!user now )(?<!user still )(?:lives|works (?:at|for|in)|uses|banks"
    r"|drinks|pays|wears|likes|prefers)|(?:he|she) (?:goes|has)|his|hers|(?<!that )(?<!it )is the one (?:with"
    r"|in|on|at|who)|her \w+ is|theirs|(?<!user)(?<!today)(?<!month)(?<!year)'s (?!name )(?:\w+ ){1,2}is)\b"
)
OWNER_AFTER = re.compile(
    rf"\b(?:is|was|belong\w+|are|one|where|for|manages)\b[^@]{{0,30}}?\b(?:(?:your|a) (?:\w+ )?{PERSON}|someone else"
    r"|his|hers|(?<!you )(?<!user )(?:lives|works|goes|banks|uses|drinks|trains))\b"
    r"|^ (?:is|was) (?:more |actually )?(?!your|user)\w+'s\b"
)
OWNER_LATER = re.compile(
    rf"\W{{1,3}}(?:(?:and |but )?(?:which|who|that|he|she|it) (?:\w+ )?(?:is|was"
    rf"|belongs)[^@,;]{{0,25}}?)?your {PERSON}\b"
    r"(?! (?:is|was|has|\w+s)\b)(?![^,;.)]{0,40}@)"
)
USERS_OWN = words(
    r"you (?:yourself )?(?:live|work|use|are|bank)[^@]{0,20}@|your own|yours|@ is (?:where you|your (?:home|city"
    r"|birthday|allergy|number))"
)
SHORT_WHILE = words(
    r"temporar\w+|trip(?! destination)|visit(?:ed|ing)?|holiday|vacation|conference|cover(?:ed|ing)|interim"
    r"|acting|stand-in|stood in|fill(?:ed|ing) in|one-off|trial|guest pass|day pass|brief(?:ly)?|secondment"
    r"|stint|away in|tried(?! to)|short stay|travell?ing|(?:spending|spent|spend) (?:\w+ )?time"
    r"|for (?:just |only )?(?:a|one|two|three|\d|a few|a couple of|those \w+) (?:day|week|fortnight|weekend)s?"
)
USER_AS_SUBJECT = words(r"you (?!mentioned|said|told)\w+")

NAMED_OWNER = re.compile(
    r"(?<=[a-z,;] )(?!I\b|User\b)[A-Z][a-z]+ (?:is|was|has|pays|goes|moved|joined|switched)(?: [a-z]+){0,2} $"
)

# Tense, and plain statements.
NOW = words(
    r"now|current(?:ly)?|these days|today|still|at (?:the moment|present)|present(?:ly)?|ever since|remains?|nowadays"
    r"|new|latest|most recent(?:ly)?"
)
LAST_KNOWN = words(r"last (?:\w+ ){0,3}(?:heard|knew|told|mentioned|said|have|confirmed|known|update|record)|latest")
_PRESENT = (
    r"is|are|am|live|work|use|go|bank|pay|have|has|follow|report|drink|wear|take|belong|prefer|eat|train|attend|get"
    r"|set aside|stayed|kept|remains?|stands|answer|lives|works|uses|would be|'d (?:say|go with|guess)|going with"
    r"|comes|manages|provides|put|write|enter|dial|list|go with|fill in|love|like|enjoy|spend|volunteer|study|budget"
)
_PAST = (
    r"was|were|had|lived|worked|used|banked|paid|followed|reported|drank|wore|belonged|went|trained"
    r"|attended|spent|(?<=should )have (?:said|given|put)|(?<=would )have (?:been|read|said|put|written)"
    r"|(?<='d )have been"
)
VERB = re.compile(
    r"(?<!\w)(?<!your )(?<!the )(?<!to )(?:(?P<told>(?:have |had )?(?:mentioned|named|discussed))"
    rf"|(?P<past>(?<!have )(?:{_PAST}))|{_PRESENT})\b"
)
STATED_AFTER = re.compile(
    r"(?: \w+)?(?: is|'s| has been| remains) (?:\w+ )?(?:yours?|home|the (?:one|answer|\w+ you)|(?:where|what"
    r"|who) you|it)\b| \w+s your?\b| (?:belongs|goes) (?:there|in|on|next)\b"
)
OF_THE_USER = words(
    r"you|your|yours|it|that|i|answer|user|my|one is|home|the \w+ is|^\W{0,3}(?:\w+ )?(?:put|write|enter|dial|use|list"
    r"|go with)"
)
WAS_AFTER = re.compile(r"(?: \w+){0,2} (?:was|were|had|managed|would have)\b")
PADDING = words(
    r"the|a|an|in|at|on|with|to|team|diet|building|size|type|probably|likely|most|i think|i believe|think|believe|just"
    r"|it|so|yes|well|ok|okay|sure|definitely|around|about|actually|of course|monthly|hours?|per|week|final|answer"
)
LABEL = re.compile(r"[^@]{0,60}: ?\W{0,3}$")
