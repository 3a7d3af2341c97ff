"""Work back from a mealtime, so that four dishes are ready together."""

from typing import Any

from lifegen.scenes.home.measures import Clock, some
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class CookTimings(Scene):
    name = "cook_timings"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        serve = Clock(15 * rng.between(72, 82), setting.metric)
        rest = 5 * rng.between(1, 2)
        rows: list[dict[str, Any]] = []
        # The courses' ranges of minutes do not overlap, so this is the order of starting.
        for course in props["courses"]:
            minutes = rng.pick(course["minutes"])
            idle = 0 if rows else rest
            name = rng.pick(course["dishes"])
            rows.append({"name": name, "in_oven": course["in_oven"], "minutes": minutes, "at": serve - minutes - idle})
        return {
            "serve": serve,
            "rest": rest,
            "rows": rows,
            "given": some(rows, len(rows), rng),
            "main": rows[0],
            "span": serve.minutes - rows[0]["at"].minutes,
            "delay": 5 * rng.between(3, 9),
            "jobs": some(props["jobs"], 2, rng),
        }
