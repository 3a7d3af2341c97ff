"""Work out how much of a claim a pasted policy allows."""

from lifegen.scenes.prices import total_of, uneven, whole
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import several
from lifegen.world.stream import Stream


class ExpenseClaim(Scene):
    name = "expense_claim"
    place = "work"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        kinds = several(props["kinds"], 5, 5, rng)
        limits = [
            {"kind": kind, "thing": thing, "cap": whole(setting, 5 * rng.between(5, 14))} for kind, thing in kinds
        ]
        threshold = whole(setting, rng.pick((10, 15)))
        banned_kind, banned_thing = rng.pick(props["banned"])
        excess = uneven(setting, 3, 19, rng)
        fine = {**limits[0], "cost": limits[0]["cap"] - uneven(setting, 1, 9, rng)}
        over = {**limits[1], "cost": limits[1]["cap"] + excess}
        # Always above the threshold, and within its cap.
        unproved = {**limits[2], "cost": uneven(setting, 17, 24, rng)}
        banned = {"kind": banned_kind, "thing": banned_thing, "cost": uneven(setting, 6, 40, rng)}
        claims = [fine, over, unproved, banned]
        return {
            "limits": rng.shuffled(limits),
            "threshold": threshold,
            "other_bans": [kind for kind, _ in several(props["banned"], 3, 3, rng) if kind != banned_kind],
            "rules": several(props["rules"], 5, 5, rng),
            "window": rng.pick((21, 28, 30, 45, 60, 90)),
            "claims": rng.shuffled(claims),
            "fine": fine,
            "over": over,
            "unproved": unproved,
            "banned": banned,
            "excess": excess,
            "spent": total_of(claim["cost"] for claim in claims),
            "payable": fine["cost"] + over["cap"],
        }
