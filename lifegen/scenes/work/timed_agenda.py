"""Share a meeting's minutes among its topics, with a time for each."""

from lifegen.scenes.home.measures import Clock
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import several
from lifegen.world.stream import Stream


class TimedAgenda(Scene):
    name = "timed_agenda"
    place = "work"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        start = Clock(rng.between(18, 31) * 30, setting.metric)
        topics, people = several(props["topics"], 3, 4, rng), rng.shuffled(setting.colleagues)
        length = rng.pick((60, 75, 90))
        # Five minutes close the meeting. The main topic comes first, and takes what the others leave.
        others = [rng.pick((5, 10) if length == 60 else (10, 15)) for _ in topics[1:]]
        rows, now = [], start
        for topic, who, minutes in zip(topics, people, (length - 5 - sum(others), *others), strict=False):
            rows.append({"topic": topic, "who": who, "start": now, "minutes": minutes})
            now += minutes
        return {
            "start": start,
            "length": length,
            "end": start + length,
            "rows": rows,
            "listed": rng.shuffled(rows),
            "main": rows[0],
            "wrap": now,
            "extra": rng.pick([topic for topic in props["topics"] if topic not in topics]),
        }
