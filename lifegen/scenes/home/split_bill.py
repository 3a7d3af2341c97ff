"""Share out what several people paid for one outing."""

from lifegen.scenes.prices import total_of, uneven
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class SplitBill(Scene):
    name = "split_bill"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        outing = rng.pick(props["outings"])
        others = rng.shuffled(setting.friends)[: rng.between(2, 3)]
        heads = len(others) + 1
        things = rng.shuffled(outing["costs"])
        # Each cost divides evenly, so that no sum needs a fraction.
        mine = uneven(setting, 14, 24, rng) * heads
        paid = [{"who": who, "what": things.pop(), "cost": uneven(setting, 1, 4, rng) * heads} for who in others]
        total = mine + total_of(row["cost"] for row in paid)
        share = total // heads
        return {
            "outing": outing["name"],
            "my_item": outing["main"],
            "mine": mine,
            "heads": heads,
            "total": total,
            "share": share,
            "paid": [{**row, "owes": share - row["cost"]} for row in paid],
            "back": mine - share,
        }
