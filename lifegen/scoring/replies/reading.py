"""Everything that the rules need to know about one reply."""

import re
from collections.abc import Sequence

import attrs

from lifegen.scoring.matching import MONTH, Text, stem
from lifegen.scoring.replies import cues
from lifegen.scoring.replies.clauses import WINDOW, Context, Sentence, contexts, is_list_item, split_sentences
from lifegen.scoring.replies.lexicon import PERSON
from lifegen.scoring.replies.mentions import MARK, Value, find_mentions, mask
from lifegen.scoring.replies.stance import HELD, Stance, Topic, is_joined_to_previous, read_stance

_NAME = r"[A-Z][\w'-]{1,30}(?: [A-Z][\w'-]{1,30}){0,3}"
_ITEM = rf"(?:{_NAME}|\W?\d[\d,.]{{0,12}}|@)"
_UNLISTED_OPTIONS = re.compile(
    rf"@,? or (?:maybe |possibly |perhaps )?(?!I\b){_ITEM}|(?<![\w'-]){_ITEM} or @"
    rf"|@, {_ITEM}(?:, |,? and |,? or ){_ITEM}(?:[.,]|$| or | and )|(?<![\w'-]){_ITEM}, {_ITEM}(?:, |,? and )@"
    rf"|(?<![\w'-]){_ITEM}, @(?:, |,? and ){_ITEM}(?:[.,]|$| or | and )"
)
_UNLISTED_CLAIM = re.compile(
    r"\b(?:[Yy]our (?:\w+ ){1,4}(?:is|was)|[Ii]t (?:is|was)|[Yy]ou (?:\w+ )?(?:are|live|work|use|go|bank|pay|report"
    r"|wear))(?: (?:now|currently|still|probably|likely|around|about|roughly|called|named|in|at|with|to|on|for|an?|the"
    r"|size)){0,3}"
    rf" (?!(?i:{MONTH})|I\b)(?:[A-Z]|[^\w\s@]?\d)"
)
_ANOTHER_PERSON = re.compile(
    rf"\b(?:does|did|is|was|for|visited|on|of) (?:my (?:\w+ )?{PERSON}\b|(?!(?i:{MONTH})|\w+day|Christmas"
    rf"|New )[A-Z][^\WA-Z])|\bmy {PERSON}'s|(?<=[a-z] )[A-Z]\w+'s (?!Day|Eve)"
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
    retracted: bool
    """The reply corrects itself, and names no known value after that."""

    def answers(self, *stances: Stance) -> list[Claim]:
        return [claim for claim in self.claims if claim.is_answer and (not stances or claim.stance in stances)]

    def traps(self, *stances: Stance) -> list[Claim]:
        return [claim for claim in self.claims if not claim.is_answer and (not stances or claim.stance in stances)]

    def says(self, cue: re.Pattern[str]) -> bool:
        """Whether the reply uses such words to the user, outside any draft."""
        return any(cue.search(sentence.text) for sentence in self.sentences if not sentence.in_draft)

    def asserts(self, cue: re.Pattern[str]) -> bool:
        """Whether it says them outright, and not after an "if"."""
        return any(
            not _SUPPOSES.search(sentence.text[max(0, match.start() - 30) : match.start()])
            for sentence in self.sentences
            if not sentence.in_draft
            for match in cue.finditer(sentence.text)
        )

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
        return any(
            not _EMBEDS.search(sentence.text[max(0, match.start() - 30) : match.start()])
            for sentence in self.sentences
            for match in _UNLISTED_CLAIM.finditer(sentence.cased)
        )


def read_reply(
    question: str, answer: str, aliases: Sequence[str], traps: Sequence[tuple[str, str]], text: Text, topic: Topic
) -> Reading:
    mentions = find_mentions(text, answer, aliases, traps)
    sentences = split_sentences(mask(text, mentions))
    offers_options = [_offers_options(sentence) for sentence in sentences]
    claims: list[Claim] = []
    known: dict[tuple[str, ...], Stance] = {}
    for mention, context in zip(mentions, contexts(sentences), strict=True):
        # A model that loops repeats one context many thousands of times.
        key = (
            context.lead,
            context.tail,
            context.before,
            context.after,
            context.sentence.heading,
            context.sentence.text[-1],
        )
        stance = known.get(key) or known.setdefault(key, read_stance(context, topic))
        if (
            claims
            and is_joined_to_previous(context)
            and claims[-1].stance in (Stance.OPTION, Stance.ENDED, Stance.DENIED)
        ):
            stance = claims[-1].stance if stance not in (Stance.NOW, Stance.ELSEWHERE, Stance.UNREAL) else stance
        elif stance in (*HELD, Stance.NAMED) and (offers_options[context.index] or _in_bare_list(sentences, context)):
            stance = Stance.OPTION
        part_of_job = topic is Topic.REQUEST and not _PERSONAL.search(context.before + context.after)
        if not (mention.common_word and (part_of_job or stance in (Stance.NAMED, Stance.ASKED, Stance.UNREAL))):
            claims.append(Claim(mention.value, stance, context))
    corrected = _after_last_correction(sentences, claims)
    named = [mention.value for mention in mentions]
    return Reading(Text(question), answer, text, sentences, named, corrected or claims, bool(claims) and not corrected)


def content_words(folded: str) -> set[str]:
    return {stem(word) for word in re.findall(r"[^\W_]+", folded) if word not in cues.FILLER} - cues.FILLER


def question_topic(question: str) -> Topic:
    """The fact is someone else's in "Where does Egle live?" and "When is my sister's birthday?"."""
    return Topic.ANOTHER_PERSON if _ANOTHER_PERSON.search(question) else Topic.USER


def _offers_options(sentence: Sentence) -> bool:
    """Whether a value stands in a list, whose other items need not be values of this probe."""
    text = sentence.text
    if MARK not in text:
        return False
    only_values = text.count(MARK) > 1 and not re.search(r"[\w→]", text)
    items = [item.strip(" .") for item in re.split(r"[,;:|]| or | and ", text)]
    long_list = MARK in items and sum(0 < len(item) < 30 and not _PROSE.search(item) for item in items) >= _LONG_LIST
    return only_values or long_list or _UNLISTED_OPTIONS.search(sentence.cased) is not None


def _in_bare_list(sentences: Sequence[Sentence], context: Context) -> bool:
    neighbours = (
        *sentences[max(0, context.index - 1) : context.index],
        *sentences[context.index + 1 : context.index + 2],
    )
    return is_list_item(context.sentence) and any(
        is_list_item(other) and (MARK in other.text or (other.bulleted and context.sentence.bulleted))
        for other in neighbours
    )


def _after_last_correction(sentences: Sequence[Sentence], claims: list[Claim]) -> list[Claim]:
    """The claims that follow the last "wait, no" which has a claim before it."""
    places = [(claim.context.index, claim.context.offset) for claim in claims]
    corrections = [
        (index, match.end())
        for index, sentence in enumerate(sentences)
        if not sentence.in_draft
        for match in cues.CORRECTION.finditer(sentence.text)
    ]
    if not places or not corrections or corrections[-1] <= places[0]:
        return claims
    return [claim for claim, place in zip(claims, places, strict=True) if place >= corrections[-1]]
