"""Read the splits of a run."""

from itertools import accumulate

from lifegen.scenes.home.measures import stopwatch
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class RunSplits(Scene):
    name = "run_splits"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        units = props["metric" if setting.metric else "customary"]
        count, pace = rng.pick(units["distances"]), rng.between(*units["pace"])
        # No two splits are alike, so that one is the fastest and one the slowest.
        seconds = [pace + change for change in rng.shuffled(range(-22, 23))[:count]]
        total = sum(seconds)
        average = (total + count // 2) // count
        rows = [
            {"number": number, "seconds": split, "time": stopwatch(split), "elapsed": stopwatch(elapsed)}
            for number, (split, elapsed) in enumerate(zip(seconds, accumulate(seconds), strict=True), start=1)
        ]
        halves = sum(seconds[: count // 2]), sum(seconds[count // 2 :])
        goal = (total - 20) // 60 * 60
        return {
            "unit": units["unit"],
            "route": rng.pick(props["routes"]),
            "tip": rng.pick(props["tips"]),
            "stopwatch": stopwatch,
            "count": count,
            "rows": rows,
            "total": stopwatch(total),
            "average": average,
            "pace": stopwatch(average),
            "fastest": rows[seconds.index(min(seconds))],
            "slowest": rows[seconds.index(max(seconds))],
            "halves": [stopwatch(half) for half in halves],
            "fade": halves[1] - halves[0],
            "goal": stopwatch(goal),
            "goal_pace": (goal - 1) // count,
            "over": total - goal,
        }
