import json
import re
from datetime import date

import pytest
from attrs import evolve

from lifegen.dataset.maker import StoryMaker
from lifegen.schema.cases import PROFILE_FIELDS, Case
from lifegen.schema.config import Config
from lifegen.schema.errors import LifegenError
from lifegen.scoring.reconcile import extras, grade_case, judge_story

START = dict.fromkeys(PROFILE_FIELDS, "") | {
    "city": "Leeds", "rent": "£1,200", "employer": "Halvorne Labs", "manager": "Tom", "job_title": "senior analyst",
    "birthday": "4 March", "blood_type": "AB positive", "phone": "07700 900123", "free_hours": "8 hours",
    "marital_status": "in a relationship", "pet": "Juno", "goal": "a nursing degree", "team": "Treasury",
}  # fmt: skip
STEPS = [START, *(START | change for change in (
    {"city": "Bristol", "rent": "", "allergy": "peanuts"},
    {"city": "Bristol", "rent": "", "allergy": "peanuts"},
    {"city": "Bristol", "rent": "", "allergy": "peanuts, latex", "diet": "keto"},
))]  # fmt: skip
CASES = tuple(Case("s", f"c{n}", "composite", n, date(2027, 5, 1 + n), (), STEPS[n], STEPS[n + 1]) for n in range(3))
STILL = evolve(CASES[0], before=START | {"allergy": "peanuts, latex"}, after=START | {"allergy": "peanuts, latex"})


@pytest.fixture(scope="module")
def stories():
    return [StoryMaker(Config(seed=seed, preset="reconcile")).story(seed) for seed in range(12)]


@pytest.fixture
def judge(stories):
    story = evolve(stories[0], cases=CASES)

    def run(*profiles, protocol="independent"):
        rows = {
            case.case_id: {"reply": json.dumps(p)} for case, p in zip(CASES, profiles, strict=True) if p is not None
        }
        judged = judge_story(story, rows, protocol=protocol)
        return [outcome.verdict for outcome in judged.outcomes], extras([judged])

    return run


def respelled(name, value):
    if name in ("rent", "grocery_budget", "free_hours") and value:
        return int(re.sub(r"\D", "", value))
    if name == "birthday" and value:
        return " ".join(reversed(value.split()))
    if name == "allergy":
        return value.split(", ")[::-1]
    return value.upper() or None


def rewordings(profile):
    yield json.dumps(profile)
    yield f"Here is the updated profile:\n```json\n{json.dumps(profile, indent=2)}\n```\nAnything else?"
    yield json.dumps({"profile": {name.replace("_", " ").title(): respelled(name, v) for name, v in profile.items()}})
    yield json.dumps({name: value.lower() for name, value in profile.items() if value})


@pytest.mark.parametrize("protocol", ["independent", "sequential"])
def test_the_key_scores_one_however_it_is_put(stories, protocol):
    for story in stories:
        for replies in zip(*(rewordings(case.after) for case in story.cases), strict=True):
            rows = {case.case_id: {"reply": reply} for case, reply in zip(story.cases, replies, strict=True)}
            judged = judge_story(story, rows, protocol=protocol)
            assert [(o.verdict, o.group) for o in judged.outcomes] == [("pass", case.mode) for case in story.cases]
            figures = extras([judged])
            assert (figures["target_accuracy"], figures["retention"], figures["incidental_mutations"]) == (1, 1, 0)


@pytest.mark.parametrize("protocol", ["independent", "sequential"])
def test_empty_vague_and_listing_replies_never_pass(stories, protocol):
    for story in stories:
        listing = {name: ", ".join({c.after[name] for c in story.cases} | {"Oslo"}) for name in PROFILE_FIELDS}
        for reply in ("", "Nothing changes.", "{}", "[]", json.dumps(dict.fromkeys(PROFILE_FIELDS, ""))):
            rows = {case.case_id: {"reply": reply} for case in story.cases}
            assert {outcome.verdict for outcome in judge_story(story, rows, protocol=protocol).outcomes} == {"fail"}
        assert {grade_case(case, json.dumps(listing)).verdict for case in story.cases} == {"fail"}


