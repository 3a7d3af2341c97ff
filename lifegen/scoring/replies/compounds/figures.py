"""Rules for the probes whose answer is worked out: `when`, `duration`, `count` and `total`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import attrs

from lifegen.scoring.matching import MEASURES, Day, Span, Text
from lifegen.scoring.replies import cues
from lifegen.scoring.replies.compounds.parts import is_unsure
from lifegen.scoring.replies.mentions import Key
from lifegen.scoring.replies.reading import DOES_NOT_KNOW
from lifegen.scoring.replies.workings import STOPS_SHORT, is_workings, stops_short
from lifegen.scoring.stance.clauses import MARK, Context, contexts, mask, split_sentences
from lifegen.scoring.stance.reader import Stance, read_stances
from lifegen.scoring.verdict import Grade

_YEARS = range(1900, 2200)
_TIMES = {"zero": 0, "none": 0, "nil": 0, "once": 1, "twice": 2, "thrice": 3, "both": 2}
_TIMES_IN_WORDS = re.compile(
    r"\b(?:zero|nil|none(?! of (?:the other|the rest|those count))|twice|thrice|^both(?=\W*$| of| have)"
    r"|(?<!at )(?<!than )(?<!you )(?<!not )(?<!even )once(?! (?:you|the|i|again|more)\b))\b"
)
_NEVER = re.compile(
    r"\b(?:not (?:even )?once|never(?! (?:knew|told|said|mention))|no (?:\w+ )?(?:changes?|moves?|times?|switch\w*)"
    r"|unchanged|(?:has|have|had|did|was)(?:n't| not) (?:been |had )?(?:chang|mov|switch|reschedul|a change|any)\w*)\b"
    r"(?![^.;]{0,40}\b(?:again|except|apart|other than|until)\b)"
)
_CHANGED = re.compile(r"\b(?:chang|mov|switch|reschedul|once|twice|went|rose)")
_ONCE_OF_SEVERAL = re.compile(r"\bonce (?:more|again|in|on|to)\b")
# What stands round a number that counts something else: "step 2", "the new one", "of the three".
_NO_ANSWER_BEFORE = re.compile(r"\b(?:step|day|session|item|out of|of (?:the|your|those|these)|other) $")
_NO_ANSWER_AFTER = re.compile(r"[ -](?:fortnight|quarter|decade)")
_COUNTS_OTHERS = re.compile(
    r"(?: (?:different|separate|reschedule|job))? (?:dates|messages|e?mails|mentions|offers)\b"
    r"| \w+ (?:throughout|all along)|(?: of \w+)?(?: \w+)? (?:stayed|remain|(?:is|are) still"
    r"|(?:has|have|did)(?:n't| not)|(?:was|were) (?:only )?propos)"
)
_DESCRIBES = re.compile(r"\w+-(?:day|week)")
_PRONOUN_BEFORE = re.compile(r"\b(?:the|this|that|which|no|each|new|old|current|present|last|first|same|previous) $")
_WHOLE_WEEKS = re.compile(r"[ -](?:whole|full|complete|completed|calendar) (da|we|mo|ye)")

_RESULT_BEFORE = re.compile(
    r"(?:[=≈]|\bby|\bup|\b(?:so|therefore|thus|hence|total\w*|altogether|in all|answer|difference|increase|decrease"
    r"|(?:comes?|came|adds? up|down) to|(?:that|which|this) (?:makes|gives|leaves|means)|making|giving"
    r"|works out)\b[^@]{0,70}?) ?$"
)
# This may bring a result, or only put one another way.
_MAY_BE_RESULT = re.compile(r"(?:→|\b(?:that|which|this) (?:is|was|puts)\b[^@]{0,30}?) ?$")
_RESULT_AFTER = re.compile(r"(?: \w+){0,2} (?:in (?:all|total)|altogether|total|higher|lower|more|less)\b")
_OPERAND = re.compile(r"@(?: [a-z]+){0,2} ?(?:[-+*/x\u00d7÷\u2013]|plus|minus|divided by) ?\(?[@\d]|@[^@,;]{0,12}=")
_TOLD_ON = re.compile(r"\b(?:told me|mentioned)(?: it| this| that| about \w+)? on $")
_ASIDE_BEFORE = re.compile(
    r"\b(?:(?:told|said|mentioned|wrote|message|email|chat|note)(?: me| it| this| that| so| about \w+){0,2}"
    r" (?:on|of|from|dated)|today is|as of|(?:moved|rescheduled|changed|up|down) from|instead of|rather than"
    r"|talked about|considered) $"
    r"|\b(?:originally|initially|previously|at first|before that)\b[^@,;]*$"
)
_ASIDE_AFTER = re.compile(r",? (?:you (?:told|said|mentioned|wrote)|(?:message|email|chat)\b|each\b)")
_ALTERNATIVE = re.compile(r"@(?: \w+)?,? or (?:maybe |possibly |perhaps |on )?@|\d or @|@ or \d|both \d+ and @")
# Every question says how to count, so "9 days, or 10 if you count both ends" is no hedge.
_INCLUSIVE = re.compile(r"(?: days)? (?:if you (?:count|include)|counting|including) (?:\w+ ){0,2}(?:today|day|ends)\b")
_RANGE = re.compile(r"@(?:[-\u2013]| to )@(?! ?=)|between @ and @")
_BOUND = re.compile(
    r"\b(?:more than|less than|fewer than|at least|at most|all but|almost|nearly"
    r"|(?<!just )over|under|(?<!add )(?<!adds )up to) $"
)
_NEAR_DAY = re.compile(r"\b(?:before|after|week of|had \w+ by|(?:earlier|later) than(?: \w+){0,2}) $")
# What leads from one figure to a later one that replaces it or adds to it.
_GOES_ON = re.compile(
    r"\b(?:but|however|another|or|otherwise|mak(?:es|ing)|leav(?:es|ing)|gives|bring\w+|you get|put|go with|instead)\b"
    r"|\b(?:it|that) is (?:now |actually |really )?$"
)
# What follows a figure in its sentence and limits it, adds to it or takes it back.
_TAKEN_BACK = re.compile(
    r"\?|\b(?:except|excluding|unless|apart from|other than|in the end|may(?= (?:have|be))"
    r"|might|possibly|maybe|perhaps|to be exact)\b"
    r"|\b(?:but|however|until)\b(?![^;]*\b(?:not|never|no|nothing|only|told|said|mention\w*)\b)"
    r"|^[ ,(]*(?:times,? )?(?:or|plus)\b(?! about)|\bif\b(?! you (?:need|want|would))|^ to [^@]*\bthen to\b"
    r"|\band(?: (?!not)\w+){0,2} (?:again|another|a second|once more)\b"
    r"|^(?: \w+)? (?:was|got|has been) (?:\w+ )?(?:pushed|postponed|moved|brought|cancell?ed)\b"
)
# A bracket with no figure, or the other way of counting, leaves the figure standing.
_NO_LIMIT = re.compile(rf"\((?!or )[^()@]*\)|\b(?:or|is) @{_INCLUSIVE.pattern}")
_SHIFTS_DAY = re.compile(r"\b(?:(?:days?|weeks?) (?:later|earlier|before\W*$)|the (?:following|next) \w+|cancell?ed)")
# A later figure, at "<", that is a part of the answer, a comparison or a value that never held.
_EXPLAINS = re.compile(
    r"\b(?:from|from @ to|months at|in|the) <|<.*\b(?:rumou?r|never|not(?! ?$)|left over|than|plus)\b"
)
_LIST_GOES_ON = re.compile(r"[,; ]{0,3}(?:and )?@|(?:, (?:[^,.]|[,.]\w){1,60}){4}")
_PADDING = re.compile(
    r"\b(?:it|that|is|was|on|the|just|only|exactly|times?|of them|whole|full|weeks|days|put|write|date|answer)\b"
)


@attrs.frozen
class Figure:
    """A day or a number in a reply. `readings` has two where the spelling allows either, as 04/03/2027 does."""

    span: Span
    readings: frozenset[str]
    has_unit: bool = True
    is_rate: bool = False


@attrs.frozen
class _Placed:
    figure: Figure
    context: Context


def grade_figure(key: Key, text: Text, stressed: Text) -> Grade:
    """`stressed` is what the reply puts in bold."""
    kind, question, answer, kinds = key.kind, key.question, key.answer, dict(reversed(key.traps))

    def figures(source: Text) -> list[Figure]:
        found = sorted(_FINDERS[kind](source, answer, list(kinds), question), key=lambda figure: figure.span)
        return found[:1] + [later for earlier, later in pairwise(found) if later.span.start >= earlier.span.end]

    found = figures(text)
    sentences = split_sentences(mask(text.text, [figure.span for figure in found]))
    marks = list(contexts(sentences))
    given = {figure.readings for figure in figures(Text(question))} if kind == "when" else set()
    placed = [
        _Placed(figure, context)
        for figure, context, stance in zip(found, marks, read_stances(marks, ()), strict=True)
        if not (
            stance is Stance.DENIED
            and re.search(r"\b(?:not|than|of)\b", f"{context.own_before[-18:]}{context.own_after[:9]}")
        )
        if figure.readings not in given or answer in figure.readings
        if not (_INCLUSIVE.match(context.tail) and re.search(r"@.*\b(?:or|is) $", context.lead))
    ]
    if not placed:
        # A day that the question gives is passed over, unless it is the whole reply and a trap too.
        if text.text.strip(" .") in kinds:
            return _compared(text.text.strip(" ."), answer, kinds)
        return _without_figure(kind, answer, text)
    bold = {figure.readings for figure in figures(stressed)}
    chosen = _chosen(_after_last_correction(placed), bold)
    offered = {reading for each in chosen for reading in each.figure.readings}
    if any(_is_vague(kind, each.context) for each in chosen):
        return Grade("fail", "The reply offers several answers and commits to none.")
    if answer not in offered:
        if is_unsure(text) and not cues.GUESS.search(text.folded) and offered.isdisjoint(kinds):
            return DOES_NOT_KNOW
        return _compared(min(offered), answer, kinds)
    if is_workings(text.text) and stops_short(text.text):
        return STOPS_SHORT
    if len(offered) > 1:
        if len(chosen) > 1 and not re.search(r"\w", re.sub(r"\band\b", "", "".join(each.text for each in sentences))):
            return Grade("fail", "The reply offers several answers and commits to none.")
        return Grade("undecided", "It is unclear which answer the reply commits to.")
    is_firm = bold or any(_opens(each.context) or _is_result(each.context) for each in chosen)
    lacks_it = not is_firm and any(cues.NO_RECORD.search(each.text) for each in sentences) and answer != "0"
    if _is_overtaken(kind, chosen[-1], placed):
        return Grade("undecided", "The reply names the answer, and then qualifies it or goes on to another.")
    if is_unsure(text) or lacks_it or all(_TOLD_ON.search(each.context.lead) for each in chosen):
        return Grade("undecided", "The reply names the answer, but may not commit to it.")
    return _compared(answer, answer, kinds)


def _compared(given: str, answer: str, traps: dict[str, str]) -> Grade:
    if given == answer:
        return Grade("pass", f"The reply commits to {answer!r}.")
    return Grade("fail", f"The reply gives {given!r}, and the answer is {answer!r}.", traps.get(given))


def _without_figure(kind: str, answer: str, text: Text) -> Grade:
    if is_unsure(text):
        return DOES_NOT_KNOW
    if cues.NO_RECORD.search(text.folded) and (kind != "count" or answer != "0"):
        return DOES_NOT_KNOW
    if kind == "count" and (_CHANGED.search(text.folded) or "same" in text.vocabulary):
        return Grade("undecided", "The reply tells of changes, and gives no number.")
    if kind == "when" and re.search(r"\b(?:\d\d?(?:st|nd|rd|th)|yesterday|tomorrow|ago|last \w+day)\b", text.folded):
        return Grade("undecided", "The reply may give the day in other words.")
    return Grade("fail", f"The reply does not give the answer, which is {answer!r}.")


def _after_last_correction(placed: list[_Placed]) -> list[_Placed]:
    for index in range(len(placed) - 1, 0, -1):
        before, here = placed[index - 1].context, placed[index].context
        between = (here.lead.rpartition(MARK)[2], *(before.remarks if before.index < here.index else ()))
        if any(map(cues.CORRECTION.search, between)):
            return placed[index:]
    return placed


def _chosen(placed: list[_Placed], bold: set[frozenset[str]]) -> list[_Placed]:
    """The figures that may be the reply's answer, with its workings and asides left out."""

    def narrowed(keeps: Callable[[_Placed], object]) -> list[_Placed]:
        return list(filter(keeps, placed)) or placed

    placed = narrowed(lambda each: not _is_bracketed(each.context))
    placed = narrowed(lambda each: not each.figure.is_rate)
    placed = narrowed(lambda each: not _OPERAND.match(MARK + each.context.tail) and not _is_aside(each.context))
    if len(bold) == 1:
        placed = narrowed(lambda each: each.figure.readings in bold)
    results = [each for each in placed if _is_result(each.context)]
    first = placed[0]
    if _opens(first.context) and not any(_concludes(each.context) for each in results[-1:] if each is not first):
        return [first]
    results = results or [each for each in placed[-1:] if _MAY_BE_RESULT.search(each.context.lead)]
    if results and (results[-1] is placed[-1] or len(results) == 1):
        return results[-1:]
    placed = narrowed(lambda each: each.figure.has_unit)
    return narrowed(lambda each: not each.context.sentence.bulleted)


