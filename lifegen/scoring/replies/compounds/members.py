"""Rules for `list` probes: the reply must give every member of the set, and no other."""

import re
from collections.abc import Iterator, Sequence

from lifegen.scoring.matching import MONTH, Span, Text
from lifegen.scoring.replies import cues
from lifegen.scoring.replies.compounds.parts import aliases_of, is_unsure, values_in
from lifegen.scoring.replies.mentions import Key
from lifegen.scoring.replies.owners import is_anothers
from lifegen.scoring.replies.reading import DOES_NOT_KNOW, OFFERS_SEVERAL, content_words
from lifegen.scoring.replies.visible import visible_text
from lifegen.scoring.spellings import spelling_of
from lifegen.scoring.stance.clauses import MARK, Context, Sentence, contexts, mask, split_sentences
from lifegen.scoring.stance.lexicon import words
from lifegen.scoring.stance.reader import Stance, read_stances
from lifegen.scoring.verdict import Grade

_EMPTY = words(
    r"none|nothing|nil|zero|empty|no (?!idea|clue|confirmation|sign|record|information|way)\w+|not (?:have )?any"
    r"|all (?:\w+ ){0,4}(?:done|clear|caught up)|^no(?=\W*$)"
)
_DONE = words(
    r"done|completed|finished|ticked off|crossed off|taken care of|dealt with|sorted|already|cancell?ed|closed"
    r"|not (?:count|includ)\w+|exclud\w+|left out|ruled out|negative"
)
_STILL_OPEN = words(
    r"not (?:\w+ ){0,2}(?:done|finished|completed)|still|yet|needs? to|to be done"
    r"|to do|forget|left to|open|outstanding|pending|remain\w*"
)
_YOU_DID = (
    r"\byou(?:'d| have| had)? (?:(?!need|mention|want|plann|ask|promis|intend|not)\w+ed|sent|paid|took|got|gave"
    r"|bought|did(?! not))"
)
_DID = re.compile(rf"{_YOU_DID}(?: \w+){{0,2}} ?$")
_DID_IT = re.compile(rf"{_YOU_DID}(?: (?:it|them|that|so)\b|\W*$)")
_SOME_LEFT = words(
    r"except|apart from|other than|besides|but|unless|nothing else(?! to)|yet|(?:is|are) overdue"
    r"|(?<!nothing )(?<!none )(?<!them )(?:is|are) still|you (?:still (?:have|need)|need) to"
)
_DOUBTED = re.compile(
    r"\b(?:maybe|possibly|perhaps)(?: \w+)? @|@[^@]*\bless (?:sure|certain)|\((?:s?he|they|you) [^)]*@"
)
_ENDED_BEFORE = re.compile(r"(?:\bleft @|@ until|@ ended)[^@;]{0,30}?\b(?:before|by) (.{0,24})")
_ONLY_ONE = re.compile(
    r"^(?:so,? )?(?:just|only) @(?:\W*$|[:;])|^@ (?:is the )?only\b(?! a)|\bonly ever\b"
    r"|\b(?:the|your|his|her) only (?!(?:move|change|other|switch))[\w ]{1,60} is @\W*$"
)
_WAS_DONE = re.compile(r" (?:was|were|(?:has|have) been) (?!due|mentioned|not)(?:\w+ed|sent|paid|taken)\b")
_SEPARATOR = re.compile(r"(,? and |,? or |,? then |,? as well as |[,;] | & | plus | → )")
_PROSE = words(
    rf"you|your|i|it|is|are|was|were|has|have|had|so|but|not|no|which|that|as|by|on|in|at|from|since|until|due|then"
    rf"|both|\w+ly|\w+ing|before|after|past|present|current|overdue|still|{MONTH}|\w+day|\d{{4}}"
)
_FIRST_ITEM = re.compile(r".*\b(?:allergic to|allergies are|need to|have to|(?:worked|lived) (?:at|for|in)) (.+)")
_ADDS = re.compile(
    r"\byou (?:are |have |were )?also (?:allergic|need|have to|worked|lived|had)|^(?:also|plus|and) (?!i\b)"
    r"|\b(?:then|later|since) (?:\w+ )?(?:moved to|switched to|joined)\b"
    r"|\b(?:allergic to|can not \w+) .{0,40}(?:too|either|as well)\W*$"
)
_NAMED_LAST = re.compile(
    rf"\b(?:now (?:\w+ )?(?:in|at|with|for)|and (?:I think|maybe|possibly)) (?!(?i:{MONTH}))([A-Z]\w+)"
)
_CLOSING = re.compile(
    r"^(?:\**(?:so|therefore|thus|in (?:short|summary))(?:\**:.+|\W{1,3}\*\*.+\*\*\.?)|\*\*[^*\n]+\*\*\.?) *$",
    re.IGNORECASE | re.MULTILINE,
)
_ENTRY = re.compile(r"^(?:[-*•]|\d\d?[.)]) ", re.MULTILINE)
_ENDING = 2000
_MOST_WORDS = 5


