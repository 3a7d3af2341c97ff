"""Pack for a day out, from the organiser's pasted notice."""

from lifegen.scenes.home.measures import Clock, some
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class DayBag(Scene):
    name = "day_bag"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        activity = rng.pick(props["activities"])
        start = Clock(15 * rng.between(34, 42), setting.metric)
        early, travel, hours = 5 * rng.between(2, 4), 5 * rng.between(4, 11), rng.between(4, 7)
        fee, hire = setting.price(6, 30, rng), setting.price(2, 5, rng)
        return {
            "activity": activity["name"],
            "bring": rng.shuffled([*some(activity["bring"], 2, rng), *some(props["basics"], 2, rng)]),
            "provided": activity["provided"],
            "hired": activity["hired"],
            "banned": rng.pick(props["banned"]),
            "meet": rng.pick(props["meeting_points"]),
            "start": start,
            "early": early,
            "arrive": start - early,
            "travel": travel,
            "leave": start - early - travel,
            "hours": hours,
            "end": start + 60 * hours,
            "fee": fee,
            "hire": hire,
            "notes": some(props["notes"], 8, rng),
        }
