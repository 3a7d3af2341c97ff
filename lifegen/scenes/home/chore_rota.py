"""Rotate the jobs of a shared place, so that everyone does each once."""

from lifegen.scenes.home.measures import some
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class ChoreRota(Scene):
    name = "chore_rota"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        place, chores = rng.pick(list(props["places"].items()))
        others = some(setting.friends, rng.between(2, 3), rng)
        people = [setting.user, *others]
        count = len(people)
        jobs = some(chores, count, rng)
        minutes = dict(zip(jobs, some(range(10, 55, 5), count, rng), strict=True))
        weeks = [jobs[week:] + jobs[:week] for week in range(count)]
        return {
            "place": place,
            "people": people,
            "others": others,
            "count": count,
            "jobs": jobs,
            "weeks": weeks,
            "turns": [{"who": who, "jobs": [week[seat] for week in weeks]} for seat, who in enumerate(people)],
            "minutes": minutes,
            "total": sum(minutes.values()),
            "longest": max(jobs, key=minutes.__getitem__),
            "shortest": min(jobs, key=minutes.__getitem__),
            "week": rng.between(2, count),
            "far_week": rng.between(count + 2, 14),
            "rule": rng.pick(props["rules"]),
        }
