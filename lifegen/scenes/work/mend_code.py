"""Mend a few lines of Python or SQL from their error."""

from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import several
from lifegen.world.stream import Stream


class MendCode(Scene):
    name = "mend_code"
    place = "work"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        things, thing, group, field = rng.pick(props["tables"])
        first, second, third = several(range(3, 98), 3, 3, rng)
        return {
            "fault": rng.pick(props["faults"]),
            "things": things,
            "thing": thing,
            "group": group,
            "field": field,
            "first": first,
            "second": second,
            "third": third,
            "limit": rng.between(2, 30) * 10,
        }
