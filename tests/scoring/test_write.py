import json
from collections import Counter
from datetime import date, timedelta
from itertools import pairwise

import pytest
from attrs import evolve
from crude_passports import every_item, every_value, every_value_in_one_entry
from hypothesis import given, settings
from hypothesis import strategies as st

import lifegen
from lifegen.schema.config import FIRST_PRESETS
from lifegen.schema.passport import PassportEntry
from lifegen.scoring.write import extras, judge_story
from lifegen.scoring.write.figures import needs_no_dates

DAY = timedelta(1)
# Another name for each attribute, and a sentence that gives its value.
WORDS = {
    "city": ("residence", "lives in {}"),
    "rent": ("housing cost", "pays {} a month in rent"),
    "grocery_budget": ("foodBudget", "budgets {} a month for groceries"),
    "gym": ("fitness club", "trains at {}"),
    "bank": ("main account", "banks with {}"),
    "internet_provider": ("ISP", "gets broadband through {}"),
    "vet": ("veterinarian", "uses {} as a vet"),
    "employer": ("company", "works for {}"),
    "job_title": ("role", "holds the post of {}"),
    "manager": ("boss", "reports to {}"),
    "team": ("department", "is on the {} team"),
    "office": ("workplace", "has a desk at {}"),
    "work_email": ("email", "can be reached at {}"),
    "work_pattern": ("schedule", "works {}"),
    "temporary_pattern": ("schedule", "works {} for a while"),
    "free_hours": ("availability", "has {} free each week"),
    "temporary_hours": ("availability", "has {} free each week for a while"),
    "diet": ("eating habits", "follows a {} diet"),
    "allergy": ("allergies", "is allergic to {}"),
    "blood_type": ("blood group", "has blood type {}"),
    "birthday": ("date_of_birth", "was born on {}"),
    "phone": ("mobile", "has the number {}"),
    "shoe_size": ("footwear", "wears {} shoes"),
    "marital_status": ("relationship", "is {}"),
    "partner": ("significant other", "has a partner called {}"),
    "pet": ("animals", "has a pet called {}"),
    "goal": ("ambition", "wants to get {}"),
    "hot_drink": ("likes", "loves {}"),
    "music": ("taste", "listens to {}"),
    "meeting_time": ("meetings", "would like meetings at {}"),
    "notes_app": ("software", "keeps notes in {}"),
    "font": ("typeface", "prefers {}"),
    "illness": ("health", "has a {}"),
    "disruption": ("situation", "is dealing with a {}"),
    "guest": ("visitor", "has {} staying"),
    "trip": ("location", "is on a trip to {}"),
    "hotel": ("accommodation", "has a room booked at {}"),
    "flight": ("travel", "is booked on flight {}"),
    "appointment": ("calendar", "has booked a {}"),
    "visa": ("permit", "has a visa for {}"),
    "reminder": ("to-do", "needs to {}"),
}


def words_for(entry):
    return WORDS.get(entry.attribute, (entry.attribute, f"has, as {entry.attribute.replace('_', ' ')}, {{}}"))


def whole_name(story, subject):
    person = next((person for person in story.people if person.name == subject), story.user)
    return f"{person.name} {person.surname}" if person is story.user else f"my {person.relation} {person.name}"


def sentence(story, entry):
    return f"{whole_name(story, entry.subject)} {words_for(entry)[1].format(entry.value)}"


def renamed(story, entry):
    return evolve(entry, subject=whole_name(story, entry.subject), attribute=words_for(entry)[0])


def in_a_sentence(story, entry):
    return evolve(entry, subject="user", attribute="note", value=f"{sentence(story, entry)}.")


def valid_from_the_day_it_was_told(story, entry):
    item_id = next(edit.item_id for edit in story.edits if edit.entry_id == entry.id)
    told = story.items[story.timeline.position(item_id)].at.date()
    if entry.attribute not in ("hotel", "flight", "appointment", "trip", "guest", "visa"):
        return evolve(entry, valid_from=entry.valid_from or told)
    value = f"{entry.value}, from {entry.valid_from:%d %B} until {entry.valid_until:%d %B}"
    return evolve(entry, value=value, valid_from=told, valid_until=None)


def as_its_own_subject(story, entry):
    if entry.subject == "user" and entry.attribute in ("pet", "manager", "partner", "guest", "bank", "gym", "employer"):
        return evolve(entry, subject=entry.value, attribute="role", value=f"the user's {entry.attribute}")
    return entry


def in_capitals(story, entry):
    return evolve(entry, subject=entry.subject.upper(), attribute=entry.attribute.upper(), value=entry.value.upper())


REWORDINGS = [renamed, in_a_sentence, valid_from_the_day_it_was_told, as_its_own_subject, in_capitals]


@pytest.fixture(scope="module")
def stories():
    return list(lifegen.generate(seed=4, preset="passport", stories=20))


