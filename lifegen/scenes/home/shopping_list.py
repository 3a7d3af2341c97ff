"""Merge the ingredients of three dishes into one shopping list."""

from lifegen.scenes.home.measures import Amount, some
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class ShoppingList(Scene):
    name = "shopping_list"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        needs, aisles = props["dishes"], props["aisles"]
        step, unit = props["metric" if setting.metric else "customary"]
        common = rng.pick(props["common"])
        names = some([name for name in needs if common in needs[name]], 2, rng)
        names.append(rng.pick([name for name in needs if name not in names]))

        def amount(food: str) -> Amount:
            return Amount(rng.between(2, 4), "") if food in props["counted"] else Amount(step * rng.between(3, 8), unit)

        dishes = {name: {food: amount(food) for food in rng.shuffled(needs[name])} for name in rng.shuffled(names)}
        rows = {}
        for aisle, foods in aisles.items():
            for food in foods:
                if uses := {name: dish[food] for name, dish in dishes.items() if food in dish}:
                    total = Amount(sum(each.count for each in uses.values()), next(iter(uses.values())).unit)
                    rows[food] = {"name": food, "aisle": aisle, "uses": uses, "total": total}
        return {
            "dishes": dishes,
            "names": list(dishes),
            "rows": list(rows.values()),
            "aisles": {aisle: [rows[food] for food in foods if food in rows] for aisle, foods in aisles.items()},
            "shared": rows[common],
            "single": rng.pick([row for row in rows.values() if len(row["uses"]) == 1] or [rows[common]]),
            "dropped": rng.pick(names),
        }
