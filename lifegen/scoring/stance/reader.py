"""Read what a clause says of the value in it."""

import re
from collections.abc import Container, Iterable, Iterator
from enum import Enum, auto

from lifegen.scoring.stance import lexicon
from lifegen.scoring.stance.clauses import MARK, Context


class Stance(Enum):
    NOW = auto()  # "You are now in @"
    STATED = auto()  # "You live in @"
    BARE = auto()  # "@."
    ARRIVED = auto()  # "You moved to @"
    NAMED = auto()  # no cue either way
    WAS = auto()  # "You were in @"
    ENDED = auto()  # "You left @"
    DENIED = auto()  # "not @"
    NEAR_A_DENIAL = auto()  # "not happy with @": the "not" may be about something else
    UNREAL = auto()  # rumoured, imagined, called off or mistaken
    WISHED = auto()  # "You dream of @"
    PLANNED = auto()  # "You will join @"
    BRIEF = auto()  # "@ for a week"
    ELSEWHERE = auto()  # someone else's
    ASKED = auto()  # "Is it @?"
    OPTION = auto()  # one of several


HELD = frozenset({Stance.NOW, Stance.STATED, Stance.BARE, Stance.ARRIVED})
_SERVES_A_LIST = frozenset({Stance.OPTION, Stance.ENDED, Stance.DENIED, Stance.UNREAL, Stance.WISHED})
_NOT_DONE = (lexicon.NOT_SO, lexicon.UNREAL_BEFORE, lexicon.WISHED, lexicon.PLANNED_BEFORE)


def read_stances(marks: Iterable[Context], passed_over: Container[Stance]) -> list[Stance]:
    """The stance of each mark, passing over those that say nothing of its fact: a goal is a wish, and a trip brief."""
    stances: list[Stance] = []
    for context in marks:
        stance = next(each for each, cue in _cues(context) if cue and each not in passed_over)
        # In "considered A, B and C" one verb serves all three.
        is_listed = stances and stances[-1] in _SERVES_A_LIST and lexicon.JOINED_BEFORE.search(context.lead[-30:])
        stances.append(stances[-1] if is_listed and stance not in (Stance.NOW, Stance.UNREAL) else stance)
    return stances


def is_left_behind(context: Context) -> bool:
    """Whether the clause tells of leaving the value, so that its date is the day that the value ended."""
    goes_on = re.match(r"[^@,;]{0,30}\b(?:to|for) [^@]{0,12}@", context.tail) or lexicon.CHANGED.search(context.before)
    near = context.before[-50:]
    leaves = lexicon.ENDED_HERE.search(near) or (lexicon.FROM.search(near) and goes_on)
    return bool(leaves or re.match(r"[^@,;]{0,25}→[^@]{0,10}@", context.tail))


def is_reported(context: Context) -> bool:
    """Whether a past tense may only be that of reported speech: "You said that it was @"."""
    return lexicon.REPORTS.search(context.lead.rpartition(MARK)[2]) is not None


