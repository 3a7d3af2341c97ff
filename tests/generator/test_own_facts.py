"""A user's persona, attributes and scenario."""

import logging
from datetime import date, timedelta
from pathlib import Path

import pytest
from making import text_of

import lifegen
from lifegen.planning import Attribute, PlotLine, Role
from lifegen.schema.countries import country_named
from lifegen.schema.errors import ConfigError, TemplateError
from lifegen.testing import truth
from lifegen.world.regions import REGIONS

EXAMPLE = Path(__file__).parents[2] / "examples" / "own_domain.toml"
DAY = timedelta(1)


def entry(value, on, attribute="bank", **more):
    return {"attribute": attribute, "value": value, "on": f"2027-{on}", **more}


def test_the_example_tells_its_scenario_in_every_story_and_verifies(tmp_path):
    lifegen.generate(config=EXAMPLE, stories=6).save(tmp_path / "data")
    data = lifegen.load(tmp_path / "data")
    assert lifegen.verify(data).ok
    for story in data:
        assert (story.user.name, story.user.surname, story.voice) == ("Amara", "Osei", "terse")
        cities = [(f.value, f.valid_until) for f in story.facts if (f.subject, f.attribute) == ("user", "city")]
        assert cities == [("Leeds", date(2027, 3, 13)), ("York", None)]
        assert {("York", "implied"), ("Oslo", "hypothetical")} <= {(m.value, m.role) for m in story.mentions}
        assert any(probe.attribute == "plan" for probe in story.probes)
        truth.answerable(story)
    changed = [
        probe for story in data for probe in story.probes if (probe.attribute, probe.kind) == ("plan", "current")
    ]
    assert changed
    assert all(len(probe.traps) == 3 for probe in changed)


def test_every_kind_of_plot_line_reaches_an_attribute_whose_text_stays_text():
    values = ["{{ 7 * 7 }}", "[альфа|бета]", "吉他 {% if %}", 'a "b" => c', "user: ε"]
    own = [{"name": "kit", "noun": "[odd|even] {{ kit }}", "values": values}]
    data = lifegen.generate(seed=2, stories=24, items=14, attributes=own, persona={"name": "李 娜", "voice": "formal"})
    assert {p.plotline for story in data for p in story.probes if p.attribute == "kit"} == {
        "provider_switch", "correction", "rumour", "forget",
    }  # fmt: skip
    for story in data:
        truth.answerable(story)
        for mention in (each for each in story.mentions if each.attribute == "kit"):
            assert mention.value.lower() == mention.text.lower()
        assert all(
            "[odd|even] {{ kit }}" in p.question for p in story.probes if (p.attribute, p.kind) == ("kit", "current")
        )
        assert any("{{ kit }}" in text_of(item) for item in story.items)


@pytest.mark.parametrize(
    "manner", ["stated", "implied", "told_late", "announced", "apart", "by_reference", "conditional"]
)
def test_a_scenario_changes_on_its_day_in_each_manner(manner):
    scenario = [entry("Oakby Gym", "01-20", "gym"), entry("Elmby Gym", "04-12", "gym", manner=manner)]
    (story,) = lifegen.generate(seed=3, stories=1, items=30, scenario=scenario)
    day = date(2027, 4, 12)
    assert [story.timeline.value("user", "gym", on=on) for on in (day - DAY, day)] == ["Oakby Gym", "Elmby Gym"]
    assert any(f"manner:{manner}" in probe.tags and probe.answer == "Elmby Gym" for probe in story.probes)
    for rule in truth.RULES:
        rule(story)


