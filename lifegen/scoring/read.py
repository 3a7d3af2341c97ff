"""Score the `read` task: short answers about a passport. docs/tasks.md has the rules."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from lifegen.schema.reads import Read
from lifegen.schema.story import Story
from lifegen.scoring.choices import NONE, named_choices, recites, stands_alone
from lifegen.scoring.jsontext import within_limit
from lifegen.scoring.outcome import Answers, Outcome, StoryOutcome, count, rate_of, total_tallies
from lifegen.scoring.replies.cues import CORRECTION, UNSURE
from lifegen.scoring.replies.grader import grade_reply
from lifegen.scoring.replies.mentions import Key
from lifegen.scoring.replies.reading import DOES_NOT_KNOW, OFFERS_SEVERAL, Claim
from lifegen.scoring.replies.visible import final_answer, spoken
from lifegen.scoring.replies.workings import STOPS_SHORT, stops_short
from lifegen.scoring.stance.clauses import MARK, split_sentences
from lifegen.scoring.stance.reader import Stance
from lifegen.scoring.verdict import Grade

_VALUE_KINDS = ("booked_change", "first_day", "last_day", "past_day", "gap")
_LATEST = "latest_entry"
_CONCLUDES = re.compile(
    r"\banswer(?: is\b| ?[:=])|(?:^|[,;:] |and )(?:so|therefore|thus|hence|giving|leaving)\b"
    rf"|\b(?:that|this|which) (?:makes|gives|leaves|means)\b|^→|{CORRECTION.pattern}"
)
# A clause that tells when an entry starts or ends is a reason for the answer.
_DATES_AN_ENTRY = re.compile(
    r"\b(?:until|till|from|since|start\w*|beg[aiu]n\w*|end(?:s|ed)|expired|lapsed|lasted|ran|left|over|future|mov\w+"
    r"|switch\w*|chang\w+|replac\w+|superseded\w*|becomes?|join\w*|promot\w+|previous\w*|stopped|closed|run out"
    r"|old|former\w*|used to|no longer|any ?more|earlier|once|prior|not (?:yet )?(?:over)?due)\b"
)
_HEDGE = re.compile(r"\b(?:maybe|perhaps|possibly|either|(?:could|might|may) (?:\w+ )?be|one of|if .{1,99} if)\b")
_ALTERNATIVE = re.compile(r"@\W{1,3}n?or\b|@[/ ]@")
_OVER = re.compile(r"\b(?:ended|expired|lapsed) before\b|\bhad (?:already )?(?:ended|expired|lapsed)\b")
_ORDER = re.compile(r"\b(?:(?P<ahead>before|earlier|first|prece[de]\w+|then|followed by)|after|later than)\b")


def grade_read(read: Read, reply: str) -> Grade:
    """Grade one reply. It passes if the one answer that it commits to is the right one."""
    if read.kind in ("days", "count_since"):
        kind, answer = ("duration", f"{read.answer} days") if read.kind == "days" else ("count", read.answer)
        return grade_reply(Key(kind, read.question, answer), reply)
    # A reply may repeat any sentence of the question, and so name the answers that it offers.
    echoes = (sentence for sentence in re.split(r"(?<=[.?]) ", read.question) if " " in sentence)
    text = spoken(final_answer(within_limit(reply), with_reasons=True), echoes)
    named = named_choices(read, text)
    choices = (concluded := _concluded(named, text.text)) or named
    sentences = [each.sentence for each in concluded] or split_sentences(text.text)
    said = " ".join(dict.fromkeys(each.text for each in sentences))
    if any(match[0] not in (NONE, "n/a", "unknown") for match in UNSURE.finditer(said)):
        return DOES_NOT_KNOW
    if not choices:
        return _compare(read, [])
    first = choices[0]
    leads = stands_alone(first) and (concluded or first.index == 0)
    if recites(read, text, first, is_explained=bool(leads or concluded)):
        return Grade("fail", "The reply recites the memory and commits to nothing.")
    if not leads and stops_short(text.text):
        return STOPS_SHORT
    rivals = [each for each in choices if each.value != first.value]
    if _ALTERNATIVE.search(f"{first.lead[-10:]}{MARK}{first.tail}") or (rivals and _HEDGE.search(said)):
        return OFFERS_SEVERAL
    is_pair = read.kind == "came_first" and rivals and rivals[0].index == first.index
    if is_pair and (order := _ORDER.search(rivals[0].lead.rpartition(MARK)[2])):
        return _compare(read, [(first if order["ahead"] else rivals[0]).value])
    clauses = ((each, f"{each.own_before}{MARK}{each.own_after}") for each in choices if read.kind != "came_first")
    given = [each for each, clause in clauses if each.value == NONE or not _DATES_AN_ENTRY.search(clause)]
    if read.kind == "overdue" and all(each.value != NONE for each in given):
        return _compare(read, [each.value for each in given or choices])
    if leads or concluded:
        return OFFERS_SEVERAL if any(map(stands_alone, rivals)) else _compare(read, [first.value])
    # "They moved to Bristol" dates an entry, and may still be the answer.
    opening = [] if given and first.stance in (Stance.ENDED, Stance.PLANNED) else [first]
    answers = list(dict.fromkeys(each.value for each in opening + (given or list(choices))))
    is_over = read.kind in _VALUE_KINDS and answers != [NONE] and not rivals and _OVER.search(text.folded)
    if is_over or (len(answers) > 1 and read.answer in (*answers, NONE)):
        return Grade("undecided", "It is unclear which answer the reply commits to.")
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
            count(tallies, _LATEST, grade.trap == _LATEST)
    return StoryOutcome(story.story_id, tuple(outcomes), tallies)


def extras(stories: Iterable[StoryOutcome]) -> dict[str, Any]:
    """How often a reply gave the attribute's newest entry, of the questions that this gets wrong."""
    return {"took_latest_entry": rate_of(total_tallies(stories)[0], _LATEST)}


def _concluded(choices: Sequence[Claim], text: str) -> Sequence[Claim]:
    """The choices from the last "so" on, or else those of a closing line that stands apart from the workings."""
    workings, _, closing = text.rstrip().rpartition("\n\n")
    closes_at = len(split_sentences(workings)) if workings and "\n" not in closing else None
    starts = [at for at, each in enumerate(choices) if closes_at and each.index >= closes_at][:1]
    starts += (at for at, each in enumerate(choices) if _CONCLUDES.search(each.lead.rpartition(MARK)[2]))
    # A reply that opens with its answer goes on to explain it, unless it ends on another.
    opens = starts and choices[0].index == 0 and stands_alone(choices[0])
    return choices[max(starts) :] if starts and not (opens and re.search(r"[\w@]", choices[max(starts)].tail)) else ()


def _compare(read: Read, given: Sequence[str]) -> Grade:
    wanted = read.answer.split(", ") if read.kind == "overdue" else [read.answer]
    if set(given) == set(wanted):
        return Grade("pass", f"The reply gives {read.answer!r}.")
    trap = _LATEST if list(given) == [_latest_value(read)] else None
    said = repr(", ".join(dict.fromkeys(given))) if given else "no answer"
    return Grade("fail", f"The reply gives {said}, and the answer is {read.answer!r}.", trap)


def _latest_value(read: Read) -> str | None:
    values = [each.value for each in read.memory if (each.subject, each.attribute) == (read.subject, read.attribute)]
    return values[-1] if values and read.kind in _VALUE_KINDS else None
