"""Letters between people: who writes how, and where a letter may name a value."""

import pytest
from making import stories_of

from lifegen.render import letters, mail
from lifegen.render.compiling import parts_of
from lifegen.render.deck import SecondBank
from lifegen.render.marks import plain
from lifegen.render.voices import VOICES


@pytest.fixture(scope="module")
def written():
    found, write = [], letters.write_letter

    def watched(writer, telling, scribe):
        letter = write(writer, telling, scribe)
        found.append((letter, writer, telling))
        return letter

    with pytest.MonkeyPatch.context() as patch:
        for module in (letters, mail):
            patch.setattr(module, "write_letter", watched)
        list(stories_of(7321, 8, edition=2))
    return found


def test_only_writers_with_that_voice_use_no_capitals(written):
    voices = [(letters.voice_of(writer), plain(letter.text).islower()) for letter, writer, _ in written]
    assert {voice for voice, _ in voices} == set(VOICES)
    assert all(lower == (voice.name == "lower-case") for voice, lower in voices)


def test_a_letter_tells_no_fact_but_its_writers(written):
    told = [(letter, writer, telling.claims["value"]) for letter, writer, telling in written if telling]
    assert told
    for letter, writer, claim in told:
        assert claim.who.name == writer.name
        assert claim.value.lower() in plain(letter.text).lower()


def test_a_value_and_its_day_stand_in_the_body_which_both_an_email_and_a_paste_keep():
    bank = SecondBank()
    sections = [name for name in bank.sections if name.partition(".")[2] in ("letter", "letter_changed")]
    assert sections
    for section in (*sections, "letter.whole", "letter.family"):
        for wording in bank.whole(section):
            parts = parts_of(wording)
            assert [part.count("{{ value }}") for part in parts] == [0, section in sections, 0, 0], wording.text
            assert [part.count("{{ day.on }}") for part in parts] == [0, section.endswith("_changed"), 0, 0]
