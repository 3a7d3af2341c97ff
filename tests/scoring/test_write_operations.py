from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lifegen

LEEDS = {"id": "m1", "subject": "user", "attribute": "city", "value": "Leeds", "valid_from": "2027-01-10"}
SESAME = {"id": "m2", "subject": "user", "attribute": "allergy", "value": "sesame"}
KIWI = {"id": "m3", "subject": "user", "attribute": "allergy", "value": "kiwi"}
PASSPORT = [LEEDS, SESAME, KIWI]


def test_operations_apply_in_order_and_an_update_keeps_what_it_does_not_name():
    applied = lifegen.apply_operations(
        PASSPORT,
        [
            {"op": "update", "id": "m1", "valid_until": "2027-03-13"},
            {"op": "delete", "id": "m3"},
            {"op": "ADD", "entry": {"attribute": "city", "value": "York", "valid_from": "2027-03-14"}},
        ],
    )
    assert applied.skipped == ()
    assert [
        (entry.id, entry.subject, entry.value, entry.valid_from, entry.valid_until) for entry in applied.passport
    ] == [
        ("m1", "user", "Leeds", date(2027, 1, 10), date(2027, 3, 13)),
        ("m2", "user", "sesame", None, None),
        ("m4", "user", "York", date(2027, 3, 14), None),
    ]
    assert "valid_until" not in LEEDS
    assert lifegen.apply_operations(applied.rows(), []).passport == applied.passport


def test_an_entry_can_be_named_by_its_fields():
    operations = [
        {"op": "update", "subject": "User", "attribute": "city", "value": "York"},
        {"op": "delete", "attribute": "allergy", "value": "kiwi"},
    ]
    assert [entry.value for entry in lifegen.apply_operations(PASSPORT, operations).passport] == ["York", "sesame"]


@pytest.mark.parametrize(
    ("operation", "cause"),
    [
        ("delete everything", "must be an object"),
        ({"op": "merge", "id": "m1"}, "add, update or delete"),
        ({"op": "delete"}, "names no entry"),
        ({"op": "delete", "id": "m9"}, "no entry has the id"),
        ({"op": "delete", "attribute": "allergy"}, "exactly one"),
        ({"op": "delete", "attribute": "city", "value": "York"}, "exactly one"),
        ({"op": "add", "attribute": "city"}, "needs a value"),
        ({"op": "add", "id": "m1", "value": "York"}, "is taken"),
        ({"op": "add", "value": [["York"]]}, "must be text"),
        ({"op": "add", "value": "x" * 10_001}, "characters long"),
        ({"op": "update", "id": "m1", "value": "York", "valid_until": "2027-02-30"}, "real date"),
        ({"op": "update", "id": "m1", "value": "York", "valid_until": "2027-01-09"}, "is before"),
    ],
)
def test_a_bad_operation_is_skipped_whole_and_says_why(operation, cause):
    applied = lifegen.apply_operations(PASSPORT, [operation])
    assert applied.passport == lifegen.apply_operations(PASSPORT, []).passport
    assert len(applied.skipped) == 1
    assert cause in applied.skipped[0]


VALUES = st.sampled_from(["add", "update", "delete", "m1", "m2", "city", "2027-01-01", "2028-02", "", None, 7, [], {}])
FIELDS = st.dictionaries(st.sampled_from([*LEEDS, "valid_until", "entry", "op"]), VALUES)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.builds(lambda op, rest: {"op": op} | rest, st.sampled_from(["add", "update", "delete"]), FIELDS)))
def test_no_operations_corrupt_a_passport(operations):
    passport = lifegen.apply_operations(PASSPORT, operations).passport
    assert len({entry.id for entry in passport}) == len(passport)
    for entry in passport:
        assert entry.value
        assert (entry.valid_from or date.min) <= (entry.valid_until or date.max)


@pytest.mark.parametrize("arguments", [(None, []), ([], "[]"), ([], {"op": "add"}), ([7], [])])
def test_arguments_of_the_wrong_shape_are_an_error(arguments):
    with pytest.raises(lifegen.LifegenError):
        lifegen.apply_operations(*arguments)


def test_batches_are_of_one_story_and_not_of_a_dataset(tiny):
    with pytest.raises(lifegen.LifegenError, match="story must be a Story, not <Dataset"):
        lifegen.batches(tiny)
    with pytest.raises(lifegen.LifegenError, match="story must be a Story, not <Dataset"):
        lifegen.score_batch(tiny, lifegen.batches(tiny[0])[0], [])