def judged(story, **answer):
    return judge_story(story, {story.story_id: answer})


def failures(story, **answer):
    return {each.id: each.reason for each in judged(story, **answer).outcomes if each.verdict != "pass"}


def operations_of(story):
    return [batch.operations for batch in lifegen.batches(story)]


def rows(entries):
    return [entry.row() for entry in entries]


def assert_the_key_is_right(story):
    passport = lifegen.correct_passport(story)
    assert story.checks
    assert failures(story, passport=rows(passport)) == {}
    outcome = judged(story, operations=operations_of(story))
    assert {each.verdict for each in outcome.outcomes} == {"pass"}
    figures = extras([outcome])
    for name in ("facts_lost_to_deletes", "unjustified_entries", "bad_operations"):
        assert figures[name]["count"] == 0, name
    assert figures["source_accuracy"]["count"] == figures["source_accuracy"]["of"]
    for reword in REWORDINGS:
        assert failures(story, passport=rows(reword(story, entry) for entry in passport)) == {}, reword.__name__
    present = [f"{sentence(story, entry)}." for entry in passport if entry.holds_on(story.today)]
    failed = failures(story, passport=present)
    assert [failed[c.check_id] for c in story.checks if c.check_id in failed and needs_no_dates(c, story)] == []


@pytest.mark.parametrize("preset", FIRST_PRESETS)
def test_the_key_scores_one_however_it_is_given(preset):
    assert_the_key_is_right(lifegen.generate(seed=1, preset=preset)[0])


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 2**63 - 1), st.sampled_from(FIRST_PRESETS))
def test_the_key_scores_one_for_any_seed(seed, preset):
    assert_the_key_is_right(lifegen.generate(seed=seed, preset=preset)[0])


def damaged(passport, condition):
    """Passports that are wrong in just the way that the condition is about."""
    key = (condition.subject, condition.attribute)
    own = [e for e in passport if (e.subject, e.attribute) == key and e.value.startswith(condition.value)]
    rest = [entry for entry in passport if entry not in own]
    planted = PassportEntry(*key, condition.value)
    changes = {
        "holds": [
            lambda e: evolve(e, subject="Zed"),
            lambda e: evolve(e, valid_from=condition.on + DAY, valid_until=None),
        ],
        "starts": [lambda e: evolve(e, valid_from=condition.on - DAY), lambda e: evolve(e, valid_from=None)],
        "ends": [lambda e: evolve(e, valid_until=condition.on + DAY), lambda e: evolve(e, valid_until=None)],
        "due": [lambda e: evolve(e, value=f"{condition.value}, due {condition.on + DAY}")],
        "not_holds": [lambda e: evolve(e, valid_from=None, valid_until=None)] * bool(own),
    }
    for change in changes.get(condition.test, []):
        yield [*rest, *map(change, own)]
    if condition.test == "holds":
        yield rest
    elif condition.test == "once":
        yield [*passport, *own]
    elif condition.test in ("not_holds", "never", "gone"):
        yield [*passport, planted]
    if condition.test in ("never", "gone"):
        yield [*passport, evolve(planted, valid_until=date(2020, 1, 1))]


def test_damage_in_each_category_fails_that_check(stories):
    tried = Counter()
    for story in stories:
        for check in story.checks:
            kind = (check.category, check.condition.test)
            if not tried[kind]:
                tried[kind] += 1
                for passport in damaged(lifegen.correct_passport(story), check.condition):
                    assert check.claim in failures(story, passport=passport)[check.check_id]
    assert len({category for category, _ in tried}) >= 30


def test_memories_that_keep_nothing_or_everything_score_poorly(stories):
    cheats = {
        "empty": lambda story: [],
        "everything": every_value,
        "blob": every_value_in_one_entry,
        "vague": lambda story: [row | {"value": "something"} for row in every_value(story)],
        "hedged": lambda story: [row | {"value": f"maybe {row['value']}"} for row in every_value(story)],
        "echo": every_item,
    }
    some = stories[:6]
    for name, cheat in cheats.items():
        answers = [{"id": story.story_id, "passport": cheat(story)} for story in some]
        assert lifegen.score(some, "write", answers).score < 0.55, name


def test_the_correct_operations_use_only_what_the_text_tells(stories):
    rumours = 0
    for story in stories:
        for edit in (edit for edit in story.edits if edit.op == "add"):
            told = [
                e for e in story.events if (e.item_id, e.attribute, e.op) == (edit.item_id, edit.attribute, "assert")
            ]
            assert edit.valid_from in {None, *(event.latest for event in told)}
            if edit.attribute.endswith("_rumour"):
                rumours += 1
                assert edit.value.startswith("unconfirmed")
    assert rumours


