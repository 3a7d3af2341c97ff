"""The index that keys are worked out from gives what the public timeline gives."""

import pytest

from lifegen.dataset.maker import StoryMaker
from lifegen.keys.log import Log
from lifegen.schema.config import Config
from lifegen.schema.timeline import Timeline
from lifegen.world.stream import ids_under, opaque_id

editions = pytest.mark.parametrize("edition", [1, 2])


@editions
def test_the_log_agrees_with_the_timeline_at_the_end_of_every_day(edition):
    plan = StoryMaker(Config(seed=4, edition=edition)).plan(0)
    log, timeline = Log(plan), Timeline(plan.events, [item.item_id for item in plan.items])
    last_items = {item.at.date(): item.item_id for item in plan.items}
    days = list(last_items)
    for key in log.event_days:
        for day, item_id in last_items.items():
            records = log.records(*key, day)
            assert records == timeline.records(*key, as_of=item_id)
            for record in records:
                assert list(record.sure_days(days)) == list(filter(record.surely_holds, days))


@pytest.mark.parametrize("path", [(), (7,), ("story", "check")])
def test_ids_under_a_path_are_its_opaque_ids(path):
    names = [0, "é", ("user", "city")]
    assert list(map(ids_under(*path), names)) == [opaque_id(*path, name) for name in names]
