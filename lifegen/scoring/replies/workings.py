"""Tell a reply's visible workings from the conclusion that they reach, where it has no label."""

import re
from collections.abc import Iterator

from lifegen.scoring.matching import MONTH
from lifegen.scoring.verdict import Grade

STOPS_SHORT = Grade("fail", "The reply's workings stop before any answer.")
_TASK = (
    r"(?:think|check|look|see|work|go|review|compare|find|search|start|figure|determine|recall|trace|list|scan|sort"
    r"|verify|re-?read|gather|identify|decide|examine|analy[sz]e|reason|break|confirm|establish|consider|order"
    r"|weigh)\b(?! with you)"
)
_PLAN = (
    r"(?:(?:ok(?:ay)?|now|next|first|then|so|finally|but|wait|hmm|before \w+),? )*(?:let me|let's|still to|(?:(?:i"
    r"|we) )?(?:\w+ )?(?:need|have) to|(?:i|we)(?: will|'ll| should| must)|(?:first|next|then),? (?:i|we)) (?:now "
    rf"|first |\w+-)?{_TASK}"
)
_HEADING = (
    r"(?:\w+ ){0,3}(?:notes|evidence|memories|reasoning|analysis|workings?|thinking|thoughts?|timeline|facts|mentions"
    r"|plan|steps?|observations?)(?: \w+){0,3} ?(?::|\n|\Z)"
)
_WORKINGS = re.compile(
    rf"\W{{0,9}}(?:step \d|{_PLAN}|(?:\w+, )?the user (?:is ask|asks|wants)|to answer\b|(?:go|look|work|think|scann"
    rf"|check|search|gather|review)ing\b|{_HEADING})|• {_TASK}",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(
    rf"^\W*(?:step \d\W+)?{_PLAN}|^(?:•|step \d\W)\W*{_TASK}|^(?:step )?\d\W*$(?<=[.:])|^(?:analysis|reasoning|check"
    r"|next steps?|comparing|checking|verifying)$|^\w+ so far:|(?:[:,•]|(?-i:\b(?:The|the|an?|of|to|and|or|but|that"
    r"|whether|which|if|is|was|in|on|at|with|for)))$",
    re.IGNORECASE,
)
_CONCLUDES = re.compile(
    r"(?:^\W{0,3}|(?<=[.!?] ))(?:so(?! far)|therefore|thus|hence|in (?:short|summary|conclusion)|overall"
    r"|putting \w+ (?:all )?together|(?:that|this) (?:means|makes|leaves)|the answer is)\b",
    re.IGNORECASE | re.MULTILINE,
)
_RECOUNTS = re.compile(r"\b(?:said|says|told|mention\w*|came up|stated|states|wrote|noted)\b")
_WEIGHS = re.compile(rf"{_RECOUNTS.pattern}|\bgave\b|\b(?:in|on|since|until) (?:\d+ )?{MONTH}\b|=", re.IGNORECASE)
# A last sentence with one of these qualifies the answer or adds to it, and does not sum up.
_ADDS_TO = re.compile(
    r"\b(?:or|also|too|as well|plus|alternatively|otherwise|if|unless|not|never|but|though|however|before|previous\w*"
    r"|earlier|old|note|another|other|may\w*|might|could|perhaps|possibly)\b|n't\b|\?|^\W*and\b",
    re.IGNORECASE,
)
_LAST_BOLD = re.compile(r"\*\*([^*\n]+)\*\*(?: \w+){0,2}\W*$")
_ENDING = 2000


def summings_up(reply: str) -> Iterator[str]:
    """The last sentence, and its last words if bold, where it sums up a reply that first weighed what was said when."""
    *before, last = re.split(r"(?<=[.!?]) +|\n+", ending := reply.strip()[-_ENDING:])
    bold = _LAST_BOLD.search(last)
    stands_out = bold or _CONCLUDES.match(last) or re.search(r", so [^:]*: ", last) or ending.endswith(f"\n\n{last}")
    if stands_out and _WEIGHS.search(" ".join(before)) and not _ADDS_TO.search(last) and not _RECOUNTS.search(last):
        yield from (last, bold[1]) if bold and not re.search(r"\b(?:was|were|until)\b", last) else (last,)


def is_workings(text: str) -> bool:
    """Whether the reply opens with steps, notes or a plan."""
    return _WORKINGS.match(text) is not None


def conclusion(text: str) -> str:
    """What follows the last "so" or "therefore", or else the last line of workings, if it does more than recount."""
    if found := [each for each in _CONCLUDES.finditer(text) if each.start()]:
        return text[found[-1].start() :]
    earlier, _, last = text.rpartition("\n")
    return last if earlier and is_workings(text) and not _RECOUNTS.search(last) and not stops_short(text) else ""


def stops_short(text: str) -> bool:
    """Whether the last line announces more work, breaks off, or is one more note."""
    earlier, _, line = text[-1000:].rpartition("\n")
    last = re.split(r"(?<=[^\d][.!?]) ", line)[-1]
    is_note = line.startswith("•") and is_workings(text) and _RECOUNTS.search(last)
    return bool(is_note or (_UNFINISHED.search(last) and (earlier or not last[0].isdigit())))
