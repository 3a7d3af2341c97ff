from html.parser import HTMLParser

from attrs import evolve
from report_systems import MARKUP, with_markup

import lifegen
from lifegen.schema.notebook import MOST_ITEMS


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, text):
        self.texts.append(text)


def test_a_story_shows_its_probes_and_its_items_with_mentions_marked_and_markup_as_text(tiny):
    story = with_markup(tiny[0])
    shown = Parsed(story._repr_html_())
    text = "".join(shown.texts)
    assert all(turn.text in text for item in story.items for turn in item.turns)
    assert all(probe.question in text and probe.reference in text for probe in story.probes)
    assert "mark" in shown.tags
    assert not {"script", "img"} & set(shown.tags)


def test_a_long_story_says_what_it_leaves_out(tiny):
    shown = Parsed(evolve(tiny[0], items=tiny[0].items[:1] * 1000, probes=())._repr_html_())
    assert f"The first {MOST_ITEMS} of 1,000 items" in shown.texts
    assert shown.tags.count("tr") == MOST_ITEMS + 2


def test_scores_show_their_headline_and_a_row_for_each_group(tiny):
    scores = lifegen.score(tiny, "ask", [{"id": probe.probe_id, "reply": probe.reference} for probe in tiny[0].probes])
    texts = Parsed(scores._repr_html_()).texts
    assert texts[0] == str(scores).splitlines()[0]
    for kind, part in scores.groups.items():
        assert texts[texts.index(kind) + 1] == f"{part.score:.3f}"
    assert MARKUP in "".join(Parsed(evolve(scores, extras={MARKUP: 1})._repr_html_()).texts)
