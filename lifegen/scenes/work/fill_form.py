"""Fill in a lost property form from rambling notes, which leave one field unanswered."""

from lifegen.scenes.home.measures import Clock, rounded_up
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import several
from lifegen.world.stream import Stream


class FillForm(Scene):
    name = "fill_form"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        thing, least, most = rng.pick(props["things"])
        venue, spots = rng.pick(props["venues"])
        seen = Clock(rng.between(40, 66) * 15, setting.metric)
        minutes = 5 * rng.between(2, 18)
        return {
            "thing": thing,
            "colour": rng.pick(props["colours"]),
            "mark": rng.pick(props["marks"]),
            "worth": setting.money(5 * rounded_up(rng.between(least, most), 5)),
            "venue": venue,
            "spot": rng.pick(spots),
            "ago": -rng.between(1, 5),
            "seen": seen,
            "minutes": minutes,
            "missed": seen + minutes,
            "gap": rng.pick(props["gaps"]),
            "asides": several(props["asides"], 4, 4, rng),
            "held_days": rng.pick((28, 30, 45, 60, 90)),
        }