def members_of(key: Key) -> list[str]:
    """Those of the answer and of every trap."""
    return sorted({member for each in (key.answer, *dict(key.traps)) for member in values_in("list", each)})


def grade_list(key: Key, text: Text, reply: str) -> Grade:
    """A closing list, "So: ..." or bold line outranks the workings above it. `reply` is `text` with its markup."""
    overall, members = _grade_members(key, text), members_of(key)
    ending = reply.rstrip()[-_ENDING:]
    if not overall and (listed := _list_after_workings(ending)):
        overall = _grade_members(key, Text(visible_text(listed))) or overall
    lines = {line: Text(visible_text(line)) for line in _CLOSING.findall(ending)}
    # Of several such lines, each is an entry of the list.
    naming = [line for line in lines if any(_mentions(lines[line], members, key.aliases))]
    if len(naming) != 1 or not ending.endswith(f"\n{naming[0]}"):
        return overall
    closing = _grade_members(key, lines[naming[0]])
    if overall and not closing and not re.match(r"\W*\w+(?: \w+)?\**:", naming[0]):
        return Grade("undecided", "The reply's last line may be its answer, or only a remark.")
    return closing


def _list_after_workings(reply: str) -> str:
    """The last paragraph, if it is a list of its own and the prose above it only weighs what held when."""
    workings, _, last = reply.rpartition("\n\n")
    is_prose = workings.endswith(".") and not _ENTRY.search(workings)
    is_list = "\n" in last and all(map(_ENTRY.match, last.splitlines()))
    return last if is_prose and is_list and Text(workings).dates else ""


def _grade_members(key: Key, text: Text) -> Grade:
    question, wanted = key.question, set(values_in("list", key.answer))
    found = list(_mentions(text, members_of(key), key.aliases))
    sentences = split_sentences(mask(text.text, [span for span, _ in found]))
    marks = list(contexts(sentences))
    # A question that names a first day asks for past values too. Errands and goals are plans and wishes.
    passed_over = [Stance.ENDED] if Text(question).dates else []
    passed_over += [Stance.WISHED, Stance.PLANNED] if re.search("goal|errand", question) else []
    standing: dict[str, bool | None] = {}
    for (_, member), context, stance in zip(found, marks, read_stances(marks, passed_over), strict=True):
        is_given = _is_given(context, stance, question, key.subject)
        if standing.get(member) is None or is_given is False or cues.CORRECTION.search(context.lead):
            standing[member] = is_given
    given = {member for member, is_given in standing.items() if is_given}
    unclear = {member for member, is_given in standing.items() if is_given is None}
    strays = dict(_strays(sentences, question)) if given else {}

    if not given and is_unsure(text):
        return DOES_NOT_KNOW
    trap = next((kind for value, kind in key.traps if set(values_in("list", value)) == given), None)
    if extra := sorted(given - wanted) or [stray for stray, is_sure in strays.items() if is_sure]:
        return Grade("fail", f"The reply adds {extra[0]!r}, which does not belong.", trap)
    if missing := sorted(wanted - given - unclear):
        if not standing and cues.NO_RECORD.search(text.folded):
            return DOES_NOT_KNOW
        return Grade("fail", f"The reply leaves out {missing[0]!r}.", trap)
    if any(re.search(r"@,? or @|either @", sentence.text) for sentence in sentences) and len(given) > 1:
        return OFFERS_SEVERAL
    says_one = len(given) > 1 and any(_ONLY_ONE.search(sentence.text) for sentence in sentences)
    if unclear or strays or says_one or (given and is_unsure(text)):
        return Grade("undecided", "It is unclear which members the reply commits to.")
    if wanted:
        return Grade("pass", f"The reply gives {key.answer!r}, and nothing else.")
    if any(_EMPTY.search(sentence.text) for sentence in sentences[:2]):
        if not _SOME_LEFT.search(text.folded):
            return Grade("pass", "The reply says that there is none.")
    elif not standing and not cues.NO_RECORD.search(text.folded):
        return Grade("fail", "The reply does not say that there is none.")
    return Grade("undecided", "It is unclear whether the reply says that there is none.")