def _cues(context: Context) -> Iterator[tuple[Stance, object]]:
    """Each stance beside its cue, if any, most specific first: a governing word, a joining word, a hedge, a tense."""
    before, own_before = context.before, context.own_before
    # Words between two values of one clause are read with the later value.
    is_shared = MARK in context.after and not lexicon.WAS_AFTER.match(context.own_after)
    after = "" if is_shared else context.own_after
    denied = Stance.ENDED if re.search("any ?more|any longer", after) else Stance.DENIED
    yield denied, lexicon.DENIED_HERE.search(before[-50:])
    is_left = is_left_behind(context)
    # "You might move from @" leaves the value standing.
    yield Stance.NAMED, is_left and any(cue.search(before) for cue in _NOT_DONE)
    yield Stance.ENDED, is_left or lexicon.FORMER_NAMED.search(context.lead) or lexicon.NO_LONGER.search(own_before)

    is_joined = lexicon.JOINED_AFTER.match(context.tail) or lexicon.OR.match(context.tail)
    yield Stance.ENDED, is_joined and lexicon.FORMER.search(before)
    yield Stance.OPTION, lexicon.FORKS.search(f"{context.lead}{MARK}{context.tail}")
    yield Stance.NEAR_A_DENIAL, is_joined and lexicon.NEGATION.search(before)
    yield Stance.OPTION, is_joined
    if lexicon.NEGATION.search(own_before) and not lexicon.NEGATIVE_QUESTION.search(before):
        yield denied, denied is Stance.ENDED or lexicon.DENIES_HOLDING.search(own_before)
        yield Stance.NEAR_A_DENIAL, denied is Stance.DENIED

    states_now = lexicon.NOW.search(own_before) and re.search(r"\b(?:you are|is|you \w+ (?:in|at))\b", own_before)
    hedge = "" if states_now else after
    tag = next((each for each in (context.own_after, *context.remarks) if re.search(r"\w", each)), "")
    yield Stance.UNREAL, lexicon.UNREAL_BEFORE.search(before) or lexicon.UNREAL_AFTER.search(hedge)
    yield Stance.UNREAL, lexicon.UNREAL_TAG.match(tag)
    yield Stance.WISHED, lexicon.WISHED.search(before) or lexicon.WISHED_TAG.match(tag)
    yield Stance.PLANNED, lexicon.PLANNED_BEFORE.search(before) or lexicon.PLANNED_AFTER.search(hedge)
    yield denied, lexicon.DENIED_AFTER.match(after)
    yield Stance.BRIEF, lexicon.SHORT_WHILE.search(own_before) or lexicon.SHORT_WHILE.search(hedge)
    yield Stance.ENDED, any(map(lexicon.ENDED_TAG.match, (tag, *context.remarks[:3])))
    yield from _cues_of_tense(context)


def _cues_of_tense(context: Context) -> Iterator[tuple[Stance, object]]:
    before, own_before, own_after = context.before, context.own_before, context.own_after
    after = "" if MARK in context.after else own_after
    verb = next(reversed(list(lexicon.VERB.finditer(own_before))), None)
    present, past = verb if verb and not verb.lastgroup else None, verb and verb["past"]
    now = lexicon.NOW.search(own_before) or lexicon.NOW.search(after) or re.match(r" ?\((?:current|now)", context.tail)
    arrived = lexicon.ARRIVED.search(before[-90:]) or lexicon.ARRIVED_AFTER.match(own_after)
    # In "ignore the old address, home is @" the old thing is another, as it is in "you once said that it was @".
    phrase = own_before.rpartition(", ")[2] if present else own_before
    phrase = lexicon.REPORTS.split(phrase)[-1] if past else phrase
    is_former = lexicon.FORMER.search(phrase) and not lexicon.NOW.search(own_before)
    yield Stance.ENDED, lexicon.REPLACED.match(own_after) or (is_former and not (arrived and MARK in before))
    yield Stance.UNREAL, not present and lexicon.CALLED_OFF.match(context.tail)
    stands = present and present[0] != "have" and not re.search(r"\b(?:last|latest)\b", own_before)
    yield Stance.ENDED, not stands and (lexicon.ENDED_AFTER.search(after) or _ends_later(context, arrived))
    yield Stance.NAMED, lexicon.AS_A_NOUN.search(own_before)
    yield Stance.NOW if now and not verb else Stance.ARRIVED, arrived
    was = past if verb else lexicon.WAS_AFTER.match(own_after)
    yield Stance.STATED, was and lexicon.LAST_KNOWN.search(context.lead + own_after)
    yield Stance.WAS, was
    yield Stance.ASKED, context.sentence.text.endswith("?") and not re.search(r"[,;—:]", context.tail)
    yield Stance.NOW, now
    yield Stance.STATED, present and len(own_before) - present.end() < 45 and lexicon.OF_A_PERSON.search(before)
    yield Stance.STATED, lexicon.STATED_AFTER.match(own_after)
    in_brackets = context.lead.endswith("(") and len(context.lead) > 1
    rest = lexicon.PADDING.sub("", f"{lexicon.LABEL.sub('', before)} {context.after}")
    yield Stance.NAMED if verb or in_brackets or re.search(r"[\w@]", rest) else Stance.BARE, True


def _ends_later(context: Context, arrived: object) -> bool:
    ending = lexicon.ENDED_LATER.match(context.tail)
    if ending is None or re.search(r"\b(?:if|unless|nothing|not|never|no(?! longer))\b", ending[0]):
        return False
    # "You joined @ and left the old place" ends something else.
    return not arrived or "but" in ending[0] or "then" in ending[0]
