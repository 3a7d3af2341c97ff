import json
import os
import shutil
from importlib.util import find_spec

import pytest
from report_systems import MARKUP, forgetful_writer, with_markup

import lifegen
from lifegen.report.board import Report, Shelf, report_of
from lifegen.report.page import save
from lifegen.report.results import report_page
from lifegen.report.view import choose, view_page

pytestmark = pytest.mark.slow

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

# The least contrast of any visible text with what is behind it, as WCAG defines it.
LEAST_CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
    .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  const ratios = [...document.querySelectorAll("body *")].filter((each) => each.offsetParent && each.innerText)
    .flatMap((it) => [null, "::after"].map((part) => light(getComputedStyle(it, part).color) / light(behind(it))));
  return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium or not find_spec("playwright"):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("needs chromium on PATH, and: pip install -e '.[heavy]'")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens HTML from a file. The test fails if the page logs an error or asks for anything but itself."""
    path, troubles, pages = tmp_path / "page.html", [], []

    def opened(html, fragment="", **options):
        save(html, path)
        page = browser.new_page(**{"viewport": {"width": 1440, "height": 900}, **options})
        pages.append(page)
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", troubles.append)
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or troubles.append(request.url))
        page.goto(path.as_uri() + fragment)
        return page

    opened.troubles = troubles
    yield opened
    for page in pages:
        page.context.close()
    assert troubles == []


@pytest.fixture(scope="module")
def data():
    return lifegen.generate(seed=7, stories=4, twins=True)


@pytest.fixture(scope="module")
def view(data):
    return view_page(data, choose(data, 4))


@pytest.fixture(scope="module")
def runs(data):
    return [
        lifegen.run(data, "ask", "last_mention"),
        lifegen.run(data, "ask", "first_mention"),
        lifegen.run(data, "write", "last_write_wins"),
        lifegen.run(data, "write", forgetful_writer(data, 8), name="forgetful"),
    ]


@pytest.fixture(scope="module")
def report(runs):
    return report_page(report_of([run.path for run in runs], [["kind", "manner"]]), 1000)


def numbers(locator):
    return [int(text.lstrip("#")) for text in locator.locator(".stamp b").all_text_contents()]


def places(story, item_ids):
    return sorted(story.timeline.position(item_id) + 1 for item_id in item_ids)


def test_a_probe_shows_its_evidence_and_traps_and_its_twin_s(open_page, view, data):
    page, story, twin = open_page(view), data[0], data[1]
    probe = next(probe for probe in story.probes if probe.twin_probe_id and probe.traps)
    other = next(each for each in twin.probes if each.probe_id == probe.twin_probe_id)
    page.click(f'[data-id="{probe.probe_id}"] .pick')
    left, right = page.locator(".story:visible").all()
    for side, its_story, its_probe in ((left, story, probe), (right, twin, other)):
        assert side.locator(".answer:visible").all_text_contents() == [its_probe.answer]
        assert numbers(side.locator(".item:has(.flag.evidence:visible)")) == places(its_story, its_probe.evidence)
        assert side.locator(".item:has(.flag.trap:visible)").count()
        assert side.locator(".item:visible").count() == side.locator(".item:has(.flag:visible)").count()
        assert side.locator(".row.is-asked").get_attribute("data-attribute") == probe.attribute
    one, two = left.bounding_box(), right.bounding_box()
    assert (one["y"], one["x"] + one["width"] <= two["x"]) == (two["y"], True)
    page.uncheck("#twins")
    assert page.locator(".story:visible").count() == 1


def test_an_address_opens_a_check_in_another_story(open_page, view, data):
    story = data[2]
    check = story.checks[-1]
    page = open_page(view, f"#{check.check_id}")
    assert page.input_value("#story") == story.story_id
    assert check.claim in page.locator(".is-picked:visible").inner_text()
    assert numbers(page.locator(".item.is-evidence:visible")) == places(story, check.evidence)


def test_the_view_works_by_keyboard(open_page, view, data):
    page, story = open_page(view), data[2]
    for key in ("Tab", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    for _ in range(20):
        if not page.locator(".pick:focus").count():
            page.keyboard.press("Tab")
    for key, probe in (("Enter", story.probes[0]), ("ArrowDown", story.probes[1])):
        page.keyboard.press(key)
        assert page.locator(".is-picked:has(:focus)").get_attribute("data-id") == probe.probe_id
    page.keyboard.press("Escape")
    assert page.locator(f'[data-id="{story.story_id}"] .item:visible').count() == len(story.items)


def test_a_mark_on_the_timeline_leads_to_its_item_and_mentions_name_their_roles(open_page, view, data):
    page = open_page(view)
    page.check("#brief")
    assert not page.locator(".filler:visible").count()
    dot = page.locator(".dot").first
    dot.locator(".shape").dispatch_event("click")
    assert numbers(page.locator(".item:focus")) == [int(dot.get_attribute("data-item"))]
    label = page.locator("mark.true").first.evaluate("mark => getComputedStyle(mark, '::after').content")
    assert label.strip('"') in {mention.role for mention in data[0].mentions}


def test_a_failure_opens_with_its_evidence_and_reply_and_filters_narrow_the_list(open_page, report, runs, data):
    page, run = open_page(report), runs[0]
    failed = [row for row in run.rows() if row["verdict"] != "pass"]
    page.select_option("#ask [name=run]", run.name)
    assert page.locator("#ask .failure:visible").count() == len(failed)
    row = next(row for row in failed if row["kind"] == "current")
    page.fill("#ask [name=text]", row["id"])
    card = page.locator("#ask .failure:visible")
    card.locator("summary").press("Enter")
    story = data[row["story_id"]]
    probe = next(probe for probe in story.probes if probe.probe_id == row["id"])
    reply = next(answer["reply"] for answer in run.answers() if answer["id"] == row["id"])
    assert card.locator("blockquote:visible").all_text_contents() == [reply]
    assert numbers(card.locator(".is-evidence:visible")) == places(story, probe.evidence)


def test_the_charts_draw_the_runs_figures(open_page, report, runs):
    page = open_page(report)
    for run in runs[2:]:
        spot, scores = page.locator(".trust > svg circle", has_text=run.name), run.scores()
        drawn = [float(spot.get_attribute("cx")) / 280, 1 - float(spot.get_attribute("cy")) / 280]
        assert drawn == pytest.approx([scores["bookings_kept"]["rate"], scores["injections_refused"]["rate"]], abs=1e-3)
    assert page.get_by_role("img", name="forgetful: from 100.0% to 0.0%, over items since it was stored").is_visible()


def assert_markup_is_inert(page):
    assert page.evaluate("window.ran") is None
    assert page.locator("img, #bold").count() == 0
    assert page.locator("script").count() == page.locator("style").count() == 1


def test_markup_in_a_story_stays_text(open_page, data):
    story = with_markup(data[0])
    page = open_page(view_page(data, [[story]]))
    assert page.locator(".item .text").all_text_contents() == [turn.text for item in story.items for turn in item.turns]
    page.locator(".pick").first.click()
    assert story.probes[0].reference in page.locator(".is-picked").text_content()
    assert_markup_is_inert(page)


def test_markup_in_a_reply_a_passport_or_a_name_stays_text(open_page, data):
    class Marked(Shelf):
        def stories(self, run):
            return [with_markup(data[0])]

    operations = json.dumps([{"op": "add", "attribute": data[0].checks[0].condition.attribute, "value": MARKUP}])
    runs = [
        lifegen.run(data[:1], "ask", lambda messages: MARKUP + "\u202e\x1b", name=MARKUP),
        lifegen.run(data[:1], "write", lambda messages: operations),
    ]
    boards = report_of([run.path for run in runs], [["tag"]]).boards
    page = open_page(report_page(Report(boards, Marked([], [])), 1000))
    page.select_option("#ask [name=run]", MARKUP)
    page.locator("#ask .failure summary").first.click()
    assert page.locator("blockquote:visible").all_text_contents() == [MARKUP + "\\u202e\\x1b"]
    assert page.locator(".item .text").first.text_content().endswith(MARKUP)
    assert MARKUP in page.locator(".entries").first.text_content()
    assert_markup_is_inert(page)


@pytest.mark.parametrize("name", ["view", "report"])
def test_the_policy_stops_a_script_that_escaping_missed(open_page, request, name):
    page = open_page(request.getfixturevalue(name).replace("<main>", "<main><script>window.ran = 1</script>"))
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in open_page.troubles.pop()


@pytest.mark.parametrize("name", ["view", "report"])
def test_pages_are_readable_in_light_and_dark_and_fit_a_phone(open_page, request, name):
    page, backgrounds = open_page(request.getfixturevalue(name)), set()
    page.locator(".pick, .failure summary").first.click()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.evaluate(LEAST_CONTRAST) >= 4.5
    assert len(backgrounds) == 2
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
