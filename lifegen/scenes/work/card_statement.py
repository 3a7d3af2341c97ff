"""Find the subscriptions among the everyday spending of three months of a card statement."""

from operator import itemgetter
from typing import Any

from dateutil.relativedelta import relativedelta

from lifegen.scenes.prices import ticket, total_of, uneven, whole
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import several
from lifegen.world.stream import Stream


class CardStatement(Scene):
    name = "card_statement"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        first = setting.at.date().replace(day=1)
        months = [first - relativedelta(months=back) for back in (3, 2, 1)]
        # No two everyday charges share a day of the month, so that none looks monthly or doubled.
        names, days = rng.shuffled(props["names"]), rng.shuffled(range(1, 29))

        def merchant(trade: str, kind: str) -> dict[str, str]:
            name = f"{names.pop()} {trade}"
            return {"name": name, "text": rng.pick(props["codes"][kind]).format(name=name, ref=rng.between(102, 9899))}

        rise = whole(setting, rng.between(1, 2))
        charges: list[dict[str, Any]] = []
        regulars: list[dict[str, Any]] = []
        # Prices lie 4 apart, so that one is the dearest even after the first has risen.
        for what, pounds in zip(several(props["services"], 3, 3, rng), rng.shuffled(range(3, 24, 4)), strict=False):
            seller, day, cost = merchant(what, "online"), days.pop(), ticket(setting, pounds, rng)
            costs = [cost, cost, cost if regulars else cost + rise]
            charges += [{**seller, "on": on.replace(day=day), "cost": c} for on, c in zip(months, costs, strict=True)]
            regulars.append({**seller, "day": day, "was": cost, "cost": costs[-1], "yearly": costs[-1] * 12})
        others: list[dict[str, Any]] = []
        shops = [{"trades": [what], "visits": (1, 1), "pounds": (4, 90)} for what in several(props["shops"], 3, 5, rng)]
        for habit in (*props["habits"], *shops):
            seller = merchant(rng.pick(habit["trades"]), "till")
            for _ in range(rng.between(*habit["visits"])):
                least, most = habit["pounds"]
                on = rng.pick(months).replace(day=days.pop())
                others.append({**seller, "on": on, "cost": uneven(setting, least, most, rng)})
        monthly = total_of(row["cost"] for row in regulars)
        return {
            "lines": sorted([*charges, *others], key=itemgetter("on")),
            "regulars": sorted(regulars, key=itemgetter("cost"), reverse=True),
            "risen": regulars[0],
            "rise": rise,
            "monthly": monthly,
            "yearly": monthly * 12,
            "others": sorted(others, key=itemgetter("cost"), reverse=True),
            "on_regulars": total_of(row["cost"] for row in charges),
            "on_others": total_of(row["cost"] for row in others),
        }
