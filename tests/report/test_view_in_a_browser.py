import json

import pytest
import report_lives
from attrs import evolve
from report_screens import in_sight, numbers, places
from report_systems import MARKUP, with_markup

import lifegen
from lifegen.report.view import MOST_FILLER_ITEMS, choose, view_page
from lifegen.schema.rows import Turn

pytestmark = pytest.mark.slow

OPEN = ".is-open"
HIGHLIGHTED = "[...CSS.highlights.get('found')].map(String)"


@pytest.fixture(scope="module")
def stories(paired):
    return list(paired)


@pytest.fixture(scope="module")
def view(paired):
    return view_page(paired, choose(paired, 4))


@pytest.fixture(scope="module")
def lives(paired):
    return view_page(paired, [report_lives.twins()])


def listed(screen):
    return screen("#story option").evaluate_all("options => options.map((option) => option.value)")


def look(screen):
    """All that a link must bring back."""
    controls = screen("header :is(input, select)").evaluate_all("all => all.map((it) => [it.value, it.checked])")
    marked = screen(".is-current:visible, [aria-pressed=true]:visible").all_text_contents()
    return controls, marked, screen("main").inner_text()


def test_search_and_filters_find_stories_and_a_link_keeps_them(screen, view, stories):
    story = stories[2]
    value = next(m.text for m in story.mentions if m.attribute and m.text not in repr(stories[0].items))
    probe = next(probe for probe in story.probes if probe.plotline not in stories[0].plotlines)
    screen.open(view)
    screen("#q").fill(value.upper())
    assert story.story_id in listed(screen)
    assert stories[0].story_id not in listed(screen)
    screen("#story").select_option(story.story_id)
    naming = [item.item_id for item in story.items if any(value in turn.text for turn in item.turns)]
    assert numbers(screen(f"{OPEN} .item:visible")) == places(story, naming)
    assert set(screen.page.evaluate(HIGHLIGHTED)) == {value}

    screen("#q").fill("")
    screen("#plotline").select_option(probe.plotline)
    assert listed(screen) == [each.story_id for each in stories if probe.plotline in each.plotlines]
    screen("#kind").select_option(probe.kind)
    alike = [each for each in story.probes if (each.kind, each.plotline) == (probe.kind, probe.plotline)]
    assert screen(f"{OPEN} .question:visible").count() == len(alike)
    screen("#q").fill(value)
    before = look(screen)
    screen.follow(screen.page.url)
    assert look(screen) == before
    screen("#q").fill("no such words")
    assert "No story on this page matches" in screen("#message").inner_text()
    assert not screen(".story").count()


def test_a_search_ignores_accents_and_runs_across_marks(desktop, lives):
    desktop.open(lives, "#q=ZOE MARSH <")
    assert desktop.page.evaluate(HIGHLIGHTED) == ["Zoë Marsh <"] * 2
    desktop.open(lives, "#q=pay £820 now")
    assert desktop.page.evaluate(HIGHLIGHTED) == ["pay £820 now"] * 2
    assert in_sight(desktop(f"{OPEN} .quote mark"))


def test_a_phrase_is_folded_as_the_text_was(desktop, paired):
    story, text = report_lives.twins()[0], "İzmir ΟΔΟΣ Straße Nguyễn it\u2019s 한글 🙂"
    last = evolve(story.items[-1], turns=(Turn("user", text),))
    desktop.open(view_page(paired, [[evolve(story, items=(*story.items[:-1], last))]]))
    desktop("#q").fill(text)
    assert desktop("#found").inner_text() == "1 of 1 match"


def test_a_probe_brings_its_evidence_into_sight_and_steps_through_it(screen, view, stories):
    story = stories[0]
    probe = max(story.probes, key=lambda probe: len(probe.evidence))
    evidence = places(story, probe.evidence)
    screen.open(view)
    screen(f'[data-id="{probe.probe_id}"] .pick').click()
    for at, number in [*enumerate(evidence, start=1), (1, evidence[0])]:
        assert numbers(screen(f"{OPEN} .is-current")) == [number]
        assert screen(f"{OPEN} .stepper output").inner_text() == f"Evidence {at} of {len(evidence)}"
        assert in_sight(screen(f"{OPEN} .is-current mark[data-attribute={probe.attribute}]").first)
        assert in_sight(screen(f"{OPEN} .answer:visible"))
        screen(f"{OPEN} [aria-label='Next item']").click()
    screen.assert_readable()


