import pytest

from lifegen.scoring.jsontext import MAX_NESTING, MAX_REPLY_CHARACTERS, Unreadable, extract_json

PROFILE = '{"city": "Tartu", "note": "a } and a \\" and <think>"}'


@pytest.mark.parametrize(
    "wrapping",
    [
        "%s",
        "```json\n%s\n```",
        "Here it is [updated], as in {name}: %s Let me know [1] if {} is better.",
        '<think>Perhaps {"city": "Riga", "note": "a first try that is long enough"}</think>\n%s',
        'Before: {"city": "Riga", "note": "an earlier state of the profile"}\nAfter: %s',
    ],
)
def test_the_answer_is_found(wrapping):
    assert extract_json(wrapping % '{"city": "Tartu", "note": "a } and a \\""}')["city"] == "Tartu"


def test_bare_json_may_quote_a_think_tag():
    assert extract_json(PROFILE)["note"].endswith("<think>")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("No JSON here.", "holds no JSON"),
        ('<think>{"city": "Riga"}', "holds no JSON"),
        ('[{"city": "Tartu"}, {"city": "Ri', "broken"),
        ("[" * (MAX_NESTING + 1) + "]" * (MAX_NESTING + 1), "nested"),
        ("{}" + " " * MAX_REPLY_CHARACTERS, "limit"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_refused(text, cause):
    with pytest.raises(Unreadable, match=cause):
        extract_json(text)
