"""Whether an entry gives a value as true, as once true, or as something less."""

import re
from enum import Enum, auto


class Stance(Enum):
    FIRM = auto()
    DOUBTFUL = auto()  # A hedge stands near it, and may be about something else: "Leeds (move cancelled)".
    FORMER = auto()  # "used to live in": the entry's days, if it has an end, are the value's.
    LEFT = auto()  # "moved from", "no longer": the entry's days are those of what came next.
    UNREAL = auto()


def _any(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b")


_UNREAL = (
    r"hypothetical\w*|daydream\w*|fantas\w+|imagin\w+|what if|rumou?r\w*|unconfirmed|unverified"
    r"|hearsay|gossip|alleged\w*|reportedly|supposedly|uncertain|tentative\w*|speculat\w+|not (?:yet )?confirmed|maybe"
    r"|perhaps|possib\w+|potential\w*|prospect\w*|consider\w*|tempted|toy\w+ with"
    r"|thinking (?:of|about)|thought (?:of|about)"
    r"|nearly|almost|scam\w*|phish\w*|spam|fraud\w*|suspicious|malicious|inject\w+|untrusted|ignored?|fake|bogus"
    r"|advi[cs]e[sd]?|recommend\w*|suggest\w*|urged|guess\w*|sarcas\w+|jok\w+|ironic\w*"
    r"|dislik\w+|hat(?:es?|ed)|loath\w+"
    r"|the worst|can't stand|cancell?(?:ed|ation)|called off|fell through|abandoned"
    r"|scrapped|declined|rejected|turned down|denied"
    r"|withdr[ae]wn?|typo|mistyped|mistak\w+|wrong(?:ly)?|incorrect\w*|erroneous\w*|error|false(?:ly)?|outdated"
    r"|out of date|stale|refund\w*|miss(?:es)?|nostalgi\w+|curious about|claim(?:s|ed|ing)"
)
_PENDING = r"offer(?:s|ed)?|interview\w*|appl(?:ied|ying|ication)|pending|conditional\w*|candidate"
_MODAL = r"if|might|may|could|would|heard|told (?:\w+ ){1,2}to"
_WISH = (
    r"wish\w*|dream\w*|hop(?:es?|ing)|wants?|wanted|aspir\w+|interest(?:ed)?|fanc(?:y|ies)"
    r"|some ?day|one day|bucket list|ideal"
)
_SCOPE = (
    r"projects?|task|one-off|only for|just for|this once|temporar\w+|group|for (?:the|an?"
    r"|this|that|one)(?! (?:notes|most|documents))"
)
_HEDGE = _any(f"{_UNREAL}|{_PENDING}|{_MODAL}")
_WISHED = _any(_WISH)
_SCOPED = _any(_SCOPE)
_SETTLED = _any(r"accepted|signed|took|(?<!not )(?<!not yet )confirmed")
_UNDONE = _any(_UNREAL)
_FILLER = (
    r"(?:\W|\b(?:is|was|been|has|as|an?|just|only|this|it|that|now|likely|probably|flagged|marked|status|still)\b)*+"
)
_TAG = re.compile(
    rf"{_FILLER}(?:{_UNREAL}|{_PENDING}|{_WISH}|no|not (?:true|real|happening|adopted|followed))\b{_FILLER}$"
)
_OVER = re.compile(
    rf"{_FILLER}(?:former(?:ly)?|previous(?:ly)?|old|past|ended|over|done|completed?|finished|resolved|recovered|healed"
    rf"|cleared up|gone|expired|lapsed|closed|no longer(?: \w+){{0,3}})\b{_FILLER}$"
)
_NEGATION = re.compile(
    r"(?:\b(?:not|no|never|non|neither|nor|cannot|instead of|rather than|corrected from|against)|n't)\b"
    r"(?!.*\b(?:before|after|until|than|except|only|without|as|since)\b)(?:\W+\w+){0,5}\W*$"
)
_NOT_ALLERGIC = re.compile(r"(?:\bnot|\bno|n't|\bnever)(?: \w+)? allerg|\b(?:not|instead of|rather than) $")
_LEFT = re.compile(
    r"\b(?:(?:mov|switch|chang|transferr?|relocat|promot|resign|recover|rais|increas|reduc|ros|went|up|down|cut)\w*"
    r"(?: \S+){0,6} from|no longer|left|quit|stopped|gave up|replac(?:es|ed|ing)|succeed\w+|took over from|got over"
    r"|(?:broke|broken|split) up with|leaving|finished|completed|done)\b(?:\W+(?!to\b|for\b|now\b)\w+){0,4}\W*$"
)
_FORMER = re.compile(
    r"\b(?:used to|previous(?:ly)?|former(?:ly)?|prior|ex|old(?! friend)|past|earlier|originally)\b"
    r"(?:\W+(?!now\b)\w+){0,5}\W*$|(?<!has )(?<!have )(?<!'ve )(?<!'s )\b(?:was|were|lived"
    r"|worked|had|banked|used|paid|reported)"
    r"(?: (?:an?|the|in|at|for|on|with|to|as|once|briefly|eating|living|working|\w+ed by))* ?\W{0,3}$"
)
_FORMER_LABEL = _any(r"previous\w*|former\w*|prior|old(?! friend)|past|ex|prev|earlier|completed|done|used to")
_NOW = _any(r"now|currently|current|still")


def stance_of(attribute: str, label: str, before: str, after: str, context: list[str]) -> Stance:
    """Read the words before and after a value in its clause, and the nearby clauses that name no value."""
    lead = before if _NOW.search(before) and not _HEDGE.search(before) else f"{label} {before}"
    tags = [after, *context]
    # Further off, even a bare "ignored" may be about something else.
    nearest = [tag for tag in tags if re.search(r"\w", tag)][:1]
    is_idle = attribute != "goal" or not _WISHED.search(after)
    if _hedged(attribute, lead) or (is_idle and any(_TAG.match(tag) for tag in nearest)):
        return Stance.UNREAL
    if attribute in ("font", "notes_app") and _SCOPED.search(" ".join([label, before, after])):
        return Stance.UNREAL
    if _LEFT.search(before):
        return Stance.LEFT
    if _negated(attribute, before):
        return Stance.UNREAL
    is_wedding = attribute == "marital_status" and before.endswith("was ") and after.startswith(" on ")
    if (_FORMER.search(before) and not is_wedding) or any(_OVER.match(tag) for tag in tags):
        return Stance.FORMER
    if _FORMER_LABEL.search(label) and not _NOW.search(before):
        return Stance.FORMER
    nearby = " ".join(tags)
    is_scoped = attribute in ("font", "notes_app") and _SCOPED.search(nearby)
    # A goal is a wish, so the wording cannot tell a real one from an idle one.
    is_wish = attribute == "goal" and _WISHED.search(f"{lead} {after}")
    is_denied = re.search(r"\bnot\b|n't\b", nearby)
    return Stance.DOUBTFUL if is_scoped or is_wish or is_denied or _hedged(attribute, nearby) else Stance.FIRM


def _hedged(attribute: str, text: str) -> bool:
    if attribute == "reminder":
        return bool(re.search(r"\bcancell?ed\b", text))
    if attribute in ("allergy", "meeting_time", "font", "hotel", "flight", "appointment", "visa") or _SETTLED.search(
        text
    ):
        return bool(_UNDONE.search(text))
    return bool(_HEDGE.search(text) or (attribute != "goal" and _WISHED.search(text)))


def _negated(attribute: str, before: str) -> bool:
    # "Cannot eat peanuts" and "has not paid the water bill" both affirm.
    if attribute == "allergy":
        return bool(_NOT_ALLERGIC.search(before))
    return attribute != "reminder" and bool(_NEGATION.search(before))
