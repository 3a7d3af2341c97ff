"""Mend a cross and misspelt draft to a supplier, in the tone asked for."""

from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import several
from lifegen.world.stream import Stream


class TidyDraft(Scene):
    name = "tidy_draft"
    place = "work"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        problems = several(props["problems"], 2, 2, rng)
        effect, request = rng.pick(props["effects"]), rng.pick(props["requests"])
        ordered = rng.between(4, 30) * 5
        return {
            "goods": rng.pick(props["goods"]),
            "ordered": ordered,
            "count": rng.between(3, ordered // 3),
            "problems": problems,
            "effect": effect,
            "request": request,
            "slips": [part["slip"] for part in (*problems, effect, request)],
            "grumbles": several(props["grumbles"], 7, 7, rng),
        }
