"""Compare three packs by the price of one item."""

from lifegen.scenes.home.measures import rounded_up
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class UnitPrices(Scene):
    name = "unit_prices"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        goods, (small, pounds) = rng.pick(list(props["goods"].items()))
        # Pounds for each small pack's worth. They differ, so that one pack is the best buy.
        rates = rng.shuffled((pounds + 1, pounds + 2))
        rates.insert(rng.weighted({0: 1, 1: 2, 2: 3}), pounds)
        multiples = (1, 2, rng.between(4, 6))
        need = small * rng.between(7, 14)
        packs = []
        for multiple, rate in zip(multiples, rates, strict=True):
            # A pound off a big pack makes its price less round, and is too little to change the order.
            count, cost = small * multiple, setting.money(rate * multiple - (multiple > 3 and rng.chance(50)))
            whole, hundredths = divmod((200 * int(cost) + count) // (2 * count), 100)
            packs.append(
                {
                    "count": count,
                    "cost": cost,
                    "each": f"{setting.region.money(whole)}.{hundredths:02}",
                    "packs": rounded_up(need, count),
                    "outlay": cost * rounded_up(need, count),
                }
            )
        best, middle, worst = (packs[rates.index(rate)] for rate in sorted(rates))
        return {
            "goods": goods,
            "packs": packs,
            "best": best,
            "middle": middle,
            "worst": worst,
            "need": need,
            "monthly": rng.between(small // 2, small),
            "postage": setting.price(2, 5, rng),
        }
