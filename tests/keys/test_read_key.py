"""The `read` key, worked out again from what a system is shown: the memory, the date and the question."""

import re
from collections import Counter
from datetime import date, datetime, timedelta

import pytest

from lifegen.baselines.read import READERS
from lifegen.dataset.maker import StoryMaker
from lifegen.keys.edits import correct_passport
from lifegen.render.bank import Bank
from lifegen.schema.config import Config
from lifegen.schema.reads import READ_KINDS

VALUE_KINDS = ("booked_change", "first_day", "last_day", "past_day", "gap")
NOUN = Bank().noun


def stories_of(**options):
    maker = StoryMaker(Config(**options))
    return [maker.story(index) for index in range(maker.count)]


@pytest.fixture(scope="module")
def passport():
    return stories_of(seed=3, preset="passport")


@pytest.fixture(scope="module")
def stories(passport):
    return [
        *passport,
        *stories_of(seed=4, stories=6, split="test"),
        *stories_of(seed=5, stories=4, preset="stale-facts"),
        *stories_of(seed=6, stories=1, preset="long", plotlines="move,reminder,contract_end,diet,visit", items=60),
    ]


def valid(entry, day):
    return not (entry.valid_from and day < entry.valid_from) and not (entry.valid_until and day > entry.valid_until)


def label(entry):
    owner = "the user" if entry.subject == "user" else entry.subject
    return f"{owner}'s {NOUN(entry.attribute)}"


def day_asked(read):
    written = re.search(r"\d+ [A-Z][a-z]+ \d{4}", read.question)
    return datetime.strptime(written[0], "%d %B %Y").date() if written else read.today


def chain_asked(read):
    longest = max((label(entry) for entry in read.memory if label(entry) in read.question), key=len)
    return [entry for entry in read.memory if label(entry) == longest]


def solve(read):
    """Uses neither the row's kind nor its attribute."""
    question, today, memory = read.question, read.today, read.memory
    quoted = [entry for entry in memory if f'{label(entry)} "{entry.value}"' in question]
    if len(quoted) == 2:
        early, late = sorted(quoted, key=lambda entry: entry.valid_from)
        assert early.valid_from != late.valid_from
        return early.value if "value" in question else str((late.valid_from - early.valid_from).days)
    if quoted:
        (entry,) = quoted
        if "yes or no" in question.lower():
            return "yes" if valid(entry, today) else "no"
        ahead = (entry.valid_from - today).days
        return str(ahead if "tomorrow" in question.lower() else -ahead)
    if "reminder" in question:
        pending = [
            entry.value.split(", due ") for entry in memory if entry.attribute == "reminder" and valid(entry, today)
        ]
        return ", ".join(task for task, due in pending if date.fromisoformat(due) < today) or "none"
    if '"user"' in question:
        named = [
            e for e in memory if NOUN(e.attribute) in question and re.search(rf" {re.escape(e.value)}[ ?]", question)
        ]
        assert named
        (subject,) = {entry.subject for entry in named if valid(entry, day_asked(read))} or {"none"}
        return subject
    day, chain = day_asked(read), chain_asked(read)
    if "values" in question:
        days = [day + timedelta(n) for n in range((today - day).days + 1)]
        return str(len({entry.value for entry in chain if any(valid(entry, each) for each in days)}))
    (value,) = [entry.value for entry in chain if valid(entry, day)] or ["none"]
    return value


def check_answers(stories):
    for story in stories:
        for read in story.reads:
            assert solve(read) == read.answer, read


def check_preset(stories):
    reads = [read for story in stories for read in story.reads]
    assert len(reads) >= 660
    assert {read.kind for read in reads} == set(READ_KINDS)
    assert len({read.read_id for read in reads}) == len(reads)


def test_each_answer_follows_from_the_row_alone(stories):
    check_answers(stories)


def test_the_passport_preset_has_660_questions_of_eleven_kinds(passport):
    assert len(READ_KINDS) == 11
    check_preset(passport)


def test_a_story_with_probes_gets_a_sample(stories):
    assert [len(story.reads) for story in stories[16:22]] == [13] * 6


def test_the_memory_is_the_correct_passport_of_its_day(stories):
    for story in stories:
        for read in story.reads:
            assert story.start <= read.today <= story.today
            last = [item for item in story.items if item.at.date() <= read.today][-1]
            assert read.memory == correct_passport(story, last.item_id)


def test_each_kind_is_what_its_name_says(stories):
    for read in (read for story in stories for read in story.reads if read.kind in VALUE_KINDS):
        day, chain = day_asked(read), chain_asked(read)
        holding = [entry for entry in chain if valid(entry, day)]
        match read.kind:
            case "booked_change":
                assert day == read.today and any(entry.valid_from and entry.valid_from > day for entry in chain)
            case "first_day":
                assert holding[0].valid_from == day
            case "last_day":
                assert holding[0].valid_until == day
            case "past_day":
                assert day < read.today and day not in (holding[0].valid_from, holding[0].valid_until)
            case "gap":
                assert not holding and any(entry.valid_until and entry.valid_until < day for entry in chain)


def test_no_simple_rule_answers_the_questions(passport):
    reads = [read for story in passport for read in story.reads]
    lookups = [read for read in reads if read.kind in VALUE_KINDS]
    for place in (0, -1):
        assert sum(chain_asked(read)[place].value == read.answer for read in lookups) <= 0.6 * len(lookups)
    for kind in ("still_holds", "count_since", "whose"):
        answers = Counter(read.answer for read in reads if read.kind == kind)
        assert max(answers.values()) <= 0.7 * answers.total(), kind
    pairs = [read for read in reads if read.kind == "came_first"]
    named_first = sum(re.search('"(.+?)"', read.question)[1] == read.answer for read in pairs)
    assert 0.3 <= named_first / len(pairs) <= 0.7


def share_passed(stories, kind, rule):
    reads = [read for story in stories for read in story.reads if read.kind == kind]
    assert len(reads) >= 30
    return sum(rule(read) == read.answer for read in reads) / len(reads)


def test_the_order_of_entries_does_not_tell_which_came_first(stories):
    assert 0.35 <= share_passed(stories, "came_first", READERS["first_entry"]) <= 0.65


def test_whose_needs_the_date(stories):
    assert share_passed(stories, "whose", READERS["first_entry"]) <= 0.75
    assert share_passed(stories, "whose", READERS["always_none"]) <= 0.55


def test_every_kind_has_several_wordings(passport):
    for kind in READ_KINDS:
        openings = {read.question[:8] for story in passport for read in story.reads if read.kind == kind}
        assert len(openings) >= 3, kind


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 110))
def test_the_passport_preset_on_more_seeds(seed):
    stories = stories_of(seed=seed, preset="passport")
    check_preset(stories)
    check_answers(stories)
