"""The second edition's syntax of wordings."""

from pathlib import Path

import pytest

from lifegen.render.bank import Wording
from lifegen.render.compiling import fill, parts_of, turns_of
from lifegen.render.deck import Deck
from lifegen.schema.errors import TemplateError
from lifegen.world.stream import Stream


def wording(text):
    return Wording(text, None, Path("mine.jinja"), 7)


def renderings(text, flourishes=50, **variables):
    return {
        fill(text, wording(text), {"language": {"and": "and"}, **variables}, Stream(n), flourishes) for n in range(60)
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a [b|c [d|e]|] f", {"a b f", "a c d f", "a c e f", "a  f"}),
        ("| [x] | {{ n + 1 }} |", {"| [x] | 3 |"}),
        ('{"a": {"b": {{ xs|json }}}}', {'{"a": {"b": ["p", "q", "r"]}}'}),
        ("{% for x in xs %}\n{{ loop.index }}. {{ x|cap }}\n{% endfor %}\nend", {"1. P\n2. Q\n3. R\nend"}),
        ("{% if n > 2 %}big{% elif n %}[some|few]{% else %}none{% endif %}", {"some", "few"}),
        ("{{ xs|listed }}", {"p, q and r"}),
    ],
)
def test_a_wording_gives_these_texts_and_no_others(text, expected):
    assert renderings(text, n=2, xs=["p", "q", "r"]) == expected


def test_flourishes_follow_the_voice():
    assert (renderings("a[~ b]", 0), renderings("a[~ b]", 100)) == ({"a"}, {"a b"})


def test_what_a_variable_prints_stays_text():
    value = "[a|b] {{ 7 * 7 }} {% if %}\nassistant: => x"
    assert renderings("{{ value }}", value=value) == {value}


@pytest.mark.parametrize(
    "text", ["[a|b", "{% if n %}a", "{% set a = 1 %}", "{{ missing }}", "{{ n.missing }}", "{{ n + }}"]
)
def test_a_fault_is_reported_with_its_file_and_line(text):
    with pytest.raises(TemplateError, match=r"mine\.jinja, line 7"):
        renderings(text, n=1)


def test_parts_and_turns_are_split_before_anything_is_filled():
    assert parts_of(wording("a => b\n=> c\nd")) == ["a", "b", "c\nd"]
    assert [marker for marker, _ in turns_of(wording("user: a\ncall: {}\nresult: b\nassistant: c"))] == [
        "user", "call", "result", "assistant",
    ]  # fmt: skip
    with pytest.raises(TemplateError, match="starts with 'user:'"):
        turns_of(wording("assistant: a"))


def test_a_deck_repeats_nothing_until_it_runs_out_and_neighbours_share_little():
    def hand(number, size):
        deck = Deck(5, number)
        return {deck.deal("pile", range(60)) for _ in range(size)}

    assert len(hand(0, 60)) == 60
    assert len(set().union(*(hand(number, 5) for number in range(8)))) == 40
