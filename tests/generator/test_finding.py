"""The quick pass that rules phrases out."""

import re
from itertools import product

from lifegen.render.finding import Phrases

PHRASES = ["leeds", "st. ives", "£1,200", "zoë", "são paulo", "東京", "a+", "o'neill", "x_y", "+44 7700"]
EDGES = ["", " ", "-", "é", "a", "7", "_", "\ue003", "\n"]


def test_no_phrase_that_stands_whole_is_ruled_out():
    phrases = Phrases(PHRASES)
    texts = [(phrase, before + phrase + after) for before, phrase, after in product(EDGES, PHRASES, EDGES)]
    whole = [(phrase, text) for phrase, text in texts if re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text)]
    assert {phrase for phrase, _ in whole} == set(PHRASES)
    assert [text for phrase, text in whole if phrase not in phrases.maybe_in(text)] == []


def test_case_is_ignored_and_parts_of_words_are_ruled_out():
    assert Phrases(["leeds", "york", "bath"]).maybe_in("LEEDS, Yorkshire") == ["leeds"]