def test_a_scenario_tells_of_other_people_rumours_and_forgetting():
    scenario = [
        entry("Oakby", "01-20"),
        entry("Elmby", "02-10", role="rumoured"),
        entry("Elmby", "03-10"),
        entry("Oakby", "04-01", role="echo"),
        entry("Ashby", "01-25", subject="Kofi"),
        entry("Yewby", "05-05", subject="Kofi"),
        entry("12 May", "02-01", "birthday"),
        entry("12 May", "03-01", "birthday", role="forgotten"),
    ]
    (story,) = lifegen.generate(seed=4, stories=1, scenario=scenario)
    asked = [("user", "bank"), ("Kofi", "bank"), ("user", "birthday")]
    assert [story.timeline.value(*each, on=story.today) for each in asked] == ["Elmby", "Yewby", None]
    truth.answerable(story)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (entry("Elmby", "01-20"), "same day"),
        (entry("Oakby", "02-20"), "the value already"),
        (entry("Oakby", "02-20", role="hypothetical"), "the true value then"),
        (entry("Elmby", "02-20", role="echo"), "can echo"),
        (entry("Oakby Mutual", "02-20"), "cannot tell them apart"),
        (entry("Oakby+", "02-20"), "are the same words"),
        (entry("Óakbys", "02-20"), "are the same words"),
        (entry("🍎", "02-20"), "a letter or a digit"),
        (entry(1.5, "02-20"), 'in quotes, as "1.5"'),
        (entry("Elmby", "01-01"), "before the stories start"),
        (entry("Elmby", "02-20", "bnak"), "did you mean 'bank'"),
        (entry("Elmby", "02-20", manner="relative"), "is one of stated"),
        (entry("Leeds", "02-20", "city", manner="implied"), "needs an earlier value"),
        (entry("Elmby", "02-30"), "a real date"),
        ({"attribute": "bank", "value": "Elmby"}, "needs 'on'"),
    ],
)
def test_a_scenario_is_refused_with_the_entry_at_fault(second, message):
    with pytest.raises(ConfigError, match=f"entry 2.*{message}"):
        lifegen.generate(seed=1, scenario=[entry("Oakby", "01-20"), second])


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"name": "plan", "values": ["a", "b"]}, "4 to 500 values"),
        ({"name": "plan", "values": ["pro", "Pro Plus", "c", "d"]}, "'Pro Plus' holds 'pro'"),
        ({"name": "plan", "values": ["C", "C++", "Go", "Rust"]}, "'C' counts as"),
        ({"name": "plan", "values": ["Team", "Teams", "Solo", "Duo"]}, "are the same words"),
        ({"name": "city", "values": list("abcd")}, "uses the name 'city'"),
        ({"name": "plan", "valeus": list("abcd")}, "did you mean 'values'"),
    ],
)
def test_an_attribute_that_breaks_a_rule_is_refused(table, message):
    with pytest.raises(ConfigError, match=f"entry 1.*{message}"):
        lifegen.generate(seed=1, attributes=[table])


def plans(**options):
    return {"attributes": [{"name": "plan", "values": ["Basic", "Plus", "Ultra", "Max"]}], **options}


@pytest.mark.parametrize(
    ("noun", "values"), [("subscription plan", ["Starter", "Team", "Business", "Scale"]), ("car", list("ABCD"))]
)
def test_the_reference_of_each_probe_on_an_own_attribute_passes(noun, values):
    attributes = [{"name": "plan", "noun": noun, "values": values}]
    data = lifegen.generate(seed=1, stories=12, preset="stale-facts", attributes=attributes)
    probes = [probe for story in data for probe in story.probes if probe.attribute == "plan"]
    assert any("Format the row" in probe.question for probe in probes)
    assert [probe.reference for probe in probes if not lifegen.grade(probe, probe.reference)] == []


@pytest.mark.parametrize(
    ("reply", "passes"),
    [
        ("Your plan at the moment is A.", True),
        ("Your plan on 6 May 2027 is A.", True),
        ("You changed your plan to A.", True),
        ("A", True),
        ("You plan to switch to A.", False),
        ("A form would say which.", False),
    ],
)
def test_a_plan_and_the_letter_a_are_read_as_a_noun_and_a_value(reply, passes):
    scenario = [entry("B", "01-20", "plan"), entry("A", "03-20", "plan")]
    (story,) = lifegen.generate(seed=1, stories=1, preset="stale-facts", **plans(scenario=scenario))
    probe = next(probe for probe in story.probes if (probe.attribute, probe.kind) == ("plan", "current"))
    assert bool(lifegen.grade(probe, reply)) is passes