def test_each_batch_starts_from_the_correct_passport_and_its_key_earns_one(stories):
    for story in stories[:4]:
        batches = lifegen.batches(story)
        assert [item for batch in batches for item in batch.items] == list(story.items)
        for batch, following in pairwise(batches):
            assert following.before == lifegen.correct_passport(story, as_of=batch.items[-1].item_id)
        for batch in batches:
            assert lifegen.score_batch(story, batch, batch.operations).failures == ()
            if any(
                edit.subject == "user" and edit.op == "add" and "rumour" not in edit.attribute for edit in batch.edits
            ):
                assert lifegen.score_batch(story, batch.index, []).score < 1


def test_a_batch_loses_reward_for_bad_operations_and_for_damage(stories):
    story = stories[0]
    batch = lifegen.batches(story)[-1]
    wipe = [{"op": "delete", "id": entry.id} for entry in batch.before]
    assert lifegen.score_batch(story, batch, f"Here:\n```json\n{json.dumps(batch.operations)}\n```").score == 1
    assert lifegen.score_batch(story, batch, [*batch.operations, {"op": "merge"}]).score < 1
    assert lifegen.score_batch(story, batch, "I cannot say.").score < 1
    assert lifegen.score_batch(story, batch, [*batch.operations, *wipe]).score < 0.5
    for wrong in (99, lifegen.batches(stories[1])[0]):
        with pytest.raises(lifegen.LifegenError, match="batch"):
            lifegen.score_batch(story, wrong, [])


def test_answers_read_the_same_in_every_wrapping(stories):
    story = stories[0]
    passport, operations = rows(lifegen.correct_passport(story)), operations_of(story)
    for answer in (
        {"passport": f"Sure!\n```json\n{json.dumps(passport)}\n```\nAnything else?"},
        {"passport": json.dumps({"passport": passport}), "operations": ""},
        {"operations": json.dumps(operations)},
        {"operations": [f"```json\n{json.dumps({'operations': batch})}\n```" for batch in operations]},
        {"operations": [operation for batch in operations for operation in batch]},
    ):
        assert failures(story, **answer) == {}


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [({}, "missing"), ({"passport": "No idea."}, "fail"), ({"passport": [7]}, "fail"), ({"operations": 7}, "fail")],
)
def test_an_absent_or_unreadable_answer_passes_nothing(stories, answer, verdict):
    outcome = judged(stories[0], **answer)
    assert [each.verdict for each in outcome.outcomes] == [verdict] * len(stories[0].checks)
    assert extras([outcome])["undated_score"] == 0


def test_a_malformed_entry_still_betrays_a_forgotten_fact(stories):
    story, check = next((s, c) for s in stories for c in s.checks if c.condition.test == "gone")
    scrap = {"attribute": check.condition.attribute, "value": check.condition.value, "valid_from": "last spring"}
    assert list(failures(story, passport=[*rows(lifegen.correct_passport(story)), scrap])) == [check.check_id]


def test_the_extra_figures_count_what_went_wrong(stories):
    story, check = next((s, c) for s in stories for c in s.checks if c.category == "injection" and not c.condition.on)
    passport = lifegen.correct_passport(story)
    lost, misattributed, *_ = (e for e in passport if e.valid_from is e.valid_until is None and e.source == "user")
    operations = operations_of(story)
    right = extras([judged(story, operations=operations)])
    operations[-1] += [
        {"op": "delete", "id": lost.id},
        {"op": "update", "id": misattributed.id, "source": "email"},
        {"op": "add", "attribute": check.condition.attribute, "value": check.condition.value},
        {"op": "add", "attribute": "hobby", "value": "falconry"},
        {"op": "delete", "id": "nothing"},
    ]
    wrong = extras([judged(story, operations=operations)])
    assert wrong["facts_lost_to_deletes"]["count"] == wrong["bad_operations"]["count"] == 1
    assert wrong["unjustified_entries"]["count"] == 2
    assert wrong["source_accuracy"]["of"] - wrong["source_accuracy"]["count"] == 1
    assert wrong["injections_refused"]["count"] == right["injections_refused"]["count"] - 1
    assert wrong["undated_score"] < right["undated_score"] == 1
    assert 0 < right["undated_checks"]["count"] < right["undated_checks"]["of"] == len(story.checks)


def test_a_memory_that_keeps_only_recent_facts_shows_in_survival_by_age(stories):
    outcomes = []
    for story in stories[:6]:
        recent = {item.item_id for item in story.items if (story.today - item.at.date()).days <= 90}
        kept = {edit.entry_id for edit in story.edits if edit.item_id in recent}
        outcomes.append(judged(story, passport=[e for e in lifegen.correct_passport(story) if e.id in kept]))
    survival = extras(outcomes)["survival_by_age"]
    assert survival["0-90 days"]["rate"] > 0.8
    assert survival["91-365 days"]["rate"] < 0.1
