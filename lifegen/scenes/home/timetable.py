"""Pick the right departure from a pasted timetable."""

from itertools import accumulate

from lifegen.scenes.home.measures import Clock, some
from lifegen.scenes.prices import whole
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream

_STOPS, _RUNS = 6, 7


class Timetable(Scene):
    name = "timetable"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        stops = [" ".join(pair) for pair in zip(*(some(props[k], _STOPS, rng) for k in ("names", "ends")), strict=True)]
        offsets = list(accumulate((rng.between(3, 11) for _ in stops[1:]), initial=0))
        first = Clock(rng.between(9 * 60, 17 * 60), setting.metric)
        starts = accumulate((rng.between(22, 40) for _ in range(_RUNS - 1)), initial=0)
        runs = [[first + start + offset for offset in offsets] for start in starts]
        board, alight, best = rng.between(0, 1), rng.between(3, 4), rng.between(1, _RUNS - 2)
        before, take, after = ({"leaves": run[board], "arrives": run[alight]} for run in runs[best - 1 : best + 2])
        walk = rng.between(3, 9)
        # Runs are further apart than the walk and this rounding together, so the next one is always too late.
        due = take["arrives"] + walk + 1
        due += -due.minutes % 5
        return {
            "route": rng.between(11, 289),
            "stops": stops,
            "runs": runs,
            "start": stops[board],
            "end": stops[alight],
            "between": stops[board + 1 : alight],
            "before": before,
            "take": take,
            "after": after,
            "last": {"leaves": runs[-1][board], "arrives": runs[-1][alight]},
            "ride": offsets[alight] - offsets[board],
            "walk": walk,
            "due": due,
            "spare": due.minutes - take["arrives"].minutes - walk,
            "event": rng.pick(props["events"]),
            "notes": some(props["notes"], 7, rng),
            "fare": whole(setting, 1) * rng.between(7, 16) // 4,
        }
