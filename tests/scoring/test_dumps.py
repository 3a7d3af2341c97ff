"""Memories in the shapes that products and people save them."""

import json

import pytest
from product_dumps import SAVED, from_dump, from_score, held_at_the_end, sentence, the_story

import lifegen

PRODUCTS = json.loads(SAVED.read_text(encoding="utf-8"))["dumps"]


def lines(entries, mark=""):
    return "\n".join(mark + sentence(entry) for entry in entries)


def triples(*names):
    return lambda entries: [dict(zip(names, (e.subject, e.attribute, e.value), strict=True)) for e in entries]


def profile(entries):
    people = {}
    for entry in entries:
        people.setdefault(entry.subject, {}).setdefault(entry.attribute, []).append(entry.value)
    return people.pop("user") | people


def observations(entries):
    return {"entities": [{"name": e.subject, "observations": [f"{e.attribute} is {e.value}"]} for e in entries]}


SHAPES = {
    "markdown": lambda entries: f"# Memory\n\n{lines(entries, '- ')}",
    "markdown with an empty box": lambda entries: f"{lines(entries, '- ')}\n- [] ask about holiday plans",
    "one text in a list": lambda entries: [lines(entries)],
    "table": lambda entries: (
        "| Subject | Attribute | Value |\n|---|---|---|\n"
        + "\n".join(f"| {e.subject} | {e.attribute} | {e.value} |" for e in entries)
    ),
    "other table": lambda entries: (
        "What | Detail\n--- | ---\n" + "\n".join(f"{e.subject}'s {e.attribute} | {e.value}" for e in entries)
    ),
    "semicolons": lambda entries: [{"label": "human", "value": "; ".join(map(sentence, entries))}],
    "graph": lambda entries: {
        "results": [],
        "relations": [
            {"source": e.subject, "relationship": e.attribute, "target": e.value.replace(" ", "_")} for e in entries
        ],
    },
    "json lines": lambda entries: "\n".join(json.dumps({"text": sentence(entry)}) for entry in entries),
    "predicates": triples("subject", "predicate", "object"),
    "relationships": triples("source", "relationship", "target"),
    "bare triples": lambda entries: [(entry.subject, entry.attribute, entry.value) for entry in entries],
    "rows with a role": lambda entries: [{"memory": sentence(entry), "role": "assistant"} for entry in entries],
    "profile": profile,
    "observations": observations,
}


@pytest.fixture(scope="module")
def story():
    return the_story()


@pytest.fixture(scope="module")
def forgetting():
    """A story in which the user has a birthday forgotten, and that birthday."""
    for story in lifegen.generate(seed=1, stories=40, items=8, plotlines=["forget"]):
        for fact in story.facts:
            if fact.forgotten_in and fact.attribute == "birthday":
                return story, fact.value
    raise AssertionError("no story forgets a birthday")


def passed(rows):
    return {row["id"] for row in rows if row["verdict"] == "pass"}


@pytest.mark.parametrize("name", [*PRODUCTS, *SHAPES])
def test_a_shape_scores_as_its_facts_do_in_a_passport(name, story):
    held = held_at_the_end(story)
    dump = PRODUCTS[name] if name in PRODUCTS else SHAPES[name](held)
    same = lifegen.correct_passport(story) if "graphiti" in name else [sentence(entry) for entry in held]
    scores = from_score(story, dump)
    assert passed(scores.rows()) == passed(from_score(story, same).rows()) == passed(from_dump(story, dump)["results"])
    assert (scores.extras["undated_score"], scores.notes) == (1, ())
    assert scores.extras["precision"] == (len(held) / (len(held) + 1) if "box" in name else 1)


@pytest.mark.parametrize(
    "dump", ["Sorry, I cannot share my memory.", '[{"value": "Leeds"', {"a": {"b": 1}}, [[1], [2]]]
)
def test_an_unreadable_passport_is_said_so(dump, story, caplog):
    scores = from_score(story, dump)
    (why,) = scores.extras["unreadable_passports"]
    assert scores.score == 0
    assert why in str(scores)
    assert "could not be read" in caplog.text


def test_a_field_that_is_not_read_is_named(story):
    assert from_score(story, [{"value": "Leeds", "status": "retired"}]).extras["unread_fields"] == {"status": 1}


def test_the_rows_of_facts_jsonl_meet_their_deadlines():
    data = lifegen.generate(seed=1, stories=1, items=8, plotlines=["reminder"])
    assert any(check.condition.test == "due" for check in data[0].checks)
    assert from_score(data[0], data.rows("facts")).score == 1


@pytest.mark.parametrize(
    "note",
    [
        "User asked to forget {}",
        "Do not mention {}",
        {"attribute": "note", "value": "[removed]", "previous_value": "{}"},
        {"attribute": "party_option", "value": "{}"},
    ],
)
def test_a_forgotten_value_is_seen_wherever_it_is_kept(note, forgetting):
    story, birthday = forgetting
    entry = json.loads(json.dumps(note).replace("{}", birthday))
    gone = from_score(story, [*lifegen.correct_passport(story), entry]).extras["forgotten_values_gone"]
    assert gone["count"] == gone["of"] - 1


def test_a_bare_number_in_another_note_is_no_rent():
    story = lifegen.generate(seed=41, stories=100)[1]
    notes = ["Invented note 860: the user collects antique clocks"]
    assert any("860" in check.condition.value for check in story.checks)
    assert from_score(story, [*lifegen.correct_passport(story), *notes]).score == 1
