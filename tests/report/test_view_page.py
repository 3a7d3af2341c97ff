import re
from datetime import date

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from lifegen.report.passages import cut, passages_of
from lifegen.report.picture import Axis, axis_of, rows_of
from lifegen.report.questions import case_question, questions_of
from lifegen.report.view import MOST_FILLER_ITEMS, choose, view_page
from lifegen.schema.rows import Mention


@pytest.fixture(scope="module")
def stories(paired):
    return list(paired)


def story_ids(page):
    return re.findall(r'<option value="([0-9a-f]{16})"', page)


def test_the_page_says_how_many_stories_it_shows(lifegen_cli, tiny, tiny_folder, tmp_path):
    out = tmp_path / "new" / "view.html"
    result = lifegen_cli("view", tiny_folder, "--out", out, "--stories", 3)
    page = out.read_text(encoding="utf-8")
    assert "3 of 4 stories" in result.stdout
    assert "Showing 3 of 4 stories" in page
    assert story_ids(page) == [story.story_id for story in tiny[:3]]


def test_stories_are_chosen_by_id_or_position(lifegen_cli, tiny, tiny_folder, tmp_path):
    lifegen_cli("view", tiny_folder, "--out", tmp_path / "v.html", "--story", tiny[3].story_id, "--story", 1)
    assert story_ids((tmp_path / "v.html").read_text(encoding="utf-8")) == [tiny[3].story_id, tiny[1].story_id]


def test_a_story_brings_its_twin_if_the_dataset_has_it(paired, stories):
    assert choose(paired, 3) == [stories[:2], stories[2:]]
    assert choose(paired[:3], 3) == [stories[:2], stories[2:3]]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--out", "v.html", "--story", "nobody"], "no story 'nobody'"),
        (["--out", "v.html", "--stories", "0"], "--stories"),
        (["--out", "data"], "cannot write"),
        (["--out", "data/items.jsonl"], "not an HTML file"),
    ],
)
def test_a_mistake_is_named_and_harms_nothing(lifegen_cli, tiny_folder, snapshot_of, monkeypatch, words, cause):
    monkeypatch.chdir(tiny_folder.parent)
    before = snapshot_of(tiny_folder.parent)
    result = lifegen_cli("view", tiny_folder, *words)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert snapshot_of(tiny_folder.parent) == before


@given(st.text(max_size=12), st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)), max_size=4))
def test_cutting_at_overlapping_mentions_keeps_the_text_and_labels_each_once(text, spans):
    spans = [(start, end) for start, end in spans if start < end <= len(text)]
    mentions = [
        Mention("s", "i", 0, start, end, text[start:end], "user", "city", "x", "stated") for start, end in spans
    ]
    pieces = list(cut(text, mentions))
    assert "".join(piece.text for piece in pieces) == text
    assert sorted((each.start, each.end) for piece in pieces for each in piece.ending) == sorted(spans)


def test_a_trap_points_only_at_earlier_items_that_name_it(stories):
    placed = 0
    for story in stories:
        for probe, question in zip(story.probes, questions_of(story, "ask", passages_of(story)), strict=True):
            for trap in question.traps:
                for item in (story.items[number - 1] for number in trap.numbers):
                    assert item.at < probe.asked_at
                    assert trap.value in {each.value for each in story.mentions if each.item_id == item.item_id}
                    placed += 1
    assert placed > 20


def test_a_read_is_drawn_on_the_day_that_it_asks_about(stories):
    reads = [(read, key) for s in stories for read, key in zip(s.reads, questions_of(s, "read", {}), strict=True)]
    for read, key in reads:
        if read.kind in ("first_day", "last_day", "past_day", "booked_change"):
            assert [e.value for e in key.memory if e.subject == read.subject and e.holds_on(key.day)] == [read.answer]
        elif read.kind == "came_first":
            assert (key.day, len(key.memory)) == (None, 2)
    assert {read.kind for read, _ in reads} >= {"first_day", "past_day", "came_first"}


def test_a_failed_case_keeps_the_trap_that_a_reply_fell_for_and_drops_the_rest(stories):
    story = stories[0]
    passages, case = passages_of(story), max(story.cases, key=lambda case: len(case.item_ids))
    lure = next(
        mention
        for mention in story.mentions
        if mention.item_id in case.item_ids
        and mention.attribute in case.after.keys() - case.targets
        and mention.value != case.after[mention.attribute]
    )
    for slips, is_shown in ((None, True), ([], False), ([(lure.attribute, lure.value)], True)):
        assert (lure.value in {trap.value for trap in case_question(case, story, passages, slips).traps}) == is_shown


def test_the_picture_has_every_told_fact_and_no_bar_covers_another(stories):
    for story in stories:
        rows = rows_of(story, passages_of(story), axis_of(story))
        standing = [bar for row in rows for bar in row.bars if bar.state != "retracted"]
        assert len(standing) == sum(bool(fact.told_in) for fact in story.facts)
        for row in rows:
            ends = {}
            for bar in sorted(row.bars, key=lambda bar: bar.x):
                assert ends.get(bar.lane, 0) <= bar.x + 0.011
                ends[bar.lane] = bar.x + bar.width
            assert max(ends.values(), default=0) <= 100.011


def test_a_long_story_drops_filler_and_says_so_but_keeps_its_evidence(tiny):
    story = tiny[0]
    filler = tuple(evolve(story.items[0], item_id=f"filler{n}") for n in range(MOST_FILLER_ITEMS + 500))
    story = evolve(story, items=filler + story.items)
    page = view_page(tiny, [[story]])
    shown = set(map(int, re.findall(r'data-number="(\d+)"', page)))
    assert f"{len(story.items) - len(shown)} filler items are left out" in page
    assert len(story.items) - len(shown) >= 500
    assert shown >= {story.timeline.position(item_id) + 1 for check in story.checks for item_id in check.evidence}


def test_evidence_that_names_no_value_is_never_hidden_as_filler(stories):
    story = stories[0]
    item_id = story.checks[0].evidence[0]
    bare = evolve(story, mentions=tuple(each for each in story.mentions if each.item_id != item_id))
    assert passages_of(bare)[item_id].tells_unmarked
    assert not all(passage.tells_unmarked for passage in passages_of(story).values() if passage.mentions)


@pytest.mark.parametrize(
    ("last", "labels"),
    [(date(2027, 3, 20), ["Jan 2027", "Feb", "Mar"]), (date(2029, 12, 1), ["Jan 2027", "Jul", "Jan 2028"])],
)
def test_ticks_fall_on_round_months(last, labels):
    axis = Axis(date(2026, 12, 20), last)
    assert [label for _, label in axis.ticks[:3]] == labels
    assert axis.ticks[0][0] == axis.x(date(2027, 1, 1))