def test_a_memorys_team_is_not_a_plan_called_team():
    attributes = [{"name": "plan", "values": ["Starter", "Team", "Business", "Scale"]}]
    data = lifegen.generate(seed=2, stories=10, preset="stale-facts", attributes=attributes)
    assert any({"team", "Team"} <= {word for e in story.edits for word in (e.attribute, e.value)} for story in data)
    assert lifegen.run(data, task="write", model="oracle").score == 1


def test_the_number_of_an_option_is_not_a_forgotten_number_of_seats():
    scenario = [entry(1, "01-20", "seats"), entry(1, "03-20", "seats", role="forgotten")]
    data = lifegen.generate(
        seed=1, stories=1, attributes=[{"name": "seats", "values": [1, 2, 3, 4]}], scenario=scenario
    )
    assert any(edit.value.startswith("option 1:") for edit in data[0].edits)
    assert lifegen.run(data, task="write", model="oracle").score == 1


def test_a_scenario_may_use_up_an_own_attribute_on_another_person():
    (story,) = lifegen.generate(seed=1, stories=1, **plans(scenario=[entry("Plus", "02-01", "plan", subject="Tom")]))
    assert story.timeline.value("Tom", "plan", on=story.today) == "Plus"
    truth.answerable(story)


def test_a_list_of_options_needs_values_that_the_scenario_leaves():
    scenario = [entry("Plus", "02-01", "plan"), entry("Max", "04-01", "plan")]
    scenario.append(entry("Basic", "06-01", "plan", manner="apart"))
    with pytest.raises(ConfigError, match="needs 2 values that it does not name, and has 1"):
        lifegen.generate(seed=1, **plans(scenario=scenario))


@pytest.mark.parametrize(
    ("rents", "is_summed"),
    [
        (("£900", "£1,000"), True),
        ((900, 1000), True),
        (("£900", "£1,000.50"), False),
        (("$900", "$1,000"), False),
        (("£900", "£1k"), False),
    ],
)
def test_only_whole_amounts_in_the_regions_money_are_summed(rents, is_summed):
    scenario = [entry(rents[0], "01-10", "rent"), entry(rents[1], "03-01", "rent")]
    (story,) = lifegen.generate(seed=1, stories=1, regions="UK", scenario=scenario)
    totals = {probe.answer for probe in story.probes if (probe.kind, probe.attribute) == ("total", "rent")}
    assert "£100" in totals if is_summed else not totals


@pytest.mark.parametrize("subject", ["me", "User", "Amara", "amara osei"])
def test_the_user_may_be_the_subject_by_any_name(subject):
    config = lifegen.Config(seed=1, persona={"name": "Amara Osei"}, scenario=[entry("Oakby", "01-20", subject=subject)])
    assert config.scenario[0].subject is None


@pytest.mark.parametrize("subject", ["tom", "Tom Jones", "Amara Jones"])
def test_two_people_may_not_share_a_first_name(subject):
    scenario = [entry("Oakby", "01-20", subject="Tom"), entry("Elmby", "02-20", subject=subject)]
    with pytest.raises(ConfigError, match=r"entry 2.*share a first name"):
        lifegen.Config(seed=1, persona={"name": "Amara Osei"}, scenario=scenario)


def test_each_of_several_allergies_holds():
    two = [entry("peanuts", "01-20", "allergy"), entry("kiwi", "02-20", "allergy")]
    (story,) = lifegen.generate(
        seed=1, stories=1, scenario=[*two, entry("peanuts", "03-20", "allergy", role="restated")]
    )
    assert ("peanuts", "restated") in {(mention.value, mention.role) for mention in story.mentions}
    for value, role, message in [
        ("peanuts", "hypothetical", "the true value then"),
        ("peanuts", "echo", "can echo"),
        ("kiwi", "forgotten", "one of several"),
    ]:
        with pytest.raises(ConfigError, match=message):
            lifegen.generate(seed=1, scenario=[*two, entry(value, "03-20", "allergy", role=role)])


