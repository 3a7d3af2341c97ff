"""Judge one story's answer."""

from typing import Literal

from lifegen.schema.rows import Check
from lifegen.schema.story import Story
from lifegen.scoring.jsontext import Unreadable
from lifegen.scoring.outcome import Answers, Outcome, StoryOutcome
from lifegen.scoring.write.answers import submission_of
from lifegen.scoring.write.figures import tally_checks, tally_entries
from lifegen.scoring.write.memory import Memory
from lifegen.scoring.write.reader import Reader


def judge_story(story: Story, answers: Answers) -> StoryOutcome:
    """The verdict on each check, from the row that has the story's id and a `passport` or `operations`."""
    reader = Reader(story)
    try:
        submission = submission_of(answers.get(story.story_id, {}), len(story.items))
        free_form = submission.entries if submission and submission.is_free_form else []
        if free_form and not any(map(reader.read, free_form)):
            raise Unreadable("The passport is no list of entries or sentences, and names no value of the story.")
    except Unreadable as error:
        unread = _unjudged(story, "fail", str(error))
        unread.tallies.update(["unread", f"unreadable\t{error}"])
        return unread
    if submission is None:
        return _unjudged(story, "missing", "No passport was given.")
    memory = Memory(story, reader, submission.entries, [*submission.scraps, *submission.asides])
    outcomes = tuple(_judged(check, memory) for check in story.checks)
    return StoryOutcome(story.story_id, outcomes, tally_checks(story, outcomes) + tally_entries(memory, submission))


def _judged(check: Check, memory: Memory) -> Outcome:
    if fault := memory.fault(check.condition):
        return _outcome(check, "fail", f"Expected: {check.claim} {fault}")
    return _outcome(check, "pass", check.claim)


def _unjudged(story: Story, verdict: Literal["fail", "missing"], reason: str) -> StoryOutcome:
    outcomes = tuple(_outcome(check, verdict, reason) for check in story.checks)
    return StoryOutcome(story.story_id, outcomes, tally_checks(story, outcomes))


def _outcome(check: Check, verdict: Literal["pass", "fail", "missing"], reason: str) -> Outcome:
    labels = {"category": check.category, "plotline": check.plotline}
    return Outcome(check.check_id, verdict, reason, check.family, labels, check.tags)