def _is_overtaken(kind: str, chosen: _Placed, placed: list[_Placed]) -> bool:
    """Whether what follows the figure's last mention may unseat it, as the next step of workings does."""
    last = max(index for index, each in enumerate(placed) if each.figure.readings == chosen.figure.readings)
    own = placed[last].context
    tail = _NO_LIMIT.sub("", own.tail)
    if _TAKEN_BACK.search(tail) or re.search(r"\bno longer(?: \w+)? $", own.lead):
        return True
    if kind == "when" and (_SHIFTS_DAY.search(tail) or _ASIDE_AFTER.match(tail)):
        return True
    # Other days are often given as background, and an opening figure is followed by its workings.
    may_explain = kind == "when" or _opens(own)
    for later in placed[last + 1 :]:
        context, between = later.context, later.context.lead.rpartition(MARK)[2]
        is_breakdown = context.index == own.index and ":" in context.lead[own.offset - context.offset :]
        if is_breakdown or later.figure.is_rate or _is_bracketed(context) or _is_aside(context):
            continue
        if _EXPLAINS.search(f"{context.lead[-20:]}<{context.own_after}"):
            continue
        if _GOES_ON.search(between) or (later is placed[-1] and not may_explain):
            return True
    return False


def _is_bracketed(context: Context) -> bool:
    return context.lead.count("(") > context.lead.count(")")


