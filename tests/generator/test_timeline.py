from datetime import timedelta

import pytest
from making import stories_of

from lifegen import LifegenError

DAY = timedelta(1)


def first_with(plotline, fits):
    return next(story for story in stories_of(0, 12, preset="passport", plotlines=[plotline], items=8) if fits(story))


def test_a_change_is_known_only_from_the_item_that_tells_it():
    story = first_with("move", lambda story: not any(event.op == "retract" for event in story.events))
    old, new = (fact for fact in story.facts if fact.attribute == "city")
    timeline = story.timeline
    assert timeline.value("user", "city", on=new.valid_from - DAY) == old.value
    assert timeline.value("user", "city", on=new.valid_from) == new.value
    assert timeline.value("user", "city", on=story.today, as_of=old.told_in[0]) == old.value
    assert timeline.value("user", "city", on=story.today, as_of=new.told_in[0]) == new.value


def test_a_typo_is_believed_until_it_is_corrected_and_leaves_no_history():
    story = first_with("correction", bool)
    typo = next(event for event in story.events if event.op == "retract")
    told = next(event for event in story.events if event.fact_id == typo.fact_id)
    assert story.timeline.value("user", typo.attribute, on=story.start, as_of=told.item_id) == typo.value
    assert story.timeline.value("user", typo.attribute, on=story.start) not in (None, typo.value)
    assert typo.value not in [fact.value for fact in story.facts]


def test_a_forgotten_fact_was_true_but_is_no_longer_given():
    story = first_with("forget", bool)
    fact = next(fact for fact in story.facts if fact.forgotten_in)
    assert story.timeline.value(fact.subject, fact.attribute, on=story.today, as_of=fact.told_in[0]) == fact.value
    assert story.timeline.value(fact.subject, fact.attribute, on=story.today) is None


def test_background_is_true_but_never_told():
    story = first_with(
        "allergy", lambda story: sum(f.attribute == "allergy" and f.subject == "user" for f in story.facts) == 2
    )
    assert story.timeline.value("user", "city", on=story.today)
    assert story.timeline.value("user", "city", on=story.today, as_of=story.items[-1].item_id) is None
    assert len(story.timeline.values("user", "allergy", on=story.today)) == 2
    with pytest.raises(LifegenError, match="no item 'nope'"):
        story.timeline.value("user", "city", on=story.today, as_of="nope")
