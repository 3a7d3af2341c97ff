"""Score the `read` task: short answers about a passport. docs/tasks.md has the rules."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from lifegen.schema.reads import Read
from lifegen.schema.story import Story
from lifegen.scoring.choices import NONE, Choice, named_choices, recited
from lifegen.scoring.intervals import rate
from lifegen.scoring.jsontext import within_limit
from lifegen.scoring.matching import Text
from lifegen.scoring.outcome import Answers, Outcome, StoryOutcome, total_tallies
from lifegen.scoring.replies.grader import grade_reply
from lifegen.scoring.replies.mentions import Key
from lifegen.scoring.replies.reading import DOES_NOT_KNOW, OFFERS_SEVERAL
from lifegen.scoring.replies.visible import final_answer, spoken, visible_text
from lifegen.scoring.verdict import Grade

_VALUE_KINDS = ("booked_change", "first_day", "last_day", "past_day", "gap")
_LATEST = "latest_entry"
_REACH = 40
_WORDS_IN_A_LIST_GAP = 3
_CONCLUSION = re.compile(
    r"\banswer(?: is\b| ?[:=])|(?:^|[.,;] )(?:so|therefore|thus|hence)\b|(?<=[\d)] )=", re.MULTILINE
)
_BOLD_ENDING = re.compile(r"\n\n\*\*([^*\n]{1,80})\*\*\W{0,3}\Z")
_SENTENCE = re.compile(r"\W{0,20}(?:[^\n.(]|\.(?=\S)){0,300}")
_UNSURE = re.compile(
    r"\b(?:not sure|unsure|unclear|not certain|no idea|no clue|it depends|hard to (?:say|tell)"
    r"|i (?:do not|don't|cannot|can't|can not) (?:know|tell|say|determine|answer))\b"
)
_HEDGE = re.compile(r"\b(?:maybe|perhaps|possibly|either|(?:could|might|may) (?:also |well )?be|one of)\b")
_ALTERNATIVE = re.compile(r"\bor\b\W*(?:\w+ )?$|^(?:[-\u2013]| to )$")
_OR = re.compile(r"\W{1,3}or\b")
_OPENS = re.compile(r"(?:^|[\n.,;:(/•|\[]|\b(?:or|and|then)\b)[\W_]*(?:(?:the|a|an|it is|it's|it was) )?[\W_]*$")
_CLOSES = re.compile(r"(?:'s)?[ \"')\]]*(?:$|[\n.,;:(/!|\u2013\u2014-]|(?:or|and|because|since|as)\b)")
_OVER = re.compile(r"\b(?:ended|expired|lapsed) before\b|\bhad (?:already )?(?:ended|expired|lapsed)\b")
_ORDER = re.compile(r"\b(?:(?P<ahead>before|earlier|first|prece[de]\w+|then|followed by)|after|later)\b")


def grade_read(read: Read, reply: str) -> Grade:
    """Grade one reply. It passes if the one answer that it commits to is the right one."""
    bold = _BOLD_ENDING.search(within_limit(reply))
    marked = bold[1] if bold and named_choices(read, Text(bold[1])) else final_answer(reply, with_reasons=True)
    # A reply may repeat any sentence of the question, and so name the answers that it offers.
    echoes = (sentence for sentence in re.split(r"(?<=[.?]) ", read.question) if " " in sentence)
    text = spoken(marked if marked == visible_text(reply) else f"Answer: {marked}", echoes)
    named = named_choices(read, text)
    choices = (concluded := _concluded(text, named)) or named
    if not concluded and _UNSURE.search(text.folded):
        return DOES_NOT_KNOW
    if choices and _recites(read, text, choices[0], is_concluded=bool(concluded)):
        return Grade("fail", "The reply recites the memory and commits to nothing.")
    if any(_OR.match(text.folded, choice.end) for choice in choices):
        return OFFERS_SEVERAL
    answers = list(dict.fromkeys(choice.answer for choice in choices))
    if len(answers) > 1 and (read.kind != "overdue" or NONE in answers):
        return _untangle(read, text, choices)
    if read.kind in _VALUE_KINDS and answers not in ([], [NONE]) and not concluded and _OVER.search(text.folded):
        return Grade("undecided", "The reply names a value, but may mean that it no longer applied.")
    return _compare(read, answers)


def judge_story(story: Story, answers: Answers) -> StoryOutcome:
    outcomes = []
    tallies: Counter[str] = Counter()
    for read in story.reads:
        labels = {"kind": read.kind, "attribute": read.attribute}
        if read.read_id not in answers:
            outcomes.append(Outcome(read.read_id, "missing", "There is no answer.", read.kind, labels))
            continue
        grade = grade_read(read, answers[read.read_id]["reply"])
        outcomes.append(Outcome(read.read_id, grade.verdict, grade.reason, read.kind, labels))
        if _latest_value(read) not in (None, read.answer):
            tallies.update(offered=1, fell=int(grade.trap == _LATEST))
    return StoryOutcome(story.story_id, tuple(outcomes), tallies)


def extras(stories: Iterable[StoryOutcome]) -> dict[str, Any]:
    """How often a reply gave the attribute's newest entry, of the questions that this gets wrong."""
    tallies, _ = total_tallies(stories)
    return {"took_latest_entry": rate(tallies["fell"], tallies["offered"])}


