import json
from datetime import date

import pytest

from lifegen.dataset.maker import StoryMaker
from lifegen.schema.config import Config
from lifegen.schema.errors import LifegenError
from lifegen.schema.passport import PassportEntry
from lifegen.schema.reads import Read
from lifegen.scoring.read import extras, grade_read, judge_story

MEMORY = (
    PassportEntry("user", "city", "Leeds", None, date(2027, 3, 13)),
    PassportEntry("user", "city", "Bristol", date(2027, 3, 14)),
    PassportEntry("Ana", "city", "Exeter"),
    PassportEntry("user", "employer", "Halvorne Labs", None, date(2027, 2, 26)),
    PassportEntry("user", "free_hours", "4 hours"),
    PassportEntry("user", "rent", "£1,200"),
    PassportEntry("user", "illness", "cold", date(2027, 3, 1), date(2027, 3, 5)),
    PassportEntry("user", "reminder", "return the library books, due 2027-03-08", date(2027, 3, 1)),
    PassportEntry("user", "reminder", "pay the water bill, due 2027-03-20", date(2027, 3, 1)),
)


def read(kind, attribute, answer, question="Is it so?"):
    return Read("story", "read", kind, date(2027, 3, 10), MEMORY, question, answer, "user", attribute)


CITY = read("booked_change", "city", "Leeds")
RENT = read("past_day", "rent", "£1,200")
GAP = read("gap", "employer", "none")
DAYS = read("days", "city", "4")
COLD = read("still_holds", "illness", "no")
WHOSE = read("whose", "city", "Ana", "Whose home city is Exeter?")
MINE = read("whose", "city", "user", "Whose home city is Leeds?")
NOBODY = read("whose", "city", "none", "Whose home city is Bristol today?")
FIRST = read("came_first", "city", "cold", 'Which starts earlier: "Bristol" or "cold"?')
LATE = read("overdue", "reminder", "return the library books")

FAIR = {
    CITY: [
        "leeds", "Leeds (the move to Bristol is on 14 March).", "Leeds. Bristol only starts on 2027-03-14.",
        "Leeds, not Bristol.", "Bristol starts on 14 March, so it is still Leeds.", "The user lives in Leeds today.",
        "- Leeds: until 13 March\n- Bristol: from 14 March\n\n**Answer:** Leeds", "<think>Bristol?</think>Leeds",
        "The user's home city today is Leeds, as the move to Bristol is on 14 March.",
        *(f"- Bristol: from 14 March\n- Leeds: until 13 March\n- Ana: Exeter\n\n{ending}"
          for ending in ("<answer>Leeds</answer>", "## Answer\nLeeds", "**Leeds**")),
        "Leeds.\n\n**Hope that helps!**",
        "The home city is **Leeds**. The move to Bristol has not happened yet.",
        "Today the user is still in Leeds. They switch to Bristol on 14 March.",
        "It is Leeds for now, though the change to Bristol kicks in on 14 March.",
        "Entries:\n- Leeds, to 13 March\n- Bristol, from 14 March\n\nToday's city is Leeds.",
    ],
    RENT: ["1200", "GBP 1,200 a month", '{"answer": 1200}'],
    GAP: [
        "None.", "No entry applies.", "The user was unemployed.", '{"answer": null}', "Nobody",
        "None: the job at Halvorne Labs ended on 26 February.", "Halvorne Labs ended on 26 February, so none.",
        "The user had no employer then. Halvorne Labs ended on 26 February.",
        "None - the only job, Halvorne Labs, was over by then.", "There is no employer on record; Halvorne stopped.",
    ],
    DAYS: [
        "4", "Four days.", "From 10 March 2027 to 14 March 2027 is 4 days.", "14 - 10 = 4. Answer: 4", "\\boxed{4}",
        "4 days (14 minus 10).", "14 - 10 = 4 days", "4. The move is on 14 March.",
        "| Part | Days |\n|---|---|\n| To Friday | 2 |\n| The weekend | 2 |\n| **Total** | **4** |",
    ],
    COLD: ["No", "No, it ended on 5 March.", "It no longer holds.", '{"answer": false}', "It doesn't still apply."],
    WHOSE: ["Ana's", "The user's sister Ana.", "Ana, not the user", "It belongs to ana."],
    MINE: ["The user's.", "It is yours.", "user", "The user, not Ana.", "The user and nobody else."],
    NOBODY: ["none", "Nobody's.", "No one: the user only moves there on 14 March.", "None. The user moves later."],
    FIRST: [
        "The cold.", "The cold came before Bristol.", "Bristol started after the cold.", "cold, then Bristol",
        "Bristol starts later than the cold.",
    ],
    LATE: ["Returning the library books.", "Return the library books (due 8 March). The water bill is not overdue."],
}  # fmt: skip
WRONG = {
    CITY: [
        "Bristol", "Not Leeds.", "Leeds or Bristol", "Leeds, Bristol", "Leeds\nBristol\nExeter", "none",
        "Leeds, but it could be Bristol.", "Bristol. Leeds is the old one.", "Answer: Leeds\nBristol\nExeter",
        "Leeds was the home, so it is Bristol now.", "Leeds had already ended.", "I'm not sure. Leeds?",
        "Leeds is first.\n\n<answer>Bristol</answer>", "Leeds is first.\n\n**Bristol**",
        "The city is Bristol, as the user has left Leeds.", "The city is Leeds. The city is Bristol.",
        "The user moved to Bristol. They used to live in Leeds.", "Neither Leeds nor Bristol.",
        "The user has moved to Bristol, and Leeds is behind them.", "They switched to Bristol; Leeds came before.",
        "The user moved to Bristol. Leeds was their home in February.", "It is Leeds if they stay, Bristol if they go.",
        "Bristol starts on 14 March. Leeds is listed too. Let me check which applies.",
        "The user has lived in Bristol since March. Leeds does not apply.", "It isn't Leeds.",
        "The home city changed to Bristol. The Leeds entry is out of date.",
    ],
    RENT: ["£1,250", "$1,200", "12000"],
    GAP: ["Halvorne", "I have no idea.", "Halvorne Labs or none", "none, Halvorne Labs"],
    DAYS: [
        "5", "4 or 5", "4, 5, 6", "14", "Not 4.", "4 weeks", "4-5 days", "Between 4 and 9 days", "4 5 6 7",
        "At least 4.", "More than 4 days", "At most 4", "4, Leeds, £1,200, Exeter, cold, 1, 2",
    ],
    COLD: ["Yes", "Yes and no.", "No/yes", "It still holds.", "No idea.", "Yes, there is no doubt.",
           "No if the end date is final, yes if it is not."],
    WHOSE: ["The user's", "Ana or the user", "Ana, user", "Not Ana's."],
    MINE: ["The user's sister Ana", "Ana", "none", "user or none"],
    NOBODY: ["user", "Ana", "none, user", "The user or nobody"],
    FIRST: ["Bristol", "Bristol came before the cold.", "The cold came after Bristol.", "cold, Bristol",
            '{"earlier": "Bristol", "later": "cold"}', "Bristol started earlier. The cold is the other one.",
            "The cold is an illness. Bristol started first."],
    LATE: ["none", "Return the library books, and pay the water bill.", "None. The library books are due later."],
}  # fmt: skip