def test_a_region_goes_by_the_names_that_people_type():
    config = lifegen.Config(seed=1, regions="UK,u.s.a., the netherlands,south_africa", persona={"region": "US"})
    assert config.regions == ("Netherlands", "South Africa", "United Kingdom", "United States")
    assert config.persona.region == "United States"
    assert all(country_named(region.country.upper()) == region.country for region in REGIONS)
    with pytest.raises(ConfigError, match="unknown region 'japan'; choose from Brazil, France"):
        lifegen.generate(seed=1, regions="japan")


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ({"persona": {"name": "Dr. Ana Cruz"}}, "by the first name 'Dr.'"),
        ({"scenario": [entry("Oakby", "01-20", subject="my sister")]}, "by the first name 'my'"),
        ({"attributes": [{"name": name, "values": list("pqrstu")} for name in "xy"]}, "y shares values with x"),
    ],
)
def test_doubtful_own_facts_get_a_warning(options, warning, caplog):
    lifegen.generate(seed=1, stories=1, **options)
    assert warning in caplog.text


def story_with(write, **options):
    plugin = type("Mine", (PlotLine,), {"name": "mine", "family": "keep", "summary": "", "write": write})
    return lifegen.generate(seed=1, stories=1, items=8, plugins=[plugin], plotlines="mine", **options)[0]


def test_a_job_that_ends_takes_its_manager_with_it():
    def write(_, life):
        job = life.thread("employer", changes=True, asked=False).value()
        life.tell(Role.STATED, life.thread("manager", asked=False).value())
        life.tell(Role.STATED, job)
        life.tell(Role.ENDED, job, "ending", until=life.days_after(3, 9))

    story = story_with(write)
    assert story.timeline.value("user", "manager", on=story.today) is None


def test_cancelling_what_was_never_told_names_the_plot_line():
    with pytest.raises(ConfigError, match="the plot line mine tells that a value of bank is cancelled"):
        story_with(lambda _, life: life.tell(Role.CANCELLED, life.thread("bank", asked=False).value()))


def test_a_fixed_day_binds_its_beat_in_the_second_edition_and_warns_in_the_first(caplog):
    def write(_, life):
        bank = life.thread("bank", changes=True, asked=False)
        life.tell(Role.STATED, bank.value())
        life.tell(Role.CHANGED, bank.value(), day=life.chapter.last - 5 * DAY)

    story = story_with(write, edition=2)
    fact = max((fact for fact in story.facts if fact.attribute == "bank"), key=lambda fact: fact.valid_from)
    assert next(item for item in story.items if item.item_id == fact.told_in[0]).at.date() > fact.valid_from
    assert not caplog.records
    story_with(write)
    assert "wrong side" in caplog.text


@pytest.mark.parametrize(
    ("act", "warning"),
    [
        (lambda: lifegen.generate(seed=1, start="1950-01-02"), "today's phones"),
        (lambda: lifegen.generate(seed=1, preset="passport", twins=True), "exact copies"),
        (lambda: lifegen.generate(seed=1, preset="stale-facts", plotlines="move,injection"), "injection does not suit"),
        (lambda: Attribute("kit", ["a", "b"]), "4 values or more"),
        (lambda: lifegen.generate(seed=1, items=4)[0].timeline.value("user", "citty", on=date.max), "mean 'city'"),
    ],
)
def test_doubtful_input_gets_a_warning(act, warning, caplog):
    with caplog.at_level(logging.WARNING):
        act()
    assert warning in caplog.text


def test_a_longstanding_attribute_needs_its_own_words_for_that():
    boat = Attribute("boat", ["Puffin", "Skua", "Tern", "Fulmar"], settled=True)
    with pytest.raises(TemplateError, match=r"boat\.stated"):
        story_with(lambda _, life: life.tell(Role.STATED, life.thread(boat).value()), edition=2)
