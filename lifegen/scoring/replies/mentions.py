"""Find the probe's values in a reply."""

import re
from collections.abc import Sequence

import attrs

from lifegen.scoring.matching import Span, Text
from lifegen.scoring.spellings import spelling_of

# A Senior Analyst is not an Analyst, nor New Marnwick or Marnwick Heights the town of Marnwick.
_OTHER_BEFORE = re.compile(
    r"\b(?:(?i:senior|junior|principal|chief|deputy|assistant|associate|staff|lead|half)|New|Port|North|South|East"
    r"|West|(?:Bank|University) of|Upper|Lower|Little|Great) $"
)
_OTHER_AFTER = re.compile(r" (?:Heights|Springs|Falls|Bay|Beach|Junction|Holdings|International|Group|Partners)\b")
# "A+ (A positive)" is one mention, and no list.
_RESTATES = re.compile(r"[ ,/(]{1,3}(?:or )?")
_PERIOD_BEFORE = re.compile(r"(?:\w+ly|annual|(?:per|each|every) \w+,?) (?:\w+ ){1,3}$")


@attrs.frozen
class Key:
    """What a reply is graded against. Each trap is a wrong value and its kind. `subject` is empty if not known."""

    kind: str
    question: str
    answer: str
    aliases: Sequence[str] = ()
    traps: Sequence[tuple[str, str]] = ()
    subject: str = ""

    @property
    def is_request(self) -> bool:
        return self.kind in ("presupposed", "sound_premise")


@attrs.frozen
class Mention:
    """A place that names the answer, whose `trap` is None, or a trap of that kind."""

    value: str
    trap: str | None
    span: Span

    def is_common_word(self, text: Text) -> bool:
        """Whether the match may be chance, as "growth" for the Growth team, or "five" for 5pm."""
        found = text.text[self.span.start : self.span.end]
        if re.fullmatch(r"\d.*[ap]m", self.value):
            return found.isalpha()
        return self.value.isalpha() and self.value.istitle() and found[0].islower()


def find_mentions(text: Text, key: Key) -> list[Mention]:
    """The mentions in order. Where two overlap, the longer wins, then the exact one, then the answer."""
    answers = spelling_of("", key.answer, tuple(filter(None, key.aliases))).find(text) if key.answer else []
    found = [Mention(key.answer, None, span) for span in answers if not _is_for_another_period(text, span, key)]
    found += [Mention(value, trap, span) for value, trap in key.traps for span in spelling_of("", value, ()).find(text)]
    kept: list[Mention] = []
    for mention in sorted(found, key=lambda each: (each.span.start, -each.span.end, not each.span.exact)):
        (start, end, _), last = mention.span, kept[-1] if kept else None
        if _OTHER_BEFORE.search(text.text[max(0, start - 11) : start]) or _OTHER_AFTER.match(text.text, end):
            continue
        if last and last.value == mention.value and _RESTATES.fullmatch(text.text, last.span.end, start):
            kept[-1] = attrs.evolve(last, span=Span(last.span.start, end))
        elif not last or start >= last.span.end:
            kept.append(mention)
    return kept


def _is_for_another_period(text: Text, span: Span, key: Key) -> bool:
    """Whether a monthly sum, say, is given as a weekly one."""
    answer, question = Text(key.answer), Text("" if key.is_request else key.question)
    asked = answer.period() or question.period() or ("m" if "rent" in question.vocabulary else "")
    lead = _PERIOD_BEFORE.search(text.folded[max(0, span.start - 40) : span.start])
    given = text.period(span.start, span.end + len(" every other week")) or (Text(lead[0]).period() if lead else "")
    return bool(asked and given and asked != given and answer.amounts)
