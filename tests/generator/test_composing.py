"""The composer's short cuts give what the long way round would."""

from datetime import date, timedelta

import pytest

from lifegen.dataset.maker import StoryMaker
from lifegen.planning.composer import compose
from lifegen.planning.rehearsal import Rehearsal
from lifegen.schema.config import Config
from lifegen.schema.timeline import replay
from lifegen.world.attributes import RUMOUR_SUFFIX
from lifegen.world.wider import WIDER

editions = pytest.mark.parametrize("edition", [1, 2])


def sure_by_replay(events, attribute, day):
    records = replay(events)
    if any(each.last.attribute != attribute and each.closed is None for each in records):
        return []
    return [each.last.value for each in records if each.last.attribute == attribute and each.surely_holds(day)]


@editions
@pytest.mark.parametrize("plotlines", [(), ("rumour", "called_off", "correction", "job_change", "forget")])
def test_a_rehearsal_is_sure_of_what_a_replay_of_the_log_is(edition, plotlines):
    maker = StoryMaker(Config(seed=1, edition=edition, plotlines=plotlines))
    for plan in map(maker.plan, range(8)):
        day_of = {item.item_id: item.at.date() for item in plan.items}
        for subject, attribute in {(e.subject, e.attribute.removesuffix(RUMOUR_SUFFIX)) for e in plan.events}:
            log = [
                e for e in plan.events if (e.subject, e.attribute.removesuffix(RUMOUR_SUFFIX)) == (subject, attribute)
            ]
            course = Rehearsal(plan.tellings, [subject], attribute, {e.value for e in log}).courses[subject]
            edges = {day + timedelta(n) for e in log for day in (e.earliest, e.latest) if day for n in (-1, 0, 1)}
            for told_by in {day_of[e.item_id] for e in log}:
                spans, events = course.known_on(told_by.toordinal()), [e for e in log if day_of[e.item_id] <= told_by]
                for day in edges:
                    sure = [value for value, first, last in spans if first <= day.toordinal() <= last]
                    assert sure == sure_by_replay(events, attribute, day)


@editions
@pytest.mark.parametrize("options", [{}, {"items": 6, "plotlines": ("visa",)}])
def test_a_twin_is_the_same_whether_cast_alone_or_with_the_other(edition, options):
    maker = StoryMaker(Config(seed=2, edition=edition, twins=True, **options))
    for first in (0, 2, 4):
        jobs = [maker._job(first), maker._job(first + 1)]
        for job, together in zip(jobs, compose(maker.plotlines, maker.shape, *jobs), strict=True):
            (alone,) = compose(maker.plotlines, maker.shape, job)
            for name in ("people", "events", "background", "subjects", "upheavals", "values"):
                assert getattr(together, name) == getattr(alone, name)
            assert together.supply.taken == alone.supply.taken


def test_holidays_fall_on_their_days():
    (britain,) = (region for region in WIDER.regions if region.country == "United Kingdom")
    year = (date(2027, 1, 1) + timedelta(n) for n in range(365))
    assert [f"{day:%m-%d}" for day in year if britain.is_holiday(day)] == [
        "01-01", "03-26", "03-29", "05-03", "05-31", "08-30", "12-25", "12-26",
    ]  # fmt: skip
