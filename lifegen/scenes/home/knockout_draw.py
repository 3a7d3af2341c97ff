"""Seed a knockout of six to eight teams."""

from lifegen.scenes.home.measures import Clock, some
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream

# Pairs of seeds, counted from zero, in the order that keeps the best two apart until the final.
_BRACKET = ((0, 7), (3, 4), (1, 6), (2, 5))


class KnockoutDraw(Scene):
    name = "knockout_draw"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        seeds = some(props["teams"], rng.between(6, 8), rng)
        count = len(seeds)
        length = 5 * rng.between(2, 5)
        start = Clock(30 * rng.between(26, 37), setting.metric)
        ties: list[Props] = []
        semis = []
        for high, low in _BRACKET:
            if low < count:
                ties.append({"high": seeds[high], "low": seeds[low], "at": start + length * len(ties)})
            semis.append({"bye": seeds[high] if low >= count else "", "tie": len(ties)})
        return {
            "game": rng.pick(props["games"]),
            "seeds": seeds,
            "count": count,
            "ties": ties,
            "byes": seeds[: 2 * len(_BRACKET) - count],
            "semis": [semis[:2], semis[2:]],
            "length": length,
            "start": start,
            "final_at": start + length * (count - 2),
            "end": start + length * (count - 1),
            "fee": setting.price(2, 8, rng),
            "rules": some(props["rules"], 2, rng),
        }
