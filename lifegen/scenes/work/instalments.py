"""Set two ways of paying in instalments against paying outright."""

from lifegen.scenes.home.measures import rounded_up
from lifegen.scenes.prices import ticket, whole
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import percent
from lifegen.world.stream import Stream


class Instalments(Scene):
    name = "instalments"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        months = rng.pick((3, 4, 6))
        # The price divides evenly, so that the short plan's payments are all alike.
        outright = ticket(setting, 10 * rng.between(24, 90), rng) // months * months
        fee = whole(setting, rng.pick((0, 0, 8, 12, 15)))
        short = {"months": months, "monthly": outright // months, "fee": fee, "total": outright + fee, "extra": fee}
        # The longer plan's mark-up always exceeds the shorter one's fee.
        months, deposit = rng.pick((12, 18, 24)), whole(setting, 10 * rng.between(2, 6))
        monthly = (outright.percent(rng.between(112, 135)) - deposit) // months
        total = deposit + monthly * months
        return {
            "thing": rng.pick(props["things"]),
            "outright": outright,
            "short": short,
            "long": {
                "months": months,
                "monthly": monthly,
                "deposit": deposit,
                "total": total,
                "extra": total - outright,
                "percent": percent((total - outright).amount, outright.amount),
            },
            "months_to_save": rounded_up(outright.amount, monthly.amount),
            "penalty": whole(setting, rng.between(6, 18)),
            "terms": [rng.pick(terms) for terms in props["terms"].values()],
        }
