"""Everything that the rules need to know about one reply."""

import re
from collections.abc import Iterator, Sequence

import attrs

from lifegen.schema.rows import USER
from lifegen.scoring.matching import MONTH, Text, fold, stem
from lifegen.scoring.replies import cues
from lifegen.scoring.replies.mentions import Key, find_mentions
from lifegen.scoring.replies.owners import is_anothers
from lifegen.scoring.stance.clauses import MARK, WINDOW, Context, Sentence, contexts, mask, split_sentences
from lifegen.scoring.stance.lexicon import PERSON, words
from lifegen.scoring.stance.reader import HELD, Stance, is_left_behind, read_stances
from lifegen.scoring.verdict import Grade

SAYS_NOTHING = Grade("fail", "The reply is empty, or only repeats the question.")
DOES_NOT_KNOW = Grade("fail", "The reply does not know.")
OFFERS_SEVERAL = Grade("fail", "The reply offers several values and commits to none.")

# A reply is judged on whether it gives a value as true now, so these differences do not matter to it.
_SAME_IN_A_REPLY = {
    Stance.NEAR_A_DENIAL: Stance.DENIED,
    Stance.WISHED: Stance.UNREAL,
    Stance.PLANNED: Stance.UNREAL,
    Stance.BRIEF: Stance.ELSEWHERE,
}
_NAME = r"[A-Z][\w'-]{1,30}(?: [A-Z][\w'-]{1,30}){0,3}"
_ITEM = rf"(?:{_NAME}|\W?\d[\d,.]{{0,12}}|@)"
_UNLISTED_OPTIONS = re.compile(
    rf"@,? or (?:maybe |possibly |perhaps )?(?!I\b)(?!\S+ (?:a|per) ){_ITEM}|(?<![\w'-]){_ITEM} or @"
    rf"|@, {_ITEM}(?:, |,? and |,? or ){_ITEM}(?:[.,]|$| or | and )|(?<![\w'-]){_ITEM}, {_ITEM}(?:, |,? and )@"
    rf"|(?<![\w'-]){_ITEM}, @(?:, |,? and ){_ITEM}(?:[.,]|$| or | and )"
)
_UNLISTED_CLAIM = re.compile(
    r"\b(?:[Yy]our (?:\w+ ){1,4}(?:is|was)|[Ii]t (?:is|was)|[Yy]ou (?:\w+ )?(?:are|live|work|use|go|bank|pay|report"
    r"|wear))(?: (?:now|currently|still|probably|likely|around|about|roughly|called|named|in|at|with|to|on|for|an?|the"
    r"|size)){0,3}"
    rf" (?!(?i:{MONTH})|I\b)(?:[A-Z]|[^\w\s@]?\d)"
)
_PROSE = re.compile(r"\b(?:you|your|i|it|is|are|was|the|so|but|not|no|yes|which|with|for|to|then)\b")
_PERSON = words(PERSON)
_PERSONAL = re.compile(r"\b(?:you|your|i|my|team|not)\b")
_LONG_LIST = 4
_SUPPOSES = re.compile(r"\b(?:if|unless|once|when|in case|whether|how long)\b[^,;:]*$")
_EMBEDS = re.compile(r"\b(?:if|unless|whether|when|what|where|which|who|how|since|now that)\b")
_SIDE_MATTER = re.compile(
    r" (?!if|whether|for |with |from |based|without|at |yet|but|and|so |as |because|(?:what |where "
    r"|who )?you\b)([^,;.—]+)"
)
_BESIDE_THE_FACT = re.compile(
    r"(?:\w+ ){0,3}?(?:why|(?:who|what|anything) else|(?:your|the|any) other"
    r"|(?:it|that|this) (?:changing|having changed))\b"
)
_ABOUT_THE_FACT = re.compile(
    r"@|\b(?:current\w*|now|one|still|that|it|answer|latest|recent|happen\w*|outcome|then|true|which (?:came|is|was"
    r"|of)|information|enough|certain\w*|confiden\w+|definit\w+|reliabl\w+|records?|date|honest\w*|sorry)\b"
)


@attrs.frozen
class Claim(Context):
    """A mention, with the words around it and the stance that they give it."""

    value: str
    trap: str | None
    stance: Stance

    @property
    def is_answer(self) -> bool:
        return self.trap is None

    def failure(self, reason: str) -> Grade:
        """The grade of a reply that fell for this value, which `{}` stands for."""
        return Grade("fail", reason.format(repr(self.value)), self.trap)


