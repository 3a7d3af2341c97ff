"""Set two ways of paying in instalments against paying outright."""

from lifegen.scenes.home.measures import rounded_up
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import percent, several
from lifegen.world.stream import Stream


class Instalments(Scene):
    name = "instalments"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        pounds = 12 * rng.between(20, 75)
        outright, months = setting.money(pounds), rng.pick((3, 4, 6))
        fee = setting.money(rng.pick((0, 0, 8, 12, 15)))
        short = {"months": months, "monthly": outright // months, "fee": fee, "total": outright + fee, "extra": fee}
        # The longer plan's mark-up always exceeds the shorter one's fee.
        months, deposit = rng.pick((12, 18, 24)), 10 * rng.between(2, 6)
        monthly = rounded_up(pounds * rng.between(112, 135) // 100 - deposit, months)
        total = setting.money(deposit + monthly * months)
        return {
            "thing": rng.pick(props["things"]),
            "outright": outright,
            "short": short,
            "long": {
                "months": months,
                "monthly": setting.money(monthly),
                "deposit": setting.money(deposit),
                "total": total,
                "extra": total - outright,
                "percent": percent(int(total - outright), int(outright)),
            },
            "months_to_save": rounded_up(pounds, monthly),
            "penalty": setting.price(6, 18, rng),
            "terms": several(props["terms"], 9, 9, rng),
        }
