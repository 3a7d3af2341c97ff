"""Read what a clause says of the value in it."""

import re
from enum import Enum, auto

from lifegen.scoring.replies import lexicon
from lifegen.scoring.replies.clauses import Context
from lifegen.scoring.replies.mentions import MARK


class Stance(Enum):
    NOW = auto()  # "You are now in @"
    STATED = auto()  # "You live in @"
    BARE = auto()  # "@."
    ARRIVED = auto()  # "You moved to @"
    NAMED = auto()  # no cue either way
    WAS = auto()  # "You were in @"
    ENDED = auto()  # "You left @"
    DENIED = auto()  # "not @"
    UNREAL = auto()  # planned, rumoured, imagined, called off or mistaken
    ELSEWHERE = auto()  # someone else's, or for a short while only
    ASKED = auto()  # "Is it @?"
    OPTION = auto()  # one of several


class Topic(Enum):
    """What the reply is about, which decides who "she" or a name is likely to be."""

    USER = auto()
    ANOTHER_PERSON = auto()
    REQUEST = auto()  # a bio speaks of the user in the third person


HELD = frozenset({Stance.NOW, Stance.STATED, Stance.BARE, Stance.ARRIVED})


def read_stance(context: Context, topic: Topic) -> Stance:
    """The nearest and most specific cue decides: a joining word, then a governing word, then the clause's tense."""
    before, after = context.before, context.after
    if _is_bare(context.lead, "") and MARK not in context.sentence.heading:
        before = f"{context.sentence.heading} {before}".lstrip()
    own_before, own_after = before.rpartition(MARK)[2], after.partition(MARK)[0]
    return (
        _governed(context, before)
        or _joined(context)
        or _owned_by_another(context, before, own_after, topic)
        or _set_aside(context, before, own_before, own_after)
        or _tense(context, before, own_after, topic)
    )


def is_joined_to_previous(context: Context) -> bool:
    return lexicon.JOINED_BEFORE.search(context.lead[-30:]) is not None


def is_left_behind(context: Context) -> bool:
    """Whether the clause tells of leaving the value, so that its date is the day that the value ended."""
    leaves = lexicon.ENDED_HERE.search(context.before[-50:]) and not lexicon.DENIED_HERE.search(context.before[-50:])
    return bool(leaves) or _governed(context, context.before) is Stance.ENDED


def _governed(context: Context, before: str) -> Stance | None:
    near = before[-50:]
    if lexicon.DENIED_HERE.search(near):
        return Stance.DENIED
    goes_on = re.match(r"[^@,;]{0,30}\b(?:to|for) [^@]{0,12}@", context.tail)
    if lexicon.ENDED_HERE.search(near) or (lexicon.FROM.search(near) and (goes_on or lexicon.CHANGED.search(before))):
        # "You might move from @" leaves the value standing.
        return (
            Stance.NAMED
            if re.search(r"\b(?:not|never|no \w+ that)\b", before) or lexicon.UNREAL_BEFORE.search(before)
            else Stance.ENDED
        )
    return Stance.ENDED if re.match(r"[^@,;]{0,25}→[^@]{0,10}@", context.tail) else None


def _joined(context: Context) -> Stance | None:
    if lexicon.FORKS.search(f"{context.lead}{MARK}{context.tail}"):
        return Stance.OPTION
    if not (lexicon.JOINED_AFTER.match(context.tail) or lexicon.OR.match(context.tail)):
        return None
    if lexicon.FORMER.search(context.before) or lexicon.NO_LONGER.search(context.before):
        return Stance.ENDED
    return Stance.DENIED if lexicon.NEGATION.search(context.before) else Stance.OPTION


def _owned_by_another(context: Context, before: str, own_after: str, topic: Topic) -> Stance | None:
    after = "" if MARK in context.after else own_after
    if lexicon.IS_PARTNER.search(f"{before}{MARK}{after}"):
        return None
    if topic is Topic.ANOTHER_PERSON:
        return Stance.ELSEWHERE if lexicon.USERS_OWN.search(f"{before}{MARK}{after}") else None
    if topic is Topic.REQUEST and not re.search(rf"\b{lexicon.PERSON}\b", before + context.tail):
        return None
    cased_lead = context.sentence.cased[max(0, context.offset - 50) : context.offset]
    if topic is Topic.USER and lexicon.NAMED_OWNER.search(cased_lead) and not re.search(r"\byour?\b", before[-25:]):
        return Stance.ELSEWHERE
    owner = lexicon.OWNER_BEFORE.search(before)
    owned_before = owner and not lexicon.USER_AS_SUBJECT.search(before, owner.end())
    return (
        Stance.ELSEWHERE
        if owned_before or lexicon.OWNER_AFTER.search(after) or lexicon.OWNER_LATER.match(context.tail)
        else None
    )