def _concluded(text: Text, choices: Sequence[Choice]) -> list[Choice]:
    """What follows the last "Answer:" or "so", unless the reply goes on to list other answers."""
    markers = list(_CONCLUSION.finditer(text.folded))
    sentence = _SENTENCE.match(text.folded, markers[-1].end()) if markers else None
    later = [choice for choice in choices if sentence and choice.start >= sentence.start()]
    if not sentence or not later or later[0].start >= sentence.end() or _UNSURE.search(sentence[0]):
        return []
    return [choice for choice in later if choice.start < sentence.end() or _stands_alone(text, choice)]


def _recites(read: Read, text: Text, first: Choice, *, is_concluded: bool) -> bool:
    """Prose after a conclusion only explains it, as it does a leading number, yes or "none", which no memory holds."""
    rest = Text(text.text[first.start :]) if is_concluded else text
    is_verdict = read.kind in ("days", "count_since", "still_holds") or first.answer == NONE
    is_explained = is_concluded or (is_verdict and _leads(text, first))
    return any(not is_explained or _stands_alone(rest, stray) for stray in recited(read, rest))


def _untangle(read: Read, text: Text, choices: Sequence[Choice]) -> Grade:
    """Judge a reply that names several answers."""
    first = choices[0]
    second = next(choice for choice in choices if choice.answer != first.answer)
    between = text.folded[first.end : second.start]
    hedged = _HEDGE.search(text.folded) or _ALTERNATIVE.search(between[-_REACH:])
    if read.kind == "came_first" and not hedged and (order := _ORDER.search(between)):
        return _compare(read, [(first if order["ahead"] else second).answer])
    alone = {choice.answer for choice in choices if _stands_alone(text, choice)}
    explains_none = first.answer == NONE and len(between.split()) > _WORDS_IN_A_LIST_GAP
    if hedged or (len(alone) > 1 and not explains_none):
        return OFFERS_SEVERAL
    if _leads(text, first) or (first.answer == NONE and re.search(r"\. |\n", between)):
        return _compare(read, [first.answer])
    answers = sorted({choice.answer for choice in choices})
    if read.answer not in (*answers, NONE):
        return _compare(read, answers)
    if read.kind in _VALUE_KINDS and NONE not in (read.answer, *answers):
        # Prose that sets one value against another is what the grader of `ask` is made for.
        kind = "historical" if Text(read.question).dates else "current"
        traps = [(each, _LATEST if each == _latest_value(read) else "") for each in answers if each != read.answer]
        grade = grade_reply(Key(kind, read.question, read.answer, traps=traps), text.text)
        return Grade(grade.verdict, grade.reason, grade.trap or None)
    return Grade("undecided", "The reply names several answers, and it is unclear which it commits to.")


def _stands_alone(text: Text, choice: Choice) -> bool:
    """Whether it is a clause or an entry of a list by itself."""
    before = text.folded[max(0, choice.start - _REACH) : choice.start]
    opens = _OPENS.search(before if choice.start <= _REACH else f"x{before}")
    return bool(opens and _CLOSES.match(text.folded, choice.end))


def _leads(text: Text, choice: Choice) -> bool:
    lead_in = text.folded[: min(choice.start, _REACH)]
    return choice.start < _REACH and len(re.findall(r"\w+", lead_in)) <= 2 and _stands_alone(text, choice)


def _compare(read: Read, given: Sequence[str]) -> Grade:
    wanted = read.answer.split(", ") if read.kind == "overdue" else [read.answer]
    if set(given) == set(wanted):
        return Grade("pass", f"The reply gives {read.answer!r}.")
    trap = _LATEST if list(given) == [_latest_value(read)] else None
    said = repr(", ".join(given)) if given else "no answer"
    return Grade("fail", f"The reply gives {said}, and the answer is {read.answer!r}.", trap)


def _latest_value(read: Read) -> str | None:
    values = [each.value for each in read.memory if (each.subject, each.attribute) == (read.subject, read.attribute)]
    return values[-1] if values and read.kind in _VALUE_KINDS else None
