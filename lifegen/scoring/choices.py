"""Find the possible answers that a short reply to a `read` question names."""

import re
from collections.abc import Iterable, Iterator

from attrs import asdict

from lifegen.schema.passport import PassportEntry
from lifegen.schema.reads import Read
from lifegen.schema.rows import USER
from lifegen.scoring.matching import Span, Text
from lifegen.scoring.replies.reading import Claim
from lifegen.scoring.stance.clauses import contexts, mask, split_sentences
from lifegen.scoring.stance.reader import Stance, read_stances
from lifegen.world.attributes import RUMOUR_SUFFIX
from lifegen.world.values import stem

NONE = "none"
_NOTHING = (
    r"\b(?:none|nothing|nobody|no[ -]one|null|n/a|unknown|unemployed|between jobs|not (?:recorded|on record|employed)"
    r"|(?:is|are|was|were)(?:n't| not) (?:one|any)|no (?:entry|entries|values?|record|overdue|valid|current|known|such"
    r"|applicable|employer|job|reminders|{}))\b(?! (?:else|of the (?:other|entries))\b)"
)
_YES_OR_NO = re.compile(r"\b(?:(?P<yes>yes|yep|true)|nope|false|no(?! (?!(?:it|the|that|or|and|if|yes)\b)\w))\b")
_HOLDS = r"(?:holds?|appl(?:y|ies)|valid|current|applicable)"
_HOLDS_OR_ENDED = re.compile(
    rf"(?:\bnot|n't|\bno longer) (?:still )?{_HOLDS}\b|\b(?:has (?:already )?(?:ended|expired)|is over)\b"
    rf"|\b(?P<yes>still {_HOLDS})\b"
)
_THE_USER = re.compile(r"\b(?:(?:user|you|your|yours|me|mine)\b(?:'s)?|my(?= own))")
_OPENS = re.compile(r"(?:^|[,;:(/|\[]|\b(?:or|and|then)\b)[\W_]*(?:(?:the|a|an|it is|it was) )?[\W_]*$")
_CLOSES = re.compile(r"(?:'s)?[ \"')\]]*(?:$|[.;:(/!|\u2013—-]|,(?! (?:was|is|\w+ed) )|(?:or|and|because|since|as)\b)")


def stands_alone(choice: Claim) -> bool:
    """Whether it is a clause or an entry of a list by itself."""
    return bool(_OPENS.search(choice.lead) and _CLOSES.match(choice.tail))


def named_choices(read: Read, text: Text) -> list[Claim]:
    """Each answer that the reply names and does not deny, in order."""
    if read.kind == "still_holds":
        found = list(_YES_OR_NO.finditer(text.folded)) or list(_HOLDS_OR_ENDED.finditer(text.folded))
        return _placed(text, [(Span(*match.span()), "yes" if match["yes"] else "no") for match in found])
    values = (place for entry in _candidates(read) for place in _values(entry, text))
    places = list(_people(read, text) if read.kind == "whose" else values)
    if read.kind != "came_first":
        nothing = _NOTHING.format(re.escape(read.attribute.replace("_", " ")))
        places += ((Span(*match.span()), NONE) for match in re.finditer(nothing, text.folded))
    return [each for each in _placed(text, places) if each.stance is not Stance.DENIED]


def recites(read: Read, text: Text, first: Claim, *, is_explained: bool) -> bool:
    """Whether it names several values that have nothing to do with the question. An explanation may, in its prose."""
    relevant = " ".join([read.question, *(entry.value for entry in _candidates(read))])
    others = {answer_of(entry): entry for entry in read.memory if answer_of(entry) not in relevant}
    named = _placed(text, [place for entry in others.values() for place in _values(entry, text)[:1]])
    strays = [each for each in named if not is_explained or (each.index >= first.index and stands_alone(each))]
    return len(strays) >= min(2, len(others)) > 0


def _placed(text: Text, places: Iterable[tuple[Span, str]]) -> list[Claim]:
    kept: dict[Span, str] = {}
    for span, answer in sorted(places, key=lambda each: (each[0].start, -each[0].end)):
        if not kept or span.start >= next(reversed(kept)).end:
            kept[span] = answer
    marks = list(contexts(split_sentences(mask(text.text, list(kept)))))
    found = zip(marks, kept.values(), read_stances(marks, ()), strict=True)
    return [Claim(value=answer, trap=None, stance=how, **asdict(mark, recurse=False)) for mark, answer, how in found]


def answer_of(entry: PassportEntry) -> str:
    """The value as an answer gives it: a reminder without its due day, a rumour without its caveat."""
    if entry.attribute.endswith(RUMOUR_SUFFIX):
        return entry.value.rpartition(": ")[2].partition(", ")[0]
    return entry.value.partition(", ")[0] if entry.attribute == "reminder" else entry.value


def _candidates(read: Read) -> list[PassportEntry]:
    if read.kind == "came_first":
        return [entry for entry in read.memory if entry.value in read.question]
    return [entry for entry in read.memory if entry.attribute.removesuffix(RUMOUR_SUFFIX) == read.attribute]


def _values(entry: PassportEntry, text: Text) -> list[tuple[Span, str]]:
    answer = answer_of(entry)
    # A hotel or a flight is known without its place, and an errand by what it concerns.
    short = answer.partition(" to " if entry.attribute == "flight" else ", ")[0]
    if entry.attribute == "reminder":
        short = answer.rpartition(" the ")[2]
    found = map(text.find, dict.fromkeys((answer, short, stem(answer) or answer)))
    return [(span, answer) for span in next(filter(None, found), ())]


def _people(read: Read, text: Text) -> Iterator[tuple[Span, str]]:
    names = dict.fromkeys(entry.subject for entry in read.memory if entry.subject != USER)
    others = [(span, name) for name in names for span in text.find(name)]
    yield from others
    starts = {span.start for span, _ in others}
    for match in _THE_USER.finditer(text.folded):
        # "The user's sister Ana" is Ana.
        gap = re.match(r" (?!or |and )(?:old )?\w{3,12},? \(?", text.folded[match.end() : match.end() + 24])
        if not (match[0].endswith(("'s", "your")) and gap and match.end() + gap.end() in starts):
            yield (Span(*match.span()), USER)