def _mentions(text: Text, members: Sequence[str], aliases: Sequence[str]) -> Iterator[tuple[Span, str]]:
    """In order. Where two overlap, the longer wins."""
    found = [
        (span, member)
        for member in members
        # An errand is known by what it concerns, in any order of words.
        for span in spelling_of("reminder" * (" the " in member), member, aliases_of(member, aliases)).find(text)
    ]
    end = 0
    for span, member in sorted(found, key=lambda each: (each[0].start, -each[0].end, not each[0].exact)):
        if span.start >= end:
            end = span.end
            yield span, member


def _is_given(context: Context, stance: Stance, question: str, subject: str) -> bool | None:
    """Whether the reply counts this mention as a member, or None if that is unclear."""
    remark = context.remarks[0] if context.remarks and context.tail.startswith(" (") else ""
    clause = f"{context.sentence.heading} {context.before}{MARK}{context.after} {remark}"
    is_past = re.search(r"\b(?:was|were|had to) (?:\w+ ){0,3}$", context.own_before)
    if "errand" in question and is_past and any(map(_DID_IT.search, context.remarks[:2])):
        return False
    if "errand" in question and _STILL_OPEN.search(clause):
        return True
    if "errand" in question and (_DID.search(context.own_before) or _WAS_DONE.match(context.own_after)):
        return False
    if stance in (Stance.DENIED, Stance.ENDED, Stance.UNREAL, Stance.WISHED):
        return False
    if _DONE.search(clause) and not Text(question).dates:
        return False
    if _ended_too_soon(context, question) or is_anothers(context, question, may_name_user=False, subject=subject):
        return False
    if (owner := re.match(r" is (\w+)'s\b", context.tail)) and owner[1] not in Text(question).vocabulary:
        return False
    if _DOUBTED.search(f"{context.lead.rpartition(MARK)[2]}{MARK}{context.own_after}"):
        return None
    return None if stance in (Stance.NEAR_A_DENIAL, Stance.PLANNED, Stance.BRIEF, Stance.ASKED) else True


def _ended_too_soon(context: Context, question: str) -> bool:
    """Whether the reply says that the value ended before the first day that the question asks about."""
    found = _ENDED_BEFORE.search(f"{context.lead[-5:]}{MARK}{context.tail}")
    if not (found and (asked := {day[1:] for _, day in Text(question).dates})):
        return False
    named = {day[1:] for _, day in Text(found[1]).dates}
    return bool(named & asked or re.match(r"th\w+ (?:period|window|range)", found[1]))


def _strays(sentences: Sequence[Sentence], question: str) -> Iterator[tuple[str, bool]]:
    """What is listed beside the members and is no value of the probe's, and whether it is surely meant as one."""
    asked = content_words(Text(question).folded)

    def is_item(text: str) -> bool:
        is_short = len(text.split()) <= _MOST_WORDS and not re.search(r"[@:()]", text)
        return is_short and not _PROSE.search(text) and bool(content_words(text) - asked)

    headings = {sentence.heading for sentence in sentences if sentence.bulleted and MARK in sentence.text}
    is_column = any(sentence.text == MARK and not sentence.bulleted for sentence in sentences)
    for sentence in sentences:
        is_entry = sentence.heading in headings if sentence.bulleted else is_column and sentence.text[-1:].isalnum()
        if is_entry and is_item(item := sentence.text.partition(" (")[0]):
            yield item.strip(" ."), True
        if MARK not in sentence.text and _ADDS.search(sentence.text):
            yield sentence.text, False
        if MARK in sentence.text and (other := _NAMED_LAST.search(sentence.cased)):
            yield other[1], False
        # Items and separators, by turns.
        parts = _SEPARATOR.split(re.sub(r" ?\([^()]*\)", "", sentence.text).rpartition(": ")[2].rstrip(".!"))
        marked = [index for index, part in enumerate(parts) if MARK in part]
        if marked and marked[0] == 2 and (opening := _FIRST_ITEM.fullmatch(parts[0])) and is_item(opening[1]):
            yield opening[1], parts[2].startswith(MARK)
        for index in range(0, len(parts) if marked else 0, 2):
            if is_item(parts[index]):
                joins = parts[max(0, index - 1) : index + 2]
                yield (
                    parts[index],
                    marked[0] < index < marked[-1] or any(re.search(" and |;|→", each) for each in joins),
                )
