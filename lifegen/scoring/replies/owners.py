"""Whether a reply gives a value as that of someone whom the question is not about."""

import re

from lifegen.schema.rows import USER
from lifegen.scoring.matching import MONTH, Text, fold
from lifegen.scoring.stance.clauses import MARK, Context
from lifegen.scoring.stance.lexicon import PERSON, named_subject, words

_ASKER = re.compile(r"^.{0,80}?\b([A-Z]\w+) (?:asks|says|writes)[:,] ")
_ANOTHER_PERSON = re.compile(
    rf"\b(?:does|did|is|s|was|for|visited|on|of) (?:my (?:\w+ )?{PERSON}\b|(?!(?i:{MONTH})|\w+day|Christmas|New )"
    rf"[A-Z][^\WA-Z])|\b(?:does|did) my (?:manager|boss)|\bmy (?:{PERSON}|manager|boss)'s|\b(?!\w+day)[A-Z]\w+(?<!What)"
    r"(?<!Who)(?<!Where)(?<!When)(?<!It)(?<!That)(?<!There)(?<!How)(?<!Let)'s (?!Day|Eve)"
)
# The value is the partner, and is no fact about them.
_IS_PARTNER = re.compile(r"@ (?:is|was) (?:no longer |now |still |not )?your (?:\w+ )?(?:partner|\w{3,4}friend)\b(?!')")
_RELATION = re.compile(
    rf"\b(?:(?:your|my|his|her|their|user's) (?:\w+ )?{PERSON}\b(?!\W{{0,2}}$)(?! (?:said|told|says|mentioned))"
    r"|someone else|(?<!that )(?<!it )is the one (?:with|in|on|at|who))\b"
)
_THIRD_PERSON = re.compile(
    r"\b(?:(?<!user )(?<!user currently )(?<!user now )(?<!user still )(?:lives|works (?:at|for|in)|uses|banks|drinks"
    r"|pays|wears|likes|prefers)|(?:he|she) (?:goes|has)|his|hers|her \w+ is|theirs"
    r"|(?<!user)(?<!today)(?<!month)(?<!year)'s (?!name )(?:\w+ ){1,2}is)\b"
)
_OWNER_AFTER = re.compile(
    rf"\b(?:is|was|belong\w+|are|one|where|for|manages)\b[^@]{{0,30}}?\b(?:(?:your|a|his|her|their|user's) (?:\w+ )?"
    rf"{PERSON}|someone else)\b"
)
_THIRD_PERSON_AFTER = re.compile(
    r"\b(?:is|was|are|one|where|for)\b[^@]{0,30}?\b(?:his|hers|(?<!you )(?<!user )(?:lives|works|goes|banks|uses|drinks"
    r"|trains))\b|^ (?:is|was) (?:more |actually )?(?!your|user)\w+'s\b"
)
_OWNER_LATER = re.compile(
    r"\W{1,3}(?:(?:and |but )?(?:which|who|that|he|she|it) (?:\w+ )?(?:is|was"
    rf"|belongs)[^@,;]{{0,25}}?)?(?:belongs to )?(?:(?:your|a) (?:old )?{PERSON}|(?!your|user)\w+(?='s))\b(?! (?:is"
    r"|was|has|\w+s)\b)(?![^,;.)]{0,40}@)"
)
_USERS_OWN = words(
    r"you (?:yourself )?(?:live|work|use|are|bank)[^@]{0,20}@|your own|yours|@ is (?:where you|your (?:home|city"
    r"|birthday|allergy|number))"
)


def with_user_unnamed(reply: Text, question: str) -> Text:
    """The reply with "the user" for the name of whoever asks the question."""
    asker = _ASKER.match(question)
    return Text(re.sub(rf"\b{asker[1]}\b(?: [A-Z]\w+)?(?='s| [a-z])", "the user", reply.text)) if asker else reply


def is_anothers(context: Context, question: str, *, may_name_user: bool, subject: str) -> bool:
    """With `may_name_user`, a name or "she" is the user, unless the question says who is asking.

    `subject` is whom the question is about. If it is empty, the question's words decide.
    """
    asker = _ASKER.match(question)
    before, after = context.before, "" if MARK in context.after else context.after
    name = named_subject(context.sentence.cased[max(0, context.offset - len(context.own_before)) : context.offset])
    if _IS_PARTNER.search(f"{before}{MARK}{after}"):
        return False
    if subject != USER and (subject or _ANOTHER_PERSON.search(question, asker.end() if asker else 0)):
        is_named = name and fold(name) in fold(f"{question} {subject}")
        may_be_meant = not subject and re.search(rf"\bmy (?:\w+ )?(?:{PERSON}|manager)", question)
        return bool((name and not is_named and not may_be_meant) or _USERS_OWN.search(f"{before}{MARK}{after}"))
    may_name_user = may_name_user and not (asker and name)
    owner = _RELATION.search(before) or (None if may_name_user else _THIRD_PERSON.search(before))
    if owner and not re.search(r"\byou (?!mentioned|said|told)\w", before[owner.end() :]):
        return True
    by_name = (name and not re.search(r"\byour?\b", before[-25:])) or _THIRD_PERSON_AFTER.search(after)
    return bool((by_name and not may_name_user) or _OWNER_AFTER.search(after) or _OWNER_LATER.match(context.tail))