def test_doing_nothing_fails_wherever_an_update_is_needed(stories):
    for case in (case for story in stories for case in story.cases):
        assert grade_case(case, json.dumps(case.before)).verdict == ("fail" if case.targets else "pass")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rent", "1200 GBP per month"), ("rent", "£1.2k"), ("rent", 1200.0), ("city", "Leeds, UK"),
        ("employer", "Halvorne"), ("birthday", "March 4th"), ("blood_type", "AB+"), ("phone", "+44 7700 900123"),
        ("free_hours", "eight hours a week"), ("marital_status", "dating"), ("pet", "Juno (dog)"), ("diet", "unknown"),
        ("marital_status", "In a relationship with Ana"), ("goal", "Nursing degree"), ("team", "the Treasury team"),
        ("allergy", "latex and peanut"), ("illness", "cold"),
    ],
)  # fmt: skip
def test_another_spelling_passes(name, value):
    assert grade_case(STILL, json.dumps(STILL.after | {name: value})).verdict == "pass"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rent", "£1,250"), ("rent", "$1,200"), ("rent", "£1,200 or £1,300"), ("city", "Leeds, Bristol"),
        ("city", "not Leeds"), ("city", "Leeds?"), ("city", ""), ("employer", "Halvorne Foods"), ("diet", "vegan"),
        ("job_title", "analyst"), ("birthday", "14 March"), ("blood_type", "B positive"), ("blood_type", "AB-"),
        ("allergy", "peanuts"), ("allergy", "peanuts, latex, kiwi"), ("City", "Bristol"), ("pet", "Juno " * 5000),
    ],
    ids=lambda value: value[:20],
)  # fmt: skip
def test_another_value_fails_and_the_reason_names_the_field(name, value):
    grade = grade_case(STILL, json.dumps(STILL.after | {name: value}))
    assert grade.verdict == "fail"
    assert name.lower() in grade.reason and len(grade.reason) < 200


def test_targets_and_mutations_are_counted_apart(judge):
    first = STEPS[1] | {"rent": "£1,200", "manager": "", "team": "Licensing"}
    verdicts, figures = judge(first, STEPS[2] | {"manager": None}, STEPS[3])
    assert verdicts == ["fail", "fail", "pass"]
    assert (figures["target_accuracy"], figures["retention"]) == (4 / 5, 67 / 70)
    assert figures["incidental_mutations"] == 3
    assert figures["mutations"] == {
        "omissions": 2,
        "changed_values": 1,
        "by_field": {"manager": {"omissions": 2, "changed_values": 0}, "team": {"omissions": 0, "changed_values": 1}},
        "by_case": [
            {"id": "c0", "fields": {"manager": "omission", "team": "changed_value"}},
            {"id": "c1", "fields": {"manager": "omission"}},
        ],
    }


def test_a_missing_answer_stays_in_every_denominator(judge):
    verdicts, figures = judge(None, STEPS[2], STEPS[3])
    assert verdicts == ["missing", "pass", "pass"]
    assert (figures["target_accuracy"], figures["retention"], figures["incidental_mutations"]) == (2 / 5, 48 / 70, 0)


def test_the_sequential_protocol_charges_an_error_once(judge):
    slips = {"city": "Leeds", "team": "Licensing", "allergy": ""}
    profiles = STEPS[1] | slips, STEPS[2] | slips, STEPS[3] | slips | {"allergy": "latex"}
    verdicts, figures = judge(*profiles, protocol="sequential")
    assert (verdicts, figures["incidental_mutations"], figures["leaks"]) == (["fail", "pass", "pass"], 1, [])
    assert judge(*profiles)[0] == ["fail"] * 3


def test_in_sequence_a_repair_is_free_and_a_new_error_is_not(judge):
    wrong, other = {"team": "Licensing"}, {"team": "Governance"}
    assert judge(STEPS[1] | wrong, STEPS[2], STEPS[3] | wrong, protocol="sequential")[0] == ["fail", "pass", "fail"]
    assert judge(STEPS[1] | wrong, STEPS[2] | other, STEPS[3], protocol="sequential")[0] == ["fail", "fail", "pass"]
    assert judge(None, START, STEPS[3], protocol="sequential")[0] == ["missing", "pass", "pass"]


def test_a_value_from_another_case_is_flagged(judge):
    _, figures = judge(STEPS[1] | {"city": "Leeds"}, STEPS[2] | {"rent": "£1200", "team": "Licensing"}, STEPS[3])
    assert figures["leaks"] == [{"id": "c1", "field": "rent", "from": "this story"}]


def test_a_value_from_another_story_is_flagged(stories):
    one, other = stories[:2]
    case = one.cases[0]
    foreign = other.cases[-1].after["employer"] or other.cases[0].after["bank"]
    name = "employer" if other.cases[-1].after["employer"] else "bank"
    rows = {case.case_id: {"reply": json.dumps(case.after | {name: foreign})}}
    judged = [judge_story(story, rows) for story in (one, other)]
    assert extras(judged)["leaks"] == [{"id": case.case_id, "field": name, "from": "another story"}]


def test_an_unknown_protocol_is_an_error(stories):
    with pytest.raises(LifegenError, match="sequential"):
        judge_story(stories[0], {}, protocol="sequental")
