"""Spread the rest of a book over some days."""

from lifegen.scenes.home.measures import rounded_up
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class ReadingPlan(Scene):
    name = "reading_plan"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        weeks = rng.between(2, 5)
        page = rng.between(12, 140)
        left = rng.between(70 * weeks, 150 * weeks)
        pages, daily = page + left, rounded_up(left, 7 * weeks)
        speed = 5 * rng.between(5, 9)
        return {
            "book": rng.pick(props["books"]),
            "title": rng.pick(props["titles"]).format(*(rng.pick(props[key]) for key in ("adjectives", "nouns"))),
            "tip": rng.pick(props["tips"]),
            "pages": pages,
            "page": page,
            "left": left,
            "weeks": weeks,
            "days": 7 * weeks,
            "daily": daily,
            "marks": [page + left * week // weeks for week in range(1, weeks + 1)],
            "slow": daily - rng.between(3, 6),
            "speed": speed,
            "minutes": rounded_up(60 * daily, speed),
            "missed": rng.between(2, 5),
            "rounded_up": rounded_up,
        }
