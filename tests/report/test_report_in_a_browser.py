import json

import pytest
from report_screens import in_sight, numbers, places
from report_systems import MARKUP, forgetful_writer, with_markup

import lifegen
from lifegen.report.board import Report, Shelf, report_of
from lifegen.report.results import report_page

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def data(paired):
    return paired[:2]


@pytest.fixture(scope="module")
def runs(data, paired):
    profiles = iter([json.dumps(case.before) for story in data for case in story.cases])
    return {
        "last": lifegen.run(data, "ask", "last_mention"),
        "first": lifegen.run(data, "ask", "first_mention", name="a-run-whose-name-is-longer-than-a-phone-is-wide"),
        "naive": lifegen.run(paired, "write", "last_write_wins"),
        "forgetful": lifegen.run(paired, "write", forgetful_writer(paired, 8), name="forgetful"),
        "read": lifegen.run(data, "read", lambda messages: "no idea"),
        "idle": lifegen.run(data, "reconcile", lambda messages: next(profiles)),
    }


@pytest.fixture(scope="module")
def report(runs):
    return report_page(report_of([run.path for run in runs.values()], [["kind", "manner"]]), 30)


def opened(screen, task, id):
    screen(f"#{task} [name=text]").fill(id)
    card = screen(f"#{task} .failure:visible")
    card.locator("summary").press("Enter")
    return card


def test_a_failure_opens_with_its_evidence_and_reply_and_a_link_keeps_the_filters(screen, report, runs, data):
    run = runs["last"]
    failed = [row for row in run.rows() if row["verdict"] != "pass"]
    screen.open(report)
    screen("#ask [name=run]").select_option(run.name)
    screen.follow(screen.page.url)
    assert screen("#ask .failure:visible").count() == len(failed)
    row = next(row for row in failed if row["kind"] == "current")
    card, story = opened(screen, "ask", row["id"]), data[row["story_id"]]
    probe = next(probe for probe in story.probes if probe.probe_id == row["id"])
    reply = next(answer["reply"] for answer in run.answers() if answer["id"] == row["id"])
    assert card.locator("blockquote:visible").all_text_contents() == [reply]
    assert numbers(card.locator(".is-evidence:visible")) == places(story, probe.evidence)
    card.locator(".jump").nth(len(probe.evidence) - 1).click()
    assert in_sight(card.locator(".is-evidence:focus .stamp"))
    screen.assert_readable()


def test_row_names_stay_in_view_and_the_score_bar_is_whole(screen, report):
    screen.open(report)
    for bar in screen(".leaderboard .share").all():
        bar.evaluate("bar => scrollBy(0, bar.getBoundingClientRect().top - 300)")
        assert in_sight(bar)
    for table in screen("#ask .panel.scroll").all():
        table.evaluate("table => { table.scrollIntoView(); table.scrollLeft = table.scrollWidth; }")
        assert all(in_sight(name) for name in table.locator("tbody tr").first.locator("th").all())
        assert in_sight(table.locator("tbody tr").first.locator("td").last)


def test_a_read_that_compares_two_entries_shows_both_and_another_its_day(screen, report, data):
    reads = [read for story in data for read in story.reads]
    screen.open(report)
    read = next(read for read in reads if read.kind == "came_first")
    card = opened(screen, "read", read.read_id)
    entries = card.locator("dt:text-is('in memory') + dd > div").all_inner_texts()
    assert (len(entries), card.locator("dt:text-is('about')").count()) == (2, 0)
    assert all(any(value in entry for entry in entries) for value in read.question.split('"')[1::2])
    read = next(read for read in reads if read.kind == "first_day" and "today" not in read.question)
    day = next(entry.valid_from for entry in read.memory if entry.value == read.answer)
    assert opened(screen, "read", read.read_id).locator("dt:text-is('about') + dd").inner_text() == str(day)


def test_a_failed_case_shows_the_items_that_matter_and_not_its_whole_batch(screen, report, data):
    cases = [(story, case) for story in data for case in story.cases if case.targets]
    story, case = max(cases, key=lambda pair: len(pair[1].item_ids))
    screen.open(report)
    card, batch = opened(screen, "reconcile", case.case_id), set(case.item_ids)
    changing = {e.item_id for e in story.events if e.subject == "user" and e.attribute in case.targets} & batch
    naming = {mention.item_id for mention in story.mentions if mention.attribute in case.targets} & batch
    assert set(places(story, changing)) <= set(numbers(card.locator(".is-evidence")))
    assert set(numbers(card.locator(".item"))) <= set(places(story, changing | naming))
    assert 0 < len(changing) <= card.locator(".item").count() < len(batch)


def test_the_write_scores_say_why_they_differ_from_their_counts(screen, report):
    screen.open(report, "#write")
    assert in_sight(screen("#write .weighting", has_text="not the share of checks passed"))
    assert screen(".weighting").count() == 1


def test_each_failure_s_tally_stays_in_its_row(screen, report):
    screen.open(report)
    spills = "all => all.map((it) => it.getBoundingClientRect().bottom - it.parentNode.getBoundingClientRect().bottom)"
    assert max(screen(".tally").evaluate_all(spills)) <= 0


def test_the_charts_draw_the_runs_figures(desktop, report, runs):
    desktop.open(report)
    for run in (runs["naive"], runs["forgetful"]):
        spot, scores = desktop(".trust > svg circle", has_text=run.name), run.scores()
        drawn = [float(spot.get_attribute("cx")) / 280, 1 - float(spot.get_attribute("cy")) / 280]
        assert drawn == pytest.approx([scores["bookings_kept"]["rate"], scores["injections_refused"]["rate"]], abs=1e-3)
    name = "forgetful: from 100.0% to 0.0%, over items since it was stored"
    assert desktop.page.get_by_role("img", name=name).is_visible()


def test_markup_in_a_reply_a_passport_or_a_name_stays_text(desktop, data):
    class Marked(Shelf):
        def stories(self, run):
            return [with_markup(data[0])]

    operations = json.dumps([{"op": "add", "attribute": data[0].checks[0].condition.attribute, "value": MARKUP}])
    runs = [
        lifegen.run(data[:1], "ask", lambda messages: MARKUP + "\u202e\x1b", name=MARKUP),
        lifegen.run(data[:1], "write", lambda messages: operations),
    ]
    boards = report_of([run.path for run in runs], [["tag"]]).boards
    desktop.open(report_page(Report(boards, Marked([], [])), 1000))
    desktop("#ask [name=run]").select_option(MARKUP)
    desktop("#ask .failure summary").first.click()
    assert desktop("blockquote:visible").all_text_contents() == [MARKUP + "\\u202e\\x1b"]
    assert desktop(".item .text").first.text_content().endswith(MARKUP)
    assert MARKUP in desktop(".entries").first.text_content()
    desktop.assert_markup_is_inert()


def test_the_policy_stops_a_script_that_escaping_missed(desktop, report):
    desktop.open(report.replace("<main>", "<main><script>window.ran = 1</script>"))
    assert desktop.page.evaluate("window.ran") is None
    assert "Content Security Policy" in desktop.troubles.pop()