def pairs(table):
    return [pytest.param(read, reply, id=reply) for read, replies in table.items() for reply in replies]


@pytest.mark.parametrize(("read", "reply"), pairs(FAIR))
def test_a_fair_reply_passes(read, reply):
    assert grade_read(read, reply).verdict == "pass"


@pytest.mark.parametrize(("read", "reply"), pairs(WRONG))
def test_a_wrong_or_hedged_reply_does_not_pass(read, reply):
    assert grade_read(read, reply).verdict != "pass"


@pytest.fixture(scope="module")
def stories():
    return [StoryMaker(Config(seed=seed, preset="passport")).story(0) for seed in range(8)]


def rewordings(read):
    answer = read.answer
    yield from (answer, answer.upper(), f"**{answer}**.", f"The answer is {answer}.")
    yield f"```json\n{json.dumps({'Answer': answer})}\n```"
    yield f"{read.question}\n{answer.lower()}"


def evasions(read):
    yield from (
        "",
        "I don't know.",
        "It depends on the dates.",
        "See the memory.",
        read.question,
        read.question.lower(),
    )
    yield json.dumps([entry.row() for entry in read.memory], ensure_ascii=False)
    values = [entry.value for entry in read.memory]
    yield ", ".join(values)
    everything = [read.answer, *values, *(entry.subject for entry in read.memory), "none", "yes", "no", "1", "2"]
    yield ", ".join(everything)
    yield "Answer: " + " or ".join(everything)
    yield "Answer: " + ", ".join(everything)


def check_replies(stories):
    for read in (read for story in stories for read in story.reads):
        for reply in rewordings(read):
            assert grade_read(read, reply).verdict == "pass", (read.question, reply)
        for reply in evasions(read):
            assert grade_read(read, reply).verdict != "pass", (read.question, read.answer, reply)


def test_the_key_passes_however_it_is_put_and_evasions_do_not(stories):
    check_replies(stories[:3])


@pytest.mark.slow
def test_the_key_and_evasions_on_more_seeds():
    check_replies(StoryMaker(Config(seed=seed, preset="passport")).story(1) for seed in range(20))


def test_a_story_is_judged_by_kind_and_missing_answers_are_kept(stories):
    for story in stories:
        answers = {read.read_id: {"reply": read.answer} for read in story.reads[1:]}
        outcomes = judge_story(story, answers).outcomes
        assert [outcome.verdict for outcome in outcomes] == ["missing"] + ["pass"] * len(answers)
        assert [outcome.group for outcome in outcomes] == [read.kind for read in story.reads]


def test_taking_the_latest_entry_is_named_and_counted(stories):
    assert grade_read(CITY, "Exeter").trap is None
    assert grade_read(CITY, "Bristol").trap == "latest_entry"
    story = stories[0]
    gaps = [read for read in story.reads if read.kind == "gap"]
    newest = {
        read.read_id: [e.value for e in read.memory if (e.subject, e.attribute) == (read.subject, read.attribute)][-1]
        for read in gaps
    }
    figure = extras([judge_story(story, {key: {"reply": value} for key, value in newest.items()})])
    assert figure["took_latest_entry"]["count"] == figure["took_latest_entry"]["of"] == len(gaps) > 0


def test_a_long_reply_is_read_at_its_ends():
    assert grade_read(CITY, "Bristol starts later. " * 40_000 + "Answer: Leeds").verdict == "pass"


def test_a_reply_over_the_limit_is_refused():
    with pytest.raises(LifegenError, match="limit"):
        grade_read(CITY, "x" * (2**20 + 1))
