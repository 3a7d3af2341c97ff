"""Check a pasted listing's measurements against a gap and a doorway."""

from lifegen.scenes.home.measures import some
from lifegen.scenes.prices import ticket
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class FurnitureFit(Scene):
    name = "furniture_fit"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        def local(centimetres: int) -> int:
            return centimetres if setting.metric else centimetres * 100 // 254

        piece, sizes = rng.pick(list(props["pieces"].items()))
        width, depth, height = (local(size + rng.between(-6, 6)) for size in sizes)
        margin = local(rng.between(6, 18))
        fits = rng.chance(60)
        door = local(rng.between(74, 86))
        price, delivery = ticket(setting, 5 * rng.between(9, 52), rng), ticket(setting, 5 * rng.between(2, 7), rng)
        return {
            "piece": piece,
            "finish": rng.pick(props["finishes"]),
            "spot": rng.pick(props["spots"]),
            "unit": props["metric" if setting.metric else "customary"],
            "width": width,
            "depth": depth,
            "height": height,
            "gap": width + margin if fits else width - margin,
            "fits": fits,
            "margin": margin,
            "door": door,
            "floor": depth + local(rng.between(50, 140)),
            "walkway": local(75),
            "cost": price,
            "delivery": delivery,
            "returns": rng.pick((14, 21, 28, 30, 60)),
            "blurbs": some(props["blurbs"], 11, rng),
            "reviews": some(props["reviews"], 3, rng),
        }
