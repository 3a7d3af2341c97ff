"""Compare three packs by the price of one item."""

from lifegen.scenes.home.measures import rounded_up
from lifegen.scenes.prices import ticket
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
            # What a ticket takes off is too little to change the order.
            count, cost = small * multiple, ticket(setting, rate * multiple, rng)
            packs.append(
                {
                    "count": count,
                    "cost": cost,
                    "each": cost.each(count),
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
            "postage": ticket(setting, rng.between(3, 5), rng),
        }