def test_a_twinned_probe_opens_in_both_stories(desktop, view, stories):
    story, twin = stories[:2]
    probe = next(probe for probe in story.probes if probe.twin_probe_id and probe.traps)
    other = next(each for each in twin.probes if each.probe_id == probe.twin_probe_id)
    desktop.open(view, f"#{probe.probe_id}")
    left, right = desktop(".story:visible").all()
    for side, its_story, its_probe in ((left, story, probe), (right, twin, other)):
        assert side.locator(".answer:visible").all_text_contents() == [its_probe.answer]
        assert numbers(side.locator(".item:has(.flag.evidence:visible)")) == places(its_story, its_probe.evidence)
        assert side.locator(".item:has(.flag.trap:visible)").count()
        assert side.locator(".item:visible").count() == side.locator(".item:has(.flag:visible)").count()
        assert side.locator(".row.is-asked").get_attribute("data-attribute") == probe.attribute
    one, two = left.bounding_box(), right.bounding_box()
    assert (one["y"], one["x"] + one["width"] <= two["x"]) == (two["y"], True)


def test_a_link_gives_the_same_screen_and_back_the_previous_one(screen, view, stories):
    screen.open(view)
    looks = []
    for act in (
        lambda: screen("#story").select_option(stories[3].story_id),
        lambda: screen(f"{OPEN} [data-tab=Checks]").click(),
        lambda: screen(f"{OPEN} .pick:visible").first.click(),
        lambda: screen("#twins").uncheck(),
    ):
        looks.append(look(screen))
        act()
    last, link = look(screen), screen.page.url
    assert screen(".story:visible").count() == 1
    for earlier in reversed(looks):
        screen.page.go_back()
        assert look(screen) == earlier
    screen.follow(link)
    assert look(screen) == last


def test_an_unknown_id_gets_a_message_and_a_known_one_its_check(screen, view, stories):
    screen.open(view, "#<b id%3Dbold>")
    assert "Nothing on this page has the id “<b id=bold>”" in screen("#message").inner_text()
    assert in_sight(screen("#message"))
    screen.assert_readable()
    screen("#message a").click()
    assert screen(OPEN).get_attribute("data-id") == stories[0].story_id
    assert screen("#message").is_hidden()
    check = stories[2].checks[-1]
    screen.open(view, f"#{check.check_id}")
    assert screen("#story").input_value() == stories[2].story_id
    assert in_sight(screen(".is-picked .pick", has_text=check.claim))
    assert numbers(screen(".item.is-evidence:visible")) == places(stories[2], check.evidence)


def test_the_words_in_which_twins_differ_are_marked(screen, lives):
    def underlined():
        differing = screen(f"{OPEN} .differs")
        return differing.evaluate_all(
            "all => all.filter((it) => getComputedStyle(it).textDecorationLine !== 'none').map((it) => it.textContent)"
        )

    screen.open(lives, "#swim")
    assert underlined() == ["one i can swim at"]
    screen("#story").select_option("save")
    assert underlined() == ["cheapest"]
    screen("#differences").check()
    assert numbers(screen(f"{OPEN} .item:visible")) == [2]
    screen("#twins").uncheck()
    assert (underlined(), screen(".item:visible").count()) == ([], 5)


def test_a_turn_that_differs_throughout_is_marked_as_a_whole(desktop, paired):
    story, twin = report_lives.twins()
    last = evolve(twin.items[-1], turns=(Turn("user", "plan a long walk for Sunday"), twin.items[-1].turns[1]))
    desktop.open(view_page(paired, [[story, evolve(twin, items=(*twin.items[:-1], last))]]))
    assert desktop(".reworded .text").all_text_contents() == ["mend my script", "plan a long walk for Sunday"]
    assert desktop(".turn.reworded").first.evaluate("turn => getComputedStyle(turn).borderLeftStyle") == "dotted"
    assert not desktop(".reworded .differs").count()


