"""The template bank, wording by wording."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from making import seeds, story_of
from proofreading import BANK, PROOFREAD_ELSEWHERE, faults_in, proofread

from lifegen.render.bank import Bank
from lifegen.world import people, pools
from lifegen.world.attributes import ATTRIBUTES
from lifegen.world.regions import REGIONS
from lifegen.world.stream import Stream

# The words by which questions name each attribute. A change that is only implied does without them.
ASKED_WITH = {
    "city": "live living city move moved based",
    "employer": "employer company job joined",
    "manager": "manager boss report",
    "team": "team moved transfer",
    "office": "office building based moved",
    "job_title": "title promoted promotion role",
    "diet": "diet switched follow",
    "rent": "rent",
    "grocery_budget": "budget grocery groceries",
    "gym": "gym member membership switched joined",
    "bank": "bank banking switched",
    "internet_provider": "internet provider broadband switched",
    "marital_status": "engaged engagement proposed married marriage single split",
}


def words_of(wording):
    return re.findall(r"[\w'-]+", re.sub(r"\{\{.*?\}\}|\{%.*?%\}", " ", wording.text).lower())


def place(wording):
    return f"{wording.path.name}:{wording.line}"


@pytest.mark.parametrize("attempts", [1, pytest.param(30, marks=pytest.mark.slow)])
def test_every_wording_renders_cleanly_and_some_story_reaches_it(attempts):
    assert proofread(attempts) == ({}, set())


@pytest.mark.parametrize(
    "text",
    [
        "a {{ b",
        "one|two",
        "It is None.",
        "the the end",
        "a  b",
        "a apple",
        "an pear",
        "one days",
        "on yesterday",
        "so , no",
    ],
)
def test_the_proofreader_sees_faults(text):
    assert faults_in(text)


def test_no_wording_fixes_the_sex_of_a_person_who_varies():
    of_people = re.compile(r"\{\{ (who|partner|companion|relation)\b")
    wrong = [
        place(wording)
        for section, wordings in BANK.sections.items()
        for wording in wordings
        if of_people.search(wording.text) or section.split(".")[0] in ("manager", "pet", "guest")
        if {"he", "she", "him", "her", "his", "hers", "he's", "she's", "himself", "herself"} & set(words_of(wording))
    ]
    assert not wrong


def test_no_wording_spells_out_a_value_or_a_name():
    values = {*pools.OTHER_ALLERGIES, *pools.STEMS}
    for region in REGIONS:
        values |= {*people.first_names(region, "female"), *people.first_names(region, "male")}
        values |= {
            v for name, each in ATTRIBUTES.items() if name != "marital_status" for v in each.pool(region, Stream())
        }
    values = {value.lower() for value in values}
    longest = max(len(value.split()) for value in values)
    found = [
        (place(wording), phrase)
        for wordings in BANK.sections.values()
        for wording in wordings
        for words in [words_of(wording)]
        for size in range(1, longest + 1)
        for phrase in map(" ".join, zip(*(words[skip:] for skip in range(size)), strict=False))
        if phrase in values
    ]
    assert not found


def test_implied_changes_avoid_the_words_of_the_question():
    sections = [section for section in BANK.sections if section.endswith("implied")]
    assert {section.split(".")[0] for section in sections} == set(ASKED_WITH)
    for section in sections:
        for wording in BANK.sections[section]:
            assert not set(ASKED_WITH[section.split(".")[0]].split()) & set(words_of(wording)), place(wording)


def test_there_are_eight_wordings_of_everything_and_many_topics():
    for section, wordings in BANK.sections.items():
        if not section.startswith((*PROOFREAD_ELSEWHERE, "topic.")):
            assert len(wordings) >= (16 if section.startswith("request.") else 8), section
    assert sum(map(len, BANK.topics.values())) >= 60
    assert {f"reason.{need}" for need in BANK.topics} <= set(BANK.sections)


def test_the_splits_share_no_wording():
    def wordings(bank):
        topics = [topic for topics in bank.topics.values() for topic in topics]
        found = {wording for topic in topics for pair in (topic.opening, *topic.follow_ups) for wording in pair}
        for section in bank.sections:
            if section.startswith("request."):
                found.update(wording for pair in bank.exchanges(section) for wording in pair)
            elif not section.startswith((*PROOFREAD_ELSEWHERE, "topic.")):
                found.update(bank.wordings(section))
        return {wording.text for wording in found}

    train, test = wordings(Bank("train")), wordings(Bank("test"))
    assert not train & test
    assert train | test == wordings(BANK)


@settings(max_examples=15)
@given(seed=seeds)
def test_no_chat_sentence_of_five_words_occurs_twice_in_a_story(seed):
    turns = [turn.text for item in story_of(seed).items if item.channel == "chat" for turn in item.turns]
    sentences = Counter(s for turn in turns for s in re.split(r"(?<=[.!?])\s+", turn) if len(s.split()) >= 5)
    assert sentences.most_common(1)[0][1] == 1, sentences.most_common(1)


def sentences_of(text):
    """Every sentence that a wording can give, with its variables left as they are written."""
    depth, start = 0, 0
    for end, character in enumerate(f"{text}\n"):
        depth += (character == "[") - (character == "]")
        if depth == 0 and (character == "\n" or (character == " " and text[end - 1] in ".!?")):
            yield from branches_of(text[start:end].lower())
            start = end + 1


def branches_of(text):
    found = re.search(r"\[(~[^\[\]]*|[^\[\]|]*\|[^\[\]]*)\]", text)
    if found is None:
        yield from re.split(r"(?<=[.!?]) ", text)
        return
    for branch in found[1].replace("~", "|").split("|"):
        yield from branches_of(text[: found.start()] + branch + text[found.end() :])


def test_no_two_chat_wordings_can_give_the_same_sentence():
    """Otherwise a sentence could cross from the train split to the test split."""
    source, shared = {}, set()
    for wording in (each for wordings in BANK.sections.values() for each in wordings):
        if wording.path.parent.name in ("clauses", "topics"):
            for sentence in sentences_of(wording.text):
                if (
                    re.sub(r"\{\{.*?\}\}", "x", sentence).count(" ") >= 4
                    and source.setdefault(sentence, wording) != wording
                ):
                    shared.add((place(wording), place(source[sentence])))
    assert len(source) > 50_000
    assert not shared


def test_every_match_of_a_voice_rule_holds_its_trigger():
    text = "\n".join(wording.text for wordings in BANK.sections.values() for wording in wordings)
    for trigger, pattern, _ in BANK.language["voices"]["formal"]:
        matches = {found[0] for found in re.finditer(pattern, text)}
        assert matches and all(trigger in match for match in matches), pattern
