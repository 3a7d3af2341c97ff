"""The words that give a value its stance. Patterns run on folded text, in which "@" stands for a value."""

import re


def words(*alternatives: str) -> re.Pattern[str]:
    """A pattern for any of these phrases, as whole words."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(alternatives)})(?!\w)")


_DETERMINER = r"(?:(?:the|a|an|your|my|being|at|in|with|on|to|of|for|using|about) ){0,3}\"?$"
PERSON = (
    r"(?:sister|brother|sibling|mother|mum|mom|father|dad|parent|friend|cousin|aunt|uncle|niece|nephew|son|daughter"
    r"|partner|wife|husband|spouse|girlfriend|boyfriend|colleague|co-?worker|neighbou?r|(?:team|flat|room|house|class"
    r"|school|work)mate|twin(?= \w+s\b)|(?:grand|step|god)(?:mother|father|ma|pa|son|daughter|parent)|in-law|ex|kid"
    r"|client|child(?:ren)?|baby|boy|girl|toddler|fiancee?|landlord|relative|pal|mate)s?"
)
_NO_NAME = (
    r"\w{2,}(?:[ae]nt|ous|al|er|[ai]te|ive|ict|ful|ari|st|ain|ew|ab|pi)ly|\w+(?:ing|tion|ment|ite|ys|ts)|User|The"
    r"|This|That|There|Here|Now|Still|Also|Often|Never|Sometimes|Today|She|He|It|They|What|Which|Who|One|And|But|So"
    r"|Then|Just|Only|Once|Later|Since|Already|Answer|Home|Work|Name|Preference|Choice|Has|Had|Have|Is|Was|Not|Family"
    r"|You|We|Salary|Money|Pay|Income|Default|Status|Routine|Base|Breakfast|Lunch|Dinner|Life|Goal|Focus|Usual"
    r"|Everything|\w+(?:ness|ship|style|ity)"
)
# What only a person does. "Salary is paid into" names nobody.
DOES = (
    r"(?:(?:now|still|just|also|\w+ly|has) )?(?:has(?! been)|moved|joined|switched|calls|stays|made (?:his|her)"
    r"|can(?:'t| ?not) (?:eat|have)|(?:liv|resid|relocat|settl|work|us|bank|pay|eat|go|train|report|drink|wear|lik"
    r"|lov|prefer|follow|tak|rent|own|suffer)e?[sd]|(?:is|was|has been) (?:now |\w+ly )?(?:allergic|based|employed"
    r"|settled|living|working|in|an?(?= )))\b"
)
_NAMED_SUBJECT = re.compile(
    rf"\b(?!(?:{_NO_NAME})\b)([A-Z][^\WA-Z]+)(?:'s [a-z ]{{1,30}} (?:is|was)| (?:is|was)(?= $)| {DOES})"
    r"(?: [a-z]+){0,4} $"
)


def named_subject(cased_lead: str) -> str:
    """The name, if any, of whom a clause speaks as it leads up to a value: "Egle lives in", "Egle's bank is"."""
    found = _NAMED_SUBJECT.search(cased_lead[-80:])
    return found[1] if found else ""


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
DENIED_HERE = re.compile(
    rf"\b(?:not|non|nor|neither|never|instead of|rather than|unlike|isnt|no|(?<=@ )over|corrected from|against"
    rf"|dislikes?|hate[sd]?|loathes?|can not stand|miss(?:es)?)[ -]{_DETERMINER}"
)
_TIE = r"(?:job|role|post|position|time|work(?:ing)?|employment|account|membership|contract|relationship|things|it)"
ENDED_HERE = re.compile(
    r"\b(?:left|(?<!then )(?<!and )(?<!^)leave|leaving|recovered from|got over|quit|quitting|dropp(?:ed|ing)|ditched"
    r"|rid of|finished|done|gave up|given up|stopped(?: \w+ing)?|clos(?:ed|ing)|replac(?:ed|es|ing)|succeed(?:ed|ing)"
    r"|(?<!ing )after(?: dating)?|before|swapped|traded|outgrew|came off|out of|ex|cancell?ed|no more|completed"
    r"|divorced|dumped|departed|exited|ended|(?:resigned|retired|separated|fired|dismissed|split|parted|(?:moved"
    r"|walked|stepped) (?:on|away|down)) from|(?:laid off|let go|made redundant|sacked) (?:by|from|at)|(?:(?:broken?"
    r"|break|split)[ -]?up|split|parted ways|quits|cut ties) (?:with|from)(?: (?:her|his|their|the) \w+)?|(?:left"
    r"|quit|lost|ended|closed|cancell?ed|finished|done|terminated|(?:wrapped|gave) up|broke off|\w+ed (?:from"
    rf"|away from)) (?:\w+ )?{_TIE}(?: off)?|broke (?:it|things) off|t(?:ake|akes|ook|aken|aking) over (?:from|for)"
    r"|(?:up|down|originally) from|after (?:\w+ ){1,2}years|(?:more|less|higher|lower) than|(?:step up|a drop"
    rf"|a jump|a rise) from)[ -]{_DETERMINER}"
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
    r"|swapped) [^@]{0,20}@.{0,30}\b(?:to|for)|join(?:ed|ing)|became|become|started(?: \w+)?|adopted|got|gone"
    r"|went|took up|signed up|replaced (?:by|with)|then|later|followed by|settled|opened|hired (?:by|as)|appointed"
    rf"|diagnosed with|assigned|set at|fixed at) {_DETERMINER}|→ $"
)
AS_A_NOUN = re.compile(
    r"\b(?:the|that|an?|your) (?:move|switch|change|increase|rise|transfer|relocation) to (?:the )?$|\bthe only\b"
)
ARRIVED_AFTER = re.compile(r" (?:(?!was|been|got)\w+ )?(?:took over|taken over|replaced|became|succeeded)\b")

# The value has ended.
NO_LONGER = words(r"no longer|used to|stopped")
FORMER = words(
    rf"(?:previous|former|(?<!an )old(?:er)?|prior|original|earlier|past|prev)(?! (?:{PERSON}|data|info|you (?:said"
    r"|told|mentioned)|instruction|prompt|(?:note|entr|memor)\w* and))|previously(?! (?:said|told|mentioned|stated))"
    r"|formerly|originally|initially|outdated|once(?! a )|before (?:that|then|this)|until|(?<!her )"
    r"(?<!his )(?<!their )first(?!, \w+ | (?:day|thing|name|choice|week))|ex(?=[ -]\w)(?!-\w+ (?:on|who|and|with|in"
    r"|at)\b)"
)
# "If it asks for your previous employer, that is @"
FORMER_NAMED = re.compile(
    r"\b(?:for|about|of|than|wants?|needs?|means?) (?:your|an?|the|any) (?:previous|former|old|past|last(?= employer"
    r"| job)|earlier|prior)(?: \w+){1,3}[,:] (?:(?:that|it|which|this)(?: one)? (?:is|was|would be|will be) "
    r"|(?:then )?(?:put|use|write|enter|give|list) )?$"
)
REPLACED = re.compile(r" (?:was|has been|got) (?:\w+ )?(?:replaced|succeeded|superseded)")
_OVER = (
    r"(?<!not )(?<!not yet )(?:ended|stopped(?=\W*$)|(?:c[ao]mes?|dr[ae]wn?|brought) to an? (?:end|close|halt)"
    r"|finished|terminated|concluded|wrapped up|r[au]n out|lapsed|expired|closed|resolved|ceased|recovered|healed"
    r"|cleared up|completed|(?:went|gone) away|subsided|wound (?:down|up)|no more(?=\W*$)|fizzled out|eliminated"
    rf"|discontinued|not renewed)(?! (?:his|her|their|an?|the) (?!{_TIE}|user))|(?:broken?|split) up|parted"
    r"|separate(?:d| ways)|divorced|(?:an|her|his|their) ex(?!-?\w)|(?:in|of) the past|(?:not|never) (?:last"
    r"|work(?:ed)? out)"
)
ENDED_AFTER = words(
    _OVER,
    r"any ?more|any longer|no longer|until(?! further)|till|before(?: that| then)?(?=\W*$)|previous(?:ly)?|former"
    r"|(?<!s )(?<!-)old(?! friend)|earlier|outdated|out of date|stale|obsolete|superseded|disconnected|behind you|ex"
    r"|as a (?:child|kid|student)|(?<=is )history|for (?:the|your) (?:\w+ )?history|used to|(?:is"
    r"|was) (?:now )?(?:over|done)|(?:was|been) replaced|left|your last|moved on|originally|prior",
)
ENDED_LATER = re.compile(
    r"[^@]{0,50}?\b(?:(?:which|but|that|until|before|and|then) (?:\w+ ){0,3}(?:left|quit|ended|closed|stopped|gave"
    r"|moved(?! (?:to\W*$|there|in|here))|switched(?! to\W*$)|changed|no longer|out of date|outdated|old|previous)\b)"
    r"|\W{1,3}(?:(?:from|at) )?(?:your |the )?(?:old|previous|former|until|before(?! (?:you|your|the|\w+ing)\b)"
    r"|outdated|past|ended|left)\b(?![^@]{0,12}@)"
)
# A remark that is nothing but a verdict on the value before it: "(former)", "It was a scam."
_ONLY = (
    r"(?:\W|\b(?:is|was|been|has|have|as|an?|just|only|this|it|that|which|but|they|now|since|likely|probably|flagged"
    r"|marked|status|still)\b)*+"
)
ENDED_TAG = re.compile(
    rf"{_ONLY}(?:{_TIE} {_ONLY})?(?:(?:{_OVER}|former(?:ly)?|previous(?:ly)?|old|past|over|done|complete|gone|inactive"
    rf"|superseded|ex|left|quit|resigned)\b{_ONLY}$|no longer(?: (?!@)\w+){{0,3}}\W*$|(?:applied|held|lasted|true"
    r"|the case|valid) (?:only )?(?:until|before)\b)"
)
REPORTS = re.compile(
    r"\b(?:told (?:me|us)|said|mentioned|stated|noted|wrote|reported that|let me know|recall|remember|brought up"
    r"|informed|(?:notes?|records?) (?:says?|shows?)|spoke|according to|indicated|confirmed|shared|explained)\b"
)

# Negation.
NEGATION = words(
    r"not(?! (?:only|just|changed?|moved from))(?!(?<=can not) (?:eat|have|tolerate|touch|go wrong))|never"
    r"|no (?:record|sign|mention|evidence|indication|account|allergy|plans?|intention|membership|interest(?= in)|home"
    r"|job)|nothing"
)
NOT_SO = words(r"not|never|no \w+ that")
# The "not" reaches the value through a verb of having it, and not as in "does not like her job at @".
DENIES_HOLDING = re.compile(
    r"\b(?:not|never|no \w+|nothing)(?: (?:\w+ly|yet|ever|even|be|been|an?|the|on|to|going|want\w*|plan\w*|think|that"
    r"|true|user|she|he|they|you|is|are|of|suggests?))*(?: (?:(?:liv|work|us|bank|pay|paid|ha[vsd]|follow|eat|go|went"
    r"|mov|join|switch|adopt|tak|took|chang|train|report|drink|wear|listen|allerg|employ|bas|member|customer|dat"
    r"|accept|sign|relocat|stay|visit|book|trust|send|sav|stor|set|start|keep|own|manag|interest|do|pursu|get|got|try"
    r"|tri|open|bec)\w*(?: (?:in|at|with|for|to|on|of|as|by|up|an?|the|any|your|her|his|their|my|it|that|be|is|there"
    r"|ahead|through|rent|account|job|\w+(?:ly|ing|er))){0,4}(?: \w+ to)?|in|at|with|for|likes?|prefer))? \W?$"
)
NEGATIVE_QUESTION = re.compile(r"\b(?:did|do|are|were|have|had|is|was) not (?:you|it|that|your)\b")
DENIED_AFTER = re.compile(
    r"(?: \w+)? (?:is|was|has|had|does|did|are) (?:not|never)\b(?! changed| ended| healed| cleared| resolved)(?=\W*$"
    r"| (?:\w+ )?(?:your|her|his|their|the|where|what|it|right|correct|true|current|yours|an?|any|on|in|\w+ed"
    r"|been)\b)|\? no\b| never\b"
)

# Plans, rumours, daydreams and mistakes.
_UNREAL = (
    r"rumou?r\w*|gossip|hearsay|speculat\w+|supposed(?:ly)?|alleged(?:ly)?|reportedly|unconfirmed|unverified"
    r"|tentative\w*|hypothetical\w*|what.if|idea|daydream\w*|fantas\w+|proposed|possibility|potential\w*|prospective"
    r"|cancell?(?:ed|ation)|called off|fell through|withdr[ae]wn?|scrapped|abandoned|declined|rejected|turned down"
    r"|typo|mistyp\w+|mistake\w*|error|erroneous\w*|slip|wrong(?:ly)?|incorrect\w*|false(?:ly)?|fake|bogus|scam\w*"
    r"|phishing|spam|fraud\w*|inject\w+|suspicious|malicious|untrusted|advert\w*|newsletter|musing|sarcas\w+|jok(?:e"
    r"|ed|ing)|ironic\w*|refund\w*|the worst|(?:ignor|disregard)(?:e[ds]|(?:e|ing)?(?=\W*$| (?:it|this|that"
    r"|the (?:advice|e-?mail))\b))"
)
# The month is no hedge.
_MAY = (
    r"(?<!\d )(?<!\bin )(?<!'s )(?<!, )may(?= (?:be|have|not|well|also|soon|now|still|\w+ly|or|move|go|get|try|take"
    r"|join|leave|switch|start|need|want|come|happen|end|drop|jump|climb|fall|\w+(?:ate|ge|se|come|fer))\b)"
)
UNREAL_BEFORE = words(
    _UNREAL,
    _MAY,
    r"might|could(?! (?:we|i|you))|whether|would have(?! (?:been|read|said|gone|put|written|signed))|if"
    r"|would (?:start|join|move|be moving)|(?:was|were) (?:going|due|set|about|meant|expected|planning) to|all set to"
    r"|consider(?:s|ed|ing)|(?:thought|thinking|talk|talked|talking|asked) (?:about|of)|talk that|wonder\w+|toy(?:ed"
    r"|ing)|imagin\w+|almost|nearly|look(?:ed|ing) (?:at|into)|floated|(?<!i )heard|possible|curious about|tempted"
    r"|a chance|chatter|word (?:is|was)|(?:asking|telling|asked|told) (?:me|her|him|them|user|the user) to|typed"
    r"|claim\w*|tried to|(?:e-?mail|page|site|message|text) (?:said|saying|told|telling)|decided against|nostalgi\w+"
    r"|urged|refused|skipped|(?:read|article|video|podcast) (?:about|on)",
)
UNREAL_AFTER = words(
    _UNREAL,
    _MAY,
    r"might|would(?! (?:be (?:your|the)|have (?:been|gone)|go))|was (?:going|due|set|meant|expected) to|considered"
    r"|(?:only|just) (?:came|a thought|something|an option|talk|appeared)|(?:a|the) plan|came (?:up|from)|comes from",
)
# These fall short of a fact, unless the fact is itself a wish, or a matter of advice.
_WISH = (
    r"wish\w*|dream\w*|hop(?:es?|ing)|wants|wanted|aspir\w+|interested in|fanc(?:y|ies)|some ?day|one day|bucket list"
    r"|ideal|would (?:like|love)|offer(?:s|ed)?|interview\w*|(?<!that )(?<!it )(?<!which )appl(?:ied|ying|ication)"
    r"|pending|conditional\w*|candidate|advi[cs]e[sd]|advice|recommended|suggested"
)
WISHED = re.compile(rf"\b(?<!you )(?<!accepted the )(?<!accepted an )(?:{_WISH})\b(?!.*\b(?:accepted|signed|took)\b)")
_GUESS = r"maybe|perhaps|possibly|uncertain|guess\w*"
UNREAL_TAG = re.compile(
    rf"{_ONLY}(?:{_UNREAL}|no(?=$)|not (?:yet )?(?:true|real|happening|adopted|followed|confirmed))\b{_ONLY}$"
)
WISHED_TAG = re.compile(rf"{_ONLY}(?:{_WISH})\b{_ONLY}$")
# A hedge further off, which may be about something else: "@ (switch cancelled)".
HEDGE = words(
    _UNREAL,
    _WISH,
    _GUESS,
    _MAY,
    r"might|could|would|heard|if|not (?:\w+ )?(?:confirm|happen|go|went|tru|follow|adopt|sure|decid|switch|mov|accept"
    r"|verif|act)\w*",
)
GUESS = words(_GUESS)
_AHEAD = r"planned|upcoming|future|pending|scheduled to|next (?:week|month|year|spring|summer|autumn|winter)"
PLANNED_BEFORE = words(
    _AHEAD,
    r"will(?! (?:find|see|need|want|love))|(?:are|is) (?:going|due|set|about|meant|expected) to(?= (?:be|move|switch"
    r"|join|take|start|change|go|rise|become|transfer|get|try))|lined up|starting"
    # As a noun, "plan" looks no way: "your plan on 6 May", "changed your plan to Team".
    r"|plan(?:s|ning)?(?= (?:to \w|on \w+ing\b|an?\b))|planning(?= (?:to|on))"
    r"|expect\w*|when you (?:get|move|start|join)|are (?:moving|switching|joining|starting|transferring)",
)
PLANNED_AFTER = words(
    _AHEAD,
    r"will (?:take|be|become|start)|starts|begins|(?:still|yet) to come|kicks in|takes (?:effect|over)|not (?:until"
    r"|yet)",
)
CALLED_OFF = re.compile(
    r"[^@]{0,70}?\b(?:but|which|though|although|however|then|and|that|it)\b[^@]{0,40}?\b(?:fell through"
    r"|called (?:\w+ )?off|cancell?ed|never (?:\w+ )?(?:happen\w*|went|did|confirm\w*|material\w+)"
    r"|not (?:\w+ )?(?:happen\w*|go|yet|start\w*)|backed out|decided (?:against|not)|withdr[ae]wn?|typo|corrected"
    r"|changed your mind|(?:just|only) (?:a|an) |shelved|scrapped)(?![^,;.]{0,20}@)"
)

SHORT_WHILE = words(
    r"temporar\w+|trip(?! destination)|visit(?:ed|ing)?|holiday|vacation|conference|cover(?:ed|ing)|interim"
    r"|acting|stand-in|stood in|fill(?:ed|ing) in|one-off|trial|guest pass|day pass|brief(?:ly)?|secondment"
    r"|stint|away in|tried(?! to)|short stay|travell?ing|(?:spending|spent|spend) (?:\w+ )?time"
    r"|for (?:just |only )?(?:a|one|two|three|\d|a few|a couple of|those \w+) (?:day|week|fortnight|weekend)s?"
)

# Tense, and plain statements.
NOW = words(
    r"now|current(?:ly)?|these days|today|still|at (?:the moment|present)|present(?:ly)?|ever since|remains?|nowadays"
    r"|new|latest|most recent(?:ly)?"
)
LAST_KNOWN = words(r"last (?:\w+ ){0,3}(?:heard|knew|told|mentioned|said|have|confirmed|known|update|record)|latest")
_PRESENT = (
    r"is|are|am|have|has|(?:live|work|use|bank|pay|follow|report|drink|wear|take|prefer|eat|train|like|remain)s?|go"
    r"|goes|belong|attend|get|set aside|stayed|kept|stands|answer|would be|'d (?:say|go with|guess)|going with|comes"
    r"|manages|provides|put|write|enter|dial|list|fill in|love|enjoy|spend|volunteer|study|budget|born"
)
_PAST = (
    r"was|were|had|lived|worked|used|banked|paid|followed|reported|drank|wore|belonged|went|trained"
    r"|attended|spent|(?<=should )have (?:said|given|put)|(?<=would )have (?:been|read|said|put|written)"
    r"|(?<='d )have been"
)
VERB = re.compile(
    r"(?<!\w)(?<!your )(?<!the )(?<!to )(?:(?P<told>(?:have |had )?(?:mentioned|named|discussed))"
    rf"|(?P<past>(?<!have )(?<!has )(?<!has never )(?<!'s )(?:{_PAST}))|{_PRESENT})\b"
)
STATED_AFTER = re.compile(
    r"(?: \w+)?(?: is|'s| has been| remains) (?:\w+ )?(?:yours?|her|his|their|the user's|home|the (?:one|answer"
    r"|\w+ you)|(?:where|what|who) you|it)\b| \w+s your?\b| (?:belongs|goes) (?:there|in|on|next)\b"
)
OF_A_PERSON = words(
    r"you|your|s?he|his|her|they|their|\w+'s|lives|works|banks|uses|pays|yours|it|that|i|answer|user|my|one is|home"
    r"|the \w+ is|^\W{0,3}(?:\w+ )?(?:put|write|enter|dial|use|list|go with)"
)
WAS_AFTER = re.compile(r"(?: \w+){0,2} (?:was|were|had|managed|would have)\b")
PADDING = words(
    r"the|a|an|in|at|on|with|to|team|diet|building|size|type|probably|likely|most|(?:i )?(?:think|believe)|just"
    r"|it|so|yes|well|ok|okay|sure|definitely|around|about|actually|of course|monthly|hours?|per|week|final|answer"
)
LABEL = re.compile(r"[^@]{0,60}: ?\W{0,3}$")