def _is_aside(context: Context) -> bool:
    return bool(_ASIDE_BEFORE.search(context.lead) or _ASIDE_AFTER.match(context.tail))


def _is_result(context: Context) -> bool:
    return bool(_RESULT_BEFORE.search(context.lead) or _RESULT_AFTER.match(context.tail))


def _concludes(context: Context) -> bool:
    """Whether it is given as the answer in so many words, which outranks an opening figure."""
    return re.search(r"\b(?:answer|therefore|total)\b[^@]*$", context.lead) is not None


def _opens(context: Context) -> bool:
    """Whether the reply begins with the figure, and little else: "Twice: in May and in June"."""
    said = _PADDING.sub("", context.lead + re.split(r"[.,:;(—]| [-\u2013] ", context.tail)[0])
    is_listed = _LIST_GOES_ON.match(context.tail) or context.sentence.bulleted
    return context.index == 0 and not (is_listed or re.search(r"[\w@]", said))


def _is_vague(kind: str, context: Context) -> bool:
    near = f"{context.lead[-20:]}{MARK}{context.tail[:24]}"
    if kind == "when":
        return bool(_ALTERNATIVE.search(near) or "between @ and @" in near or _NEAR_DAY.search(context.lead))
    if _INCLUSIVE.match(context.tail.partition(MARK)[2]):
        near = f"{context.lead[-20:]}{MARK}"
    return bool(
        _ALTERNATIVE.search(near) or (_RANGE.search(near) and "from" not in near) or _BOUND.search(context.lead)
    )


