"""Find the charges that repeat in three months of a card statement."""

from operator import itemgetter
from typing import Any

from dateutil.relativedelta import relativedelta

from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import several
from lifegen.world.stream import Stream


class CardStatement(Scene):
    name = "card_statement"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        first = setting.at.date().replace(day=1)
        months = [first - relativedelta(months=back) for back in (3, 2, 1)]
        names, days = rng.shuffled(props["names"]), rng.shuffled(range(1, 29))
        rise = setting.price(1, 3, rng)
        lines: list[dict[str, Any]] = []
        regulars: list[dict[str, Any]] = []
        # Prices lie 4 apart, so that one is the dearest even after the first has risen.
        for what, pounds in zip(several(props["services"], 3, 3, rng), rng.shuffled(range(3, 24, 4)), strict=False):
            name, day, cost = f"{names.pop()} {what}", days.pop(), setting.money(pounds)
            costs = [cost, cost, cost if regulars else cost + rise]
            lines += [{"on": on.replace(day=day), "name": name, "cost": c} for on, c in zip(months, costs, strict=True)]
            regulars.append({"name": name, "day": day, "was": cost, "cost": costs[-1], "yearly": costs[-1] * 12})
        shops, prices = several(props["shops"], 8, 11, rng), rng.shuffled(map(setting.money, range(4, 70)))
        singles: list[dict[str, Any]] = [
            {"on": rng.pick(months).replace(day=days.pop()), "name": f"{names.pop()} {what}", "cost": prices.pop()}
            for what in shops
        ]
        monthly = sum(row["cost"] for row in regulars)
        return {
            "lines": sorted([*lines, *singles], key=itemgetter("on")),
            "regulars": sorted(regulars, key=itemgetter("cost"), reverse=True),
            "risen": regulars[0],
            "rise": rise,
            "monthly": monthly,
            "yearly": monthly * 12,
            "singles": sorted(singles, key=itemgetter("cost"), reverse=True),
            "on_regulars": sum(row["cost"] for row in lines),
            "on_singles": sum(row["cost"] for row in singles),
        }
