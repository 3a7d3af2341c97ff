"""Look up an error code in a pasted page of an appliance's manual."""

from lifegen.scenes.home.measures import some
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class ErrorCode(Scene):
    name = "error_code"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        appliance = rng.pick(props["appliances"])
        faults = [*some(appliance["faults"], 5, rng), rng.pick(props["serious"])]
        prefix = rng.pick(props["prefixes"])
        *numbers, unlisted = some(range(1, 40), len(faults) + 1, rng)
        rows = [
            {"code": f"{prefix}{number:02}", **dict(zip(props["columns"], fault, strict=True))}
            for number, fault in zip(numbers, faults, strict=True)
        ]
        guarantee = rng.between(2, 3)
        age = rng.pick([months for months in range(5, 45) if months % 12])
        return {
            "appliance": appliance["name"],
            "model": f"{rng.pick(props['series'])}{10 * rng.between(11, 98)}",
            "rows": sorted(rows, key=lambda row: row["code"]),
            "shown": rows[0],
            "other": rows[1],
            "serious": rows[-1],
            "unlisted": f"{prefix}{unlisted:02}",
            "reset": rng.between(2, 15),
            "tries": rng.between(2, 4),
            "guarantee": guarantee,
            "age": age,
            "left": 12 * guarantee - age,
            "warnings": some(props["warnings"], 6, rng),
        }