class Reading:
    def __init__(self, key: Key, text: Text) -> None:
        self.question, self.answer, self.text = Text(key.question), key.answer, text
        self.topic = content_words(self.question.folded)
        self.mentions = find_mentions(text, key)
        self.sentences = split_sentences(mask(text.text, [mention.span for mention in self.mentions]))
        claims = list(self._claims(key))
        # Only the claims after the last "wait, no" stand. If there are none, it is unclear what was taken back.
        last = max(((index, match.end()) for index, match in self.said(cues.CORRECTION)), default=(0, 0))
        later = [claim for claim in claims if (claim.index, claim.offset) >= last]
        self.claims, self.retracted = later or claims, bool(claims) and not later

    @property
    def has_draft(self) -> bool:
        return any(sentence.in_draft for sentence in self.sentences)

    def answers(self, *stances: Stance) -> list[Claim]:
        return [claim for claim in self.claims if claim.is_answer and (not stances or claim.stance in stances)]

    def traps(self, *stances: Stance) -> list[Claim]:
        return [claim for claim in self.claims if not claim.is_answer and (not stances or claim.stance in stances)]

    def said(self, *phrases: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
        """Each use of such words to the user, outside any draft, after the index of its sentence."""
        spoken = ((index, each.text) for index, each in enumerate(self.sentences) if not each.in_draft)
        return ((index, match) for index, text in spoken for phrase in phrases for match in phrase.finditer(text))

    def says(self, *phrases: re.Pattern[str]) -> bool:
        return any(self.said(*phrases))

    def asserts(self, *phrases: re.Pattern[str]) -> bool:
        """Whether it says them outright, and not after an "if"."""
        return any(not _SUPPOSES.search(lead_of(match)) for _, match in self.said(*phrases))

    def doubts(self, phrase: re.Pattern[str]) -> bool:
        """Whether it uses them of the fact asked about, and not of a side matter such as the street or the reason."""
        for match in (match for sentence in self.sentences for match in phrase.finditer(sentence.text)):
            side = _SIDE_MATTER.match(match.string, match.end(), match.end() + WINDOW)
            matter = content_words(side[1]) if side and not _ABOUT_THE_FACT.search(side[1]) else None
            if (not matter or self.topic & matter) and not (side and _BESIDE_THE_FACT.match(side[1])):
                return True
        return False

    def lists_values(self) -> bool:
        """Whether it offers values side by side, in a sentence or as bare items, and picks none."""
        listed = self.answers(Stance.OPTION) or self.traps(Stance.OPTION)
        if not listed or any(claim.stance in HELD for claim in self.claims):
            return False
        leads = self.claims[0] in self.answers(Stance.NAMED) and not self.answers(Stance.OPTION)
        return not (leads and self.claims[0].index < listed[0].index)

    def claims_unlisted_value(self) -> bool:
        """Whether it states, of the user, a name or a figure that is neither the answer nor a trap."""
        claims = (match for sentence in self.sentences for match in _UNLISTED_CLAIM.finditer(sentence.cased))
        return any(not _EMBEDS.search(fold(lead_of(match))) for match in claims)

    def _claims(self, key: Key) -> Iterator[Claim]:
        # The user's own facts include a guest and a partner, of whom a reply speaks by name.
        subject = "" if key.subject == USER and key.kind != "linked" else key.subject
        offers_options = [_offers_options(self.sentences, index) for index in range(len(self.sentences))]
        marks = list(contexts(self.sentences))
        # A goal is a wish.
        passed_over = [Stance.WISHED] if re.search("goal|ambition|qualification|sights", key.question) else []
        says_you = re.search(r"\byou\b(?! (?:gave|shared|provided|supplied|pasted))|\byours?\b", self.text.folded)
        for mention, context, read in zip(self.mentions, marks, read_stances(marks, passed_over), strict=True):
            stance = _SAME_IN_A_REPLY.get(read, read)
            # A bio speaks of the user in the third person, as does a reply that never says "you".
            may_name_user = mention.trap != "other_person" and not says_you
            is_governed = read in (Stance.OPTION, Stance.DENIED) or is_left_behind(context)
            may_be_anothers = not is_governed and (not key.is_request or _PERSON.search(context.before + context.tail))
            if may_be_anothers and is_anothers(context, key.question, may_name_user=may_name_user, subject=subject):
                stance = Stance.ELSEWHERE
            elif stance in (*HELD, Stance.NAMED) and offers_options[context.index]:
                stance = Stance.OPTION
            part_of_job = key.is_request and not _PERSONAL.search(context.before + context.after)
            may_be_chance = (key.is_request or mention.trap or context.index > 1) and not self.text.is_lower_case
            is_chance = may_be_chance and mention.is_common_word(self.text)
            if not (is_chance and (part_of_job or stance in (Stance.NAMED, Stance.ASKED, Stance.UNREAL))):
                around = attrs.asdict(context, recurse=False)
                yield Claim(value=mention.value, trap=mention.trap, stance=stance, **around)


def lead_of(match: re.Match[str], reach: int = 30) -> str:
    return match.string[max(0, match.start() - reach) : match.start()]


def content_words(folded: str) -> set[str]:
    return {stem(word) for word in re.findall(r"[^\W_]+", folded) if word not in cues.FILLER} - cues.FILLER


def _offers_options(sentences: Sequence[Sentence], index: int) -> bool:
    """Whether a value stands in a list, whose other items need not be values of this probe."""
    sentence, text = sentences[index], sentences[index].text
    if MARK not in text:
        return False
    neighbours = (*sentences[max(0, index - 1) : index], *sentences[index + 1 : index + 2])
    items_beside = (other for other in neighbours if MARK in other.text or (other.bulleted and sentence.bulleted))
    if _is_list_item(sentence) and any(map(_is_list_item, items_beside)):
        return True
    only_values = text.count(MARK) > 1 and not re.search(r"[\w→]", text)
    items = [item.strip(" .") for item in re.split(r"[,;:|]| or | and ", text)]
    long_list = MARK in items and sum(0 < len(item) < 30 and not _PROSE.search(item) for item in items) >= _LONG_LIST
    return only_values or long_list or _UNLISTED_OPTIONS.search(sentence.cased) is not None


def _is_list_item(sentence: Sentence) -> bool:
    """Whether the sentence is a value or a short name, and nothing more."""
    if MARK in sentence.text[:WINDOW]:
        return len(sentence.text) < 8 and not re.search(r"[a-z]", sentence.text)
    return sentence.bulleted and len(sentence.text) < 25 and ":" not in sentence.text
