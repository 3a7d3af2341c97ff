"""Cut a masked text into sentences and clauses, and give each mark the words around it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

import attrs

from lifegen.scoring.matching import MONTH, Span, fold

MARK = "@"
WINDOW = 160
"""How many characters either side of a value can bear on it. The bound keeps the reading linear."""
_MOST_REMARKS = 6

_CONTRACTIONS = {
    r"\bcan(?:'?t|not)\b": "can not",
    r"\bwon't\b": "will not",
    r"n't\b|(?:(?<=\bdo)|(?<=\bdid)|(?<=\bhave))nt\b": " not",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"'ll\b": " will",
    r"'m\b": " am",
    r"\b(it|that|there|here|he|she|what|who|nothing)'s\b": r"\1 is",
    rf"\b({MONTH}(?=\. \d)|e\.g|i\.e|mr|ms|dr|approx)\.": r"\1",
}
# A few words in quotes are a value or a name. More than that is a line written for the user.
_QUOTED_LINE = re.compile(r'"(?:(?:[^" ]{1,30} ){3}|[^"]{0,40}[,.!?](?: |$)|[^"]{0,40}$)')
_SENTENCE_END = re.compile(
    r"(?<=[.!?…]) |(?<=[.!?][\")]) |(?<=[\u2600-\u2712\U0001f300-\U0001faff]) (?=[A-Z])"
    rf"|(?<=:)(?<!Subject:) (?={_QUOTED_LINE.pattern}|(?:Hi|Hello|Hey|Dear)\b)"
)
_GREETING = re.compile(
    r"\W{0,3}(?:subject:|dear |to whom |@,$|(?:hi|hello|hey|good morning|morning) (?!there)[\w@\[{,]|(?:hi"
    r"|hello),(?:$| this is| you have reached))"
)
_SIGN_OFF = re.compile(
    r"\W{0,3}(?:(?:kind |best |warm |many )?(?:regards|thanks|wishes)|best|cheers|(?:yours )?\w+ly|thank you)(?:,"
    r"|[!.]?$)"
)
_ASIDE = re.compile(
    r"\(|-{3}|(?:a |one |quick |just a )?(?:note|heads.up|nb|fyi|by the way|btw)\b|.*\b(?:placeholder|blank|brackets"
    r"|you (?:told me|said|mentioned))\b"
)
_SUBJECT = (
    r"(?:you|your|i|it|that|they|he|she|there|now|then|later|before|after|as|the|have|has|are|is|moved|@ (?:is|was)"
    r"|do|does|might|may|could|would|never|user|(?:liv|work|us|bank|pay|eat|dream|want|hop|wish|lik|lov|hat|go|train"
    r"|report|keep)e?s)\b"
)
_BREAK = re.compile(
    r"[;()\[\]—]| [-\u2013] (?![\w]{0,9} ?\d|present|now)|, |: (?=(?:you|your|i|it|the|user)\b)"
    rf"|(?<!^@) (?=and {_SUBJECT})| (?=(?:but|though|although|however|while|whereas|because|despite|so (?!far)|which"
    r"|who|when|unless|(?<!back )(?<!by )then you|(?:before|after|until|since) (?:you|your|\w+ing))\b|(?:before|after"
    r"|until|since) @ \w)"
)
_OPENS_CLAUSE = re.compile(r"(?:but|and|though|although|however|while|whereas|because|so|yet|not|then|now)\b")
_FINITE = re.compile(r"\b(?:you|i|it|that|they|there|he|she) \w|\b(?:is|are|was|were|has|have|if)\b")


@attrs.frozen
class Sentence:
    text: str
    """Folded, with contractions expanded."""
    cased: str
    in_draft: bool
    """Part of a message written for the user, where "you" is someone else."""
    bulleted: bool
    heading: str
    """The line that introduces this one, if it is an item of a list."""


@attrs.frozen
class Context:
    """The words around one mark."""

    sentence: Sentence
    index: int
    """The sentence's place in the reply."""
    offset: int
    """The mark's place in the sentence."""
    before: str
    """Its clause up to the mark."""
    after: str
    """Its clause from the mark on."""
    lead: str
    """Its sentence up to the mark."""
    tail: str
    """Its sentence from the mark on."""
    remarks: tuple[str, ...]
    """The clauses that follow its own, up to the next mark's."""

    @property
    def own_before(self) -> str:
        return self.before.rpartition(MARK)[2]

    @property
    def own_after(self) -> str:
        return self.after.partition(MARK)[0]


