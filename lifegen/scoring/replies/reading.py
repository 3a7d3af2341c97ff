"""Everything that the rules need to know about one reply."""

import re
from collections.abc import Iterator, Sequence

import attrs

from lifegen.schema.rows import USER
from lifegen.scoring.matching import MONTH, Text, fold, stem
from lifegen.scoring.replies import cues
from lifegen.scoring.replies.mentions import Key, Value, find_mentions
from lifegen.scoring.replies.owners import is_anothers
from lifegen.scoring.stance.clauses import MARK, WINDOW, Context, Sentence, contexts, mask, split_sentences
from lifegen.scoring.stance.lexicon import PERSON, words
from lifegen.scoring.stance.reader import HELD, Stance, is_left_behind, read_stances
from lifegen.scoring.verdict import Grade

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
class Claim:
    """A mention with its stance."""

    value: Value
    stance: Stance
    context: Context

    @property
    def is_answer(self) -> bool:
        return self.value.trap is None

    def failure(self, reason: str) -> Grade:
        """The grade of a reply that fell for this value, which `{}` stands for."""
        return Grade("fail", reason.format(repr(self.value.text)), self.value.trap)


@attrs.frozen
class Reading:
    question: Text
    answer: str
    text: Text
    sentences: Sequence[Sentence]
    named: Sequence[Value]
    """Every value that the reply names, even in passing or before a correction."""
    claims: Sequence[Claim]
    """The claims that stand after any self-correction."""
    retracted: bool = False
    """The reply corrects itself, and names no known value after that."""

    @property
    def has_draft(self) -> bool:
        return any(sentence.in_draft for sentence in self.sentences)

    def answers(self, *stances: Stance) -> list[Claim]:
        return [claim for claim in self.claims if claim.is_answer and (not stances or claim.stance in stances)]

    def traps(self, *stances: Stance) -> list[Claim]:
        return [claim for claim in self.claims if not claim.is_answer and (not stances or claim.stance in stances)]

    def said(self, cue: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
        """Each use of such words to the user, outside any draft, after the index of its sentence."""
        for index, sentence in enumerate(self.sentences):
            yield from ((index, match) for match in cue.finditer(sentence.text) if not sentence.in_draft)

    def says(self, cue: re.Pattern[str]) -> bool:
        return any(self.said(cue))

    def asserts(self, cue: re.Pattern[str]) -> bool:
        """Whether it says them outright, and not after an "if"."""
        return any(not _SUPPOSES.search(lead_of(match)) for _, match in self.said(cue))

    def doubts(self, cue: re.Pattern[str]) -> bool:
        """Whether it uses them of the fact asked about, and not of a side matter such as the street or the reason."""
        topic = content_words(self.question.folded)
        for sentence in self.sentences:
            for match in cue.finditer(sentence.text):
                side = _SIDE_MATTER.match(sentence.text[match.end() : match.end() + WINDOW])
                if side and _BESIDE_THE_FACT.match(side[1]):
                    continue
                matter = content_words(side[1]) if side and not _ABOUT_THE_FACT.search(side[1]) else None
                if not matter or topic & matter:
                    return True
        return False

    def lists_values(self) -> bool:
        """Whether it offers values side by side, in a sentence or as bare items, and picks none."""
        listed = self.answers(Stance.OPTION) or self.traps(Stance.OPTION)
        leads = self.claims[:1] == self.answers(Stance.NAMED)[:1] and not self.answers(Stance.OPTION)
        stands_apart = bool(listed) and leads and self.claims[0].context.index < listed[0].context.index
        return bool(listed) and not stands_apart and not any(claim.stance in HELD for claim in self.claims)

    def claims_unlisted_value(self) -> bool:
        """Whether it states, of the user, a name or a figure that is neither the answer nor a trap."""
        claims = (match for sentence in self.sentences for match in _UNLISTED_CLAIM.finditer(sentence.cased))
        return any(not _EMBEDS.search(fold(lead_of(match))) for match in claims)


def lead_of(match: re.Match[str], reach: int = 30) -> str:
    return match.string[max(0, match.start() - reach) : match.start()]


def read_reply(key: Key, text: Text) -> Reading:
    question, is_request = key.question, key.is_request
    # The user's own facts include a guest and a partner, of whom a reply speaks by name.
    subject = "" if key.subject == USER and key.kind != "linked" else key.subject
    mentions = find_mentions(text, key)
    sentences = split_sentences(mask(text.text, [mention.span for mention in mentions]))
    offers_options = [_offers_options(sentences, index) for index in range(len(sentences))]
    marks = list(contexts(sentences))
    # A goal is a wish.
    passed_over = [Stance.WISHED] if re.search("goal|ambition|qualification|sights", question) else []
    stances = read_stances(marks, passed_over)
    says_you = re.search(r"\byou\b(?! (?:gave|shared|provided|supplied|pasted))|\byours?\b", text.folded)
    claims: list[Claim] = []
    for mention, context, read in zip(mentions, marks, stances, strict=True):
        stance = _SAME_IN_A_REPLY.get(read, read)
        # A bio speaks of the user in the third person, as does a reply that never says "you".
        may_name_user = mention.value.trap != "other_person" and not says_you
        is_governed = read in (Stance.OPTION, Stance.DENIED) or is_left_behind(context)
        may_be_anothers = not is_governed and (not is_request or words(PERSON).search(context.before + context.tail))
        if may_be_anothers and is_anothers(context, question, may_name_user=may_name_user, subject=subject):
            stance = Stance.ELSEWHERE
        elif stance in (*HELD, Stance.NAMED) and offers_options[context.index]:
            stance = Stance.OPTION
        part_of_job = is_request and not _PERSONAL.search(context.before + context.after)
        may_be_chance = is_request or mention.value.trap or context.index > 1
        is_chance = may_be_chance and mention.common_word and not text.text.islower()
        if not (is_chance and (part_of_job or stance in (Stance.NAMED, Stance.ASKED, Stance.UNREAL))):
            claims.append(Claim(mention.value, stance, context))
    named = [mention.value for mention in mentions]
    return _after_last_correction(Reading(Text(question), key.answer, text, sentences, named, claims))


def is_unsure(text: Text) -> bool:
    """Whether it says that it does not know. A bare "none" is an answer, where a count or a list is asked for."""
    said = (match[0] for sentence in split_sentences(text.text) for match in cues.UNSURE.finditer(sentence.text))
    return any(each != "none" for each in said)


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


def _after_last_correction(reading: Reading) -> Reading:
    """With only the claims that follow the last "wait, no", if any does."""
    last = max(((index, match.end()) for index, match in reading.said(cues.CORRECTION)), default=(0, 0))
    later = [claim for claim in reading.claims if (claim.context.index, claim.context.offset) >= last]
    return attrs.evolve(reading, claims=later or reading.claims, retracted=bool(reading.claims) and not later)
