"""Scale a pasted recipe to another number of servings."""

from lifegen.scenes.home.measures import Amount, some
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class ScaleRecipe(Scene):
    name = "scale_recipe"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        units = props["metric" if setting.metric else "customary"]
        # Servings are counted in pairs, so that no amount needs a fraction.
        written = rng.between(2, 3)
        wanted, other = some([pairs for pairs in range(1, 7) if pairs != written], 2, rng)
        form, pulse = rng.pick(props["forms"]), rng.pick(props["pulses"])
        vegetable, second, swap = some(props["vegetables"], 3, rng)
        spices = some(props["spices"], 2, rng)
        steps = [
            (vegetable, "weight", rng.between(3, 5)),
            (pulse, "weight", rng.between(2, 4)),
            (second, "weight", rng.between(1, 3)),
            (form["liquid"], "volume", form["wetness"]),
            (rng.pick(props["oils"]), "spoon", 1),
            *((spice, "pinch", 1) for spice in spices),
        ]
        pairs = [(name, Amount(count * units[kind][0], units[kind][1])) for name, kind, count in steps]
        return {
            "form": form,
            "dish": props["title"].format(vegetable=vegetable, form=form["name"], pulse=pulse),
            "serves": written * 2,
            "wanted": wanted * 2,
            "other": other * 2,
            "rows": [
                {"name": name, "pair": each, "written": each * written, "wanted": each * wanted, "other": each * other}
                for name, each in pairs
            ],
            "swap": swap,
            "simmer": 5 * rng.between(4, 7),
            "blurbs": some(props["blurbs"], 2, rng),
            "finish": rng.pick(props["finishes"]),
            "side": rng.pick(props["sides"]),
        }