def test_the_second_twin_opens_as_itself_and_row_names_stay_in_view(screen, view, stories):
    screen.open(view, f"#{stories[1].story_id}")
    assert in_sight(screen(".heading code", has_text=stories[1].story_id))
    screen(f"{OPEN} .picture").evaluate("picture => picture.scrollLeft = picture.scrollWidth")
    assert in_sight(screen(f"{OPEN} .row[data-attribute] > span").first)
    if screen.width < 900:
        assert screen(".story:visible").count() == 1
        screen(".swap:visible").click()
        assert screen(".story:visible").get_attribute("data-id") == stories[0].story_id


def test_tab_reaches_a_timeline_s_marks_and_enter_their_items(screen, view, stories):
    screen.open(view, "#brief=1")
    screen(f"{OPEN} .skip").focus()
    for mark in screen(f"{OPEN} .dot [role=button]").all()[:3]:
        screen.page.keyboard.press("Tab")
        assert mark.evaluate("mark => mark === document.activeElement")
        assert mark.locator("circle").evaluate("ring => getComputedStyle(ring).stroke") != "none"
    screen.page.keyboard.press("Enter")
    assert numbers(screen(".item:focus")) == [int(mark.get_attribute("data-item"))]
    assert in_sight(screen(".item:focus .stamp"))
    label = screen("mark.true").first.evaluate("mark => getComputedStyle(mark, '::after').content")
    assert label.strip('"') in {mention.role for mention in stories[0].mentions}


def test_the_key_works_by_keyboard(desktop, view, stories):
    desktop.open(view)
    desktop(f"{OPEN} .skip").press("Enter")
    for _ in range(5):
        desktop.page.keyboard.press("Tab")
    for key, probe in zip(("Enter", "ArrowDown"), stories[0].probes, strict=False):
        desktop.page.keyboard.press(key)
        assert desktop(".is-picked:has(:focus)").get_attribute("data-id") == probe.probe_id
    desktop.page.keyboard.press("Escape")
    assert desktop(f"{OPEN} .item:visible").count() == len(stories[0].items)


@pytest.fixture(scope="module")
def doubts():
    data = lifegen.generate(seed=7, stories=16)
    found = {probe.kind: (story, probe) for story in data for probe in story.probes}
    return {kind: (view_page(data, [[found[kind][0]]]), found[kind][1]) for kind in ("abstain", "sound_premise")}


def test_a_probe_that_no_value_passes_says_what_a_right_reply_does(screen, doubts):
    for kind, words in (("abstain", "unsure"), ("sound_premise", "Does the job")):
        page, probe = doubts[kind]
        screen.open(page, f"#{probe.probe_id}")
        assert in_sight(screen(".is-picked .conduct", has_text=words))
        assert "answer" not in screen(".is-picked dt").all_text_contents()


@pytest.fixture(scope="module")
def padded(paired, stories):
    """A story whose first case holds 200 items of filler, and its page."""
    story = stories[0]
    filler = tuple(evolve(story.items[0], item_id=f"f{n}", turns=(Turn("user", "Hello."),)) for n in range(200))
    case = evolve(story.cases[0], item_ids=(*(item.item_id for item in filler), *story.cases[0].item_ids))
    story = evolve(story, items=filler + story.items, cases=(case, *story.cases[1:]))
    return story, view_page(paired, [[story]])


def test_filler_is_counted_and_capped_though_a_case_holds_it(screen, padded):
    story, page = padded
    filler = len(story.items) - len({row.item_id for row in (*story.mentions, *story.events)})
    screen.open(page)
    assert f"{filler} of them filler. {filler - MOST_FILLER_ITEMS} filler items are left out" in (
        screen(".status").inner_text()
    )
    assert screen(".filler:visible").count() == MOST_FILLER_ITEMS
    screen("#brief").check()
    assert not screen(".filler:visible").count()