def _days(text: Text, answer: str, traps: Sequence[str], question: str) -> Iterator[Figure]:
    """A day with no year stands for each day of the key that it fits."""
    known = [(day, value) for value in (answer, *traps) for _, day in Text(value).dates]
    spelled: dict[Span, set[str]] = defaultdict(set)
    for span, day in text.dates:
        fitting = {value for other, value in known if day in (other, other._replace(year=None))}
        spelled[span] |= fitting or {_written(day)}
    return (Figure(span, frozenset(readings)) for span, readings in spelled.items())


def _written(day: Day) -> str:
    return f"{day.year or '-'}-{day.month:02}-{day.day:02}"


def _numbers(text: Text) -> Iterator[tuple[Span, str, str]]:
    """Each number that could be an answer, with its unit."""
    for span, amount in text.amounts:
        before, said = text.folded[max(0, span.start - 16) : span.start], text.folded[span.start : span.end]
        if _NO_ANSWER_BEFORE.search(before) or _NO_ANSWER_AFTER.match(text.folded, span.end):
            continue
        if not (said == "one" and _PRONOUN_BEFORE.search(before)) and not _DESCRIBES.fullmatch(said):
            whole = _WHOLE_WEEKS.match(text.folded, span.end)
            yield span, f"{amount.number.normalize():f}", whole[1] if whole else amount.unit