def mask(text: str, spans: Sequence[Span]) -> str:
    """The text with `MARK` for each span, so that no value is mistaken for a cue or for punctuation."""
    bounds = zip([0, *(span.end for span in spans)], [*(span.start for span in spans), len(text)], strict=True)
    return MARK.join(text[start:end].replace(MARK, " at ") for start, end in bounds)


def split_sentences(masked: str) -> list[Sentence]:
    for pattern, expansion in _CONTRACTIONS.items():
        masked = re.sub(pattern, expansion, masked, flags=re.IGNORECASE)
    sentences: list[Sentence] = []
    heading, in_letter, signed = "", False, False
    for line in filter(None, map(str.strip, masked.split("\n"))):
        in_letter = in_letter and not signed and not _ASIDE.match(fold(line))
        signed, in_quote = bool(_SIGN_OFF.match(fold(line))), False
        for part in _SENTENCE_END.split(line.lstrip("•>| ").rstrip("| ").replace(" | ", " : ")):
            folded = fold(part)
            in_letter = in_letter and not (signed and _ASIDE.match(folded))
            in_quote = in_quote or _QUOTED_LINE.match(part) is not None
            if not in_quote and _GREETING.match(folded):
                # A greeting with the message on the same line is the whole message.
                in_letter, signed = True, (len(line) > 50 or line[-1] in ".?") and not folded.startswith("subject")
            in_draft = in_letter or in_quote or line.startswith(">")
            sentences.append(Sentence(folded, part, in_draft, line.startswith("•"), heading))
            in_quote = in_quote and '"' not in part[1:]
        if not line.startswith(("•", MARK)):
            is_title = len(line) < 30 and MARK not in line and line[-1].isalpha()
            heading = fold(sentences[-1].cased[-WINDOW:]) if line.endswith(":") or is_title else ""
    return sentences


def contexts(sentences: list[Sentence]) -> Iterator[Context]:
    """One for each mark, in order."""
    clauses = [(index, *bounds) for index, each in enumerate(sentences) for bounds in _clause_bounds(each.text)]
    texts = [sentences[index].text[start:end].strip() for index, start, end in clauses]
    for number, (index, start, end) in enumerate(clauses):
        sentence, text = sentences[index], sentences[index].text
        following = takewhile(lambda clause: MARK not in clause, texts[number + 1 : number + 1 + _MOST_REMARKS])
        remarks = tuple(clause[:WINDOW] for clause in following if clause)
        for mark in re.finditer(MARK, text[start:end]):
            at = start + mark.start()
            left, right = max(0, at - WINDOW), at + 1 + WINDOW
            before, after = text[max(start, left) : at], text[at + 1 : min(end, right)]
            if at < 8 and not text[:at].strip(" \"'") and MARK not in sentence.heading:
                before = f"{sentence.heading} "
            yield Context(sentence, index, at, before.lstrip(), after, text[left:at], text[at + 1 : right], remarks)


def _clause_bounds(text: str) -> Iterator[tuple[int, int]]:
    start = piece = 0
    for cut in _BREAK.finditer(text):
        fragment, piece = text[piece : cut.start()], cut.end()
        # A verbless opening such as "In May, " or "Your sister, Ana, " belongs to what follows.
        opens = cut[0] == ", " and MARK not in fragment and not _FINITE.search(fragment)
        if opens and not _OPENS_CLAUSE.match(text, cut.end()):
            continue
        yield start, cut.start()
        start = cut.end()
    yield start, len(text)
