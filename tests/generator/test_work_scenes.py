"""The scenes of work, money and paperwork: every wording renders, and the answers hold when worked out another way."""

import json
import re
from datetime import datetime

import pytest

from lifegen.render.deck import Deck, SecondBank, props_of
from lifegen.render.marks import plain
from lifegen.render.scribe import Life, Scribe
from lifegen.render.voices import VOICES
from lifegen.scenes.setting import Character, Setting
from lifegen.scenes.work import SCENES
from lifegen.scenes.work.drawing import percent
from lifegen.world.regions import REGIONS
from lifegen.world.stream import Stream

BANK = SecondBank()
BY_NAME = {scene.name: scene for scene in SCENES}
CAST = [Character(name, "Roe", "colleague", "she", "her", "her") for name in ("Ana", "Bea", "Cat", "Dee", "Eve")]


def setting_at(seed):
    others = tuple(CAST[1:])
    return Setting(datetime(2025, 12, 1 + seed % 31, 9), REGIONS[seed % 4], CAST[0], others, others, others)


def planned(name, seed):
    return BY_NAME[name].plan(setting_at(seed), props_of(name), Stream(name, seed))


def many(name):
    return [planned(name, seed) for seed in range(60)]


def rendered(name, wording, seed):
    scribe = Scribe(Life(BANK, Deck(seed, 0), VOICES[1], ["Orvik"], ""), setting_at(seed), Stream(wording.line, seed))
    return [(speaker, plain(text)) for speaker, text in scribe.dialogue(wording, planned(name, seed))]


@pytest.mark.parametrize("name", BY_NAME)
def test_every_wording_renders_with_no_syntax_left(name):
    for wording in (*BANK.whole(f"scene.{name}"), *BANK.whole(f"scene.{name}.more")):
        for seed in range(4):
            for speaker, text in rendered(name, wording, seed + wording.line):
                if text.startswith('{"'):
                    assert set(json.loads(text)) == {"tool", "arguments"} or speaker == "third_party"
                assert text
                assert not re.search(r"\{\{|\{%|\[[^]\n]*\||<<|>>|\n\n\n|\{'|<built-in", text), (wording.line, text)


def test_percentages_round_halves_away_from_zero():
    assert [percent(*pair) for pair in ((1, 8), (-1, 8), (1, 3), (2, 3), (0, 5))] == [13, -13, 33, 67, 0]


def test_actions_fall_due_on_working_days_of_the_coming_week():
    for seed, plan in enumerate(many("meeting_notes")):
        days = [action["due"] for action in plan["by_day"]]
        assert days == sorted(days)
        assert all(day.weekday() < 5 and 0 < (day - setting_at(seed).at.date()).days < 7 for day in days)


def test_each_comment_is_counted_once():
    for plan in many("survey_comments"):
        numbers = [number for theme in plan["themes"] for number in theme["numbers"]] + plan["happy"]
        assert sorted(numbers) == list(range(1, plan["total"] + 1))
        assert [len(theme["numbers"]) for theme in plan["themes"]] == [theme["count"] for theme in plan["themes"]]