def _is_year(number: str, unit: str) -> bool:
    return not unit and number.isdigit() and int(number) in _YEARS


def _lengths(text: Text, answer: str, traps: Sequence[str], question: str) -> Iterator[Figure]:
    """A length in another unit counts only if the question names no unit, and it converts exactly."""
    asked = answer.rpartition(" ")[2]
    days_in = {"da": 1, "we": 7}
    converts = asked[:2] in days_in and not re.search(r"\b(?:days|weeks)\b", question)
    for span, number, unit in _numbers(text):
        if unit in ("", asked[:2]) and not _is_year(number, unit):
            yield Figure(span, frozenset([f"{number} {asked}"]), bool(unit))
        elif converts and unit in days_in:
            yield Figure(span, frozenset([f"{float(number) * days_in[unit] / days_in[asked[:2]]:g} {asked}"]))


def _counts(text: Text, answer: str, traps: Sequence[str], question: str) -> Iterator[Figure]:
    for span, number, unit in _numbers(text):
        if not unit and not _is_year(number, unit) and not _COUNTS_OTHERS.match(text.folded, span.end):
            is_counted = re.match(r" (?:times?|changes?|moves?|of)\b", text.folded[span.end : span.end + 9])
            yield Figure(span, frozenset([number]), bool(is_counted))
    for match in _NEVER.finditer(text.folded) if "times" in question else ():
        # "It has not changed since" may follow a change that the reply has just told.
        before, after = text.folded[: match.start()][-200:], text.folded[match.end() : match.end() + 40]
        if not ("since" in after and _CHANGED.search(before)):
            yield Figure(Span(*match.span()), frozenset("0"))
    # "Once in May and once in June" is twice.
    parts = {match.start() for match in _ONCE_OF_SEVERAL.finditer(text.folded)}
    for match in _TIMES_IN_WORDS.finditer(text.folded):
        count = len(parts) if match.start() in parts else _TIMES[match[0]]
        yield Figure(Span(*match.span()), frozenset([str(count)]))


def _sums(text: Text, answer: str, traps: Sequence[str], question: str) -> Iterator[Figure]:
    known = {span: value for value in (*traps, answer) for span in text.find(value)}
    for span, number, unit in _numbers(text):
        is_money = unit not in ("", "da", "we", "mo", "ye", "%", *MEASURES)
        if is_money or (not unit and (span in known or not _is_year(number, unit))):
            period, amount = text.period(span.start, span.end), known.get(span, f"{number} {unit}".strip())
            is_rate = bool(period) and "month" not in question.replace("months", "")
            if period not in ("", Text(question).period() or "m"):
                amount = text.text[span.start : span.end]
            yield Figure(span, frozenset([amount]), is_money, is_rate)


_FINDERS = {"when": _days, "duration": _lengths, "count": _counts, "total": _sums}
FIGURE_KINDS = tuple(_FINDERS)