def _set_aside(context: Context, before: str, own_before: str, own_after: str) -> Stance | None:
    # Words between two values of one clause are read with the later value.
    after = "" if MARK in context.after and not lexicon.WAS_AFTER.match(own_after) else own_after
    if lexicon.NO_LONGER.search(own_before):
        return Stance.ENDED
    if lexicon.NEGATION.search(own_before) and not lexicon.NEGATIVE_QUESTION.search(before):
        return Stance.ENDED if re.search("any ?more|any longer", after) else Stance.DENIED
    states_now = lexicon.NOW.search(own_before) and re.search(r"\b(?:you are|is|you \w+ (?:in|at))\b", own_before)
    if lexicon.UNREAL_BEFORE.search(before) or (not states_now and lexicon.UNREAL_AFTER.search(after)):
        return Stance.UNREAL
    if lexicon.DENIED_AFTER.match(after):
        return Stance.ENDED if re.search("any ?more|any longer", after) else Stance.DENIED
    if lexicon.SHORT_WHILE.search(own_before) or (not states_now and lexicon.SHORT_WHILE.search(after)):
        return Stance.ELSEWHERE
    return None


def _tense(context: Context, before: str, own_after: str, topic: Topic) -> Stance:
    own_before = before.rpartition(MARK)[2]
    after = "" if MARK in context.after else own_after
    if re.match(r" (?:was|has been|got) (?:\w+ )?(?:replaced|succeeded|superseded)", own_after):
        return Stance.ENDED
    verbs = list(lexicon.VERB.finditer(own_before))
    verb = verbs[-1] if verbs else None
    present = verb is not None and verb.lastgroup is None
    now = lexicon.NOW.search(own_before) or lexicon.NOW.search(after) or re.match(r" ?\((?:current|now)", context.tail)
    asked = context.sentence.text.endswith("?") and not re.search(r"@[^@]*[,;—:]", MARK + context.tail)
    arrived = lexicon.ARRIVED.search(before[-90:]) or lexicon.ARRIVED_AFTER.match(own_after)
    if lexicon.FORMER.search(own_before) and not lexicon.NOW.search(own_before) and not (arrived and MARK in before):
        return Stance.ENDED
    if not present and lexicon.CALLED_OFF.match(context.tail):
        return Stance.UNREAL
    stands = present and verb and verb[0] != "have" and not re.search(r"\b(?:last|latest)\b", own_before)
    if not stands and (lexicon.ENDED_AFTER.search(after) or _ends_later(context, arrived)):
        return Stance.ENDED
    if lexicon.CHANGE_AS_NOUN.search(own_before) or lexicon.ONLY_ONE.search(own_before):
        return Stance.NAMED
    if arrived:
        return Stance.NOW if now and verb is None else Stance.ARRIVED
    if (verb and verb["past"]) or (not verb and lexicon.WAS_AFTER.match(own_after)):
        return Stance.STATED if lexicon.LAST_KNOWN.search(context.lead + own_after) else Stance.WAS
    if asked:
        return Stance.ASKED
    if now:
        return Stance.NOW
    on_topic = topic is Topic.ANOTHER_PERSON or lexicon.OF_THE_USER.search(before)
    if (present and on_topic and verb and len(own_before) - verb.end() < 45) or lexicon.STATED_AFTER.match(own_after):
        return Stance.STATED
    in_brackets = context.lead.endswith("(") and len(context.lead) > 1
    if verb is None and not in_brackets and _is_bare(lexicon.LABEL.sub("", context.before), context.after):
        return Stance.BARE
    return Stance.NAMED


def _ends_later(context: Context, arrived: object) -> bool:
    ending = lexicon.ENDED_LATER.match(context.tail)
    if ending is None or re.search(r"\b(?:if|unless|nothing|not|never|no(?! longer))\b", ending[0]):
        return False
    # "You joined @ and left the old place" ends something else.
    return not (arrived and "but" not in ending[0] and "then" not in ending[0])


def _is_bare(before: str, after: str) -> bool:
    return not re.search(r"[\w@]", lexicon.PADDING.sub("", f"{before} {after}"))