def test_tables_emails_code_and_tool_calls_look_like_what_they_are(screen, lives):
    screen.open(lives, "#swim&twins=0")
    assert screen(f"{OPEN} .item th").all_text_contents() == ["Gym", "A month", "Good to know"]
    assert screen(f"{OPEN} .item td mark.named").all_text_contents() == ["Quillon Fitness", "Barrowby Leisure"]
    assert screen(f"{OPEN} .user .email .headers").inner_text().endswith("Subject: Re: Renewal")
    assert screen(f"{OPEN} .email .quote mark").inner_text() == "£820"
    assert screen(f"{OPEN} .code").inner_text() == "if total < 100:\n    print('| ok |')"
    for kind, text in (("tool_call", report_lives.CALL), ("tool_result", report_lives.RESULT)):
        shown = screen(f"{OPEN} .{kind}").inner_text()
        assert (json.loads(shown), "\n" in shown) == (json.loads(text), True)
    assert screen(f"{OPEN} .third_party .tool_result mark").inner_text() == "Quillon Fitness"
    screen.assert_readable()


def test_a_probe_shows_its_steps_leaves_first_each_linked_to_its_items(screen, lives):
    screen.open(lives, "#swim-total")
    steps = screen(f"{OPEN} .is-picked .steps li")
    assert [" ".join(text.split()) for text in steps.all_inner_texts()] == [
        "value (subject: user, attribute: gym) → Quillon Fitness #1 #2",
        "fee of, using step 1 → £34 #1",
        "value → £860 #3",
        "sum, using steps 2, 3 → £894",
    ]
    steps.first.get_by_text("#2").click()
    assert in_sight(screen(".item:focus .differs", has_text="swim at"))
    screen.assert_readable()
    screen.open(lives, "#swim-current")
    assert in_sight(screen(f"{OPEN} .is-current .quote mark"))
    screen(f"{OPEN} [data-id=swim-list] .pick").click()
    assert screen(f"{OPEN} .answer:visible").inner_text() == "(none)"


def test_of_many_stories_only_the_open_one_is_in_the_document(desktop, paired):
    lives = [report_lives.life(f"s{n}", None, f"number {n} it is", "Quillon Fitness", 34) for n in range(200)]
    desktop.open(view_page(paired, [[story] for story in lives]))
    assert len(listed(desktop)) == 200
    desktop("#q").fill("number 199 it")
    assert desktop("#found").inner_text() == "1 of 200 match"
    assert desktop(".story").get_attribute("data-id") == "s199"


def test_markup_in_a_story_stays_text(desktop, paired, stories):
    story = with_markup(stories[0])
    desktop.open(view_page(paired, [[story]]), f"#{story.probes[0].probe_id}")
    shown = ["".join(text.split()) for text in desktop(".item .text").all_text_contents()]
    assert shown == ["".join(turn.text.split()) for item in story.items for turn in item.turns]
    assert story.probes[0].reference in desktop(".is-picked").text_content()
    desktop("#q").fill(MARKUP)
    assert desktop("#found").inner_text() == "1 of 1 match"
    desktop.assert_markup_is_inert()


def test_markup_in_a_table_an_email_code_a_call_or_a_step_stays_text(desktop, paired):
    story = report_lives.twins()[0]
    texts = [f"|a|\n|-|\n|{MARKUP}|", f"From: {MARKUP}\n> {MARKUP}", f"```\n{MARKUP}", json.dumps({"tool": MARKUP})]
    last = evolve(story.items[-1], turns=tuple(Turn("assistant", text) for text in texts))
    query = json.dumps(report_lives.node(MARKUP, MARKUP, **{MARKUP: MARKUP}))
    probe = evolve(story.probes[0], query=query, kind=MARKUP, plotline=MARKUP)
    story = evolve(story, items=(*story.items[:-1], last), probes=(probe,), plotlines=(MARKUP,))
    desktop.open(view_page(paired, [[story]]))
    assert desktop(".item").last.text_content().count(MARKUP) == 4
    assert desktop(".steps").text_content().count(MARKUP) == 4
    desktop.assert_markup_is_inert()


def test_the_policy_stops_a_script_that_escaping_missed(desktop, view):
    desktop.open(view.replace("<header>", "<header><script>window.ran = 1</script>"))
    assert desktop.page.evaluate("window.ran") is None
    assert "Content Security Policy" in desktop.troubles.pop()
