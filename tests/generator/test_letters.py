"""Letters between people: who writes how, and what the assistant says that they hold."""

import pytest
from making import stories_of

from lifegen.render import letters, mail
from lifegen.render.deck import SecondBank
from lifegen.render.marks import plain
from lifegen.render.voices import VOICES


@pytest.fixture(scope="module")
def written():
    found, write = [], letters.write_letter

    def watched(writer, reader, telling, scribe, **options):
        letter = write(writer, reader, telling, scribe, **options)
        found.append((letter, letters.style_of(writer, scribe), telling, options.get("in_chat", False)))
        return letter

    with pytest.MonkeyPatch.context() as patch:
        for module in (letters, mail):
            patch.setattr(module, "write_letter", watched)
        list(stories_of(7321, 8, edition=2))
    return found


def test_every_voice_has_a_style_with_news_of_its_own():
    assert sorted(style.voice for style in letters.STYLES) == sorted(voice.name for voice in VOICES)
    assert all(len(SecondBank().whole(style.news)) >= 60 for style in letters.STYLES)


def test_only_hurried_writers_use_no_capitals(written):
    assert {style for _, style, _, _ in written} == set(letters.STYLES)
    assert all(plain(letter.text).islower() == (style.name == "hurried") for letter, style, _, _ in written)


def test_a_summary_covers_the_paragraph_with_a_fact_and_never_opens_with_it(written):
    topics = set(SecondBank().language["gists"].values())
    told = [letter.gists for letter, _, telling, in_chat in written if telling and in_chat]
    assert told
    assert all(len(gists) == 3 and gists[0] not in topics and topics & set(gists) for gists in told)
