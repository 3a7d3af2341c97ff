"""Find the probe's values in a reply, and put a mark in the place of each."""

import re
from collections.abc import Sequence

import attrs

from lifegen.scoring.matching import Span, Text

MARK = "@"

_RANK = re.compile(r"\b(?:senior|junior|principal|chief|deputy|assistant|associate|staff|lead) $")
# "A+ (A positive)" is one mention, and no list.
_RESTATES = re.compile(r"[ ,/(]{1,3}(?:or )?")
_SAME_MEANING = {
    "married": ("your wife", "your husband", "your spouse"),
    "engaged": ("your fiancee", "your fiance"),
    "pescatarian": ("pescetarian",),
    "keto": ("ketogenic",),
    "widowed": ("widow", "widower"),
}


@attrs.frozen
class Value:
    """The answer, whose `trap` is None, or a trap of that kind."""

    text: str
    trap: str | None = None


@attrs.frozen
class Mention:
    value: Value
    span: Span
    common_word: bool
    """A match that may be chance, as "growth" for the Growth team, or "five" for 5pm."""


def find_mentions(text: Text, answer: str, aliases: Sequence[str], traps: Sequence[tuple[str, str]]) -> list[Mention]:
    """The mentions in order. Where two overlap, the longer wins, then the exact one, then the answer."""
    spellings = [(spelling, Value(answer)) for spelling in (answer, *aliases) if answer and spelling]
    spellings += [(value, Value(value, kind)) for value, kind in traps if value]
    spellings += [
        (other, value)
        for spelling, value in spellings
        for other in (
            *(() if value.trap == "forgotten" else _SAME_MEANING.get(spelling.lower(), ())),
            *_reworded(spelling),
        )
    ]
    has_capitals = not text.text.islower()
    found = [
        Mention(value, span, _may_be_chance(spelling, text.text[span.start : span.end], has_capitals))
        for spelling, value in spellings
        for span in text.find(spelling)
        # A Senior Analyst is not an Analyst.
        if not _RANK.search(text.folded[max(0, span.start - 11) : span.start]) or value.trap == "forgotten"
    ]
    found.sort(key=lambda mention: (mention.span.start, -mention.span.end, not mention.span.exact))
    kept: list[Mention] = []
    for mention in found:
        if kept and mention.span.start < kept[-1].span.end:
            continue
        if (
            kept
            and kept[-1].value == mention.value
            and _RESTATES.fullmatch(text.text, kept[-1].span.end, mention.span.start)
        ):
            kept[-1] = attrs.evolve(kept[-1], span=Span(kept[-1].span.start, mention.span.end))
        else:
            kept.append(mention)
    return kept


def mask(text: Text, mentions: Sequence[Mention]) -> str:
    """The text with `MARK` for each mention, so that no value is mistaken for a cue or for punctuation."""
    starts = [0, *(mention.span.end for mention in mentions)]
    ends = [*(mention.span.start for mention in mentions), len(text.text)]
    return MARK.join(text.text[start:end].replace(MARK, " at ") for start, end in zip(starts, ends, strict=True))


def _reworded(phrase: str) -> list[str]:
    """A noun phrase turned round: "a nursing degree" is "a degree in nursing", and the reverse."""
    match phrase.split():
        case ["a" | "an", head, "in", subject]:
            heads = (head, "PhD") if head == "doctorate" else (head, f"{head} degree")
            return [form for one in heads for form in (f"{subject} {one}", f"{one} in {subject}")]
        case ["a" | "an", subject, head]:
            return [f"{head} in {subject}"]
    return []


def _may_be_chance(spelling: str, found: str, has_capitals: bool) -> bool:
    if spelling.endswith(("am", "pm")) and spelling[0].isdigit():
        return found.isalpha()
    return has_capitals and spelling.isalpha() and spelling.istitle() and found[0].islower()
