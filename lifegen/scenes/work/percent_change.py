"""Work out how each figure in a pasted table has changed."""

from operator import itemgetter

from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import percent, several
from lifegen.world.stream import Stream


class PercentChange(Scene):
    name = "percent_change"
    place = "work"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        measure, labels = rng.pick(props["measures"]), rng.shuffled(rng.pick(props["breakdowns"]))
        # These lie far enough apart that rounding leaves one greatest rise and one greatest fall.
        moves = [*several(range(3, 45, 3), 2, 3, rng), *several(range(-30, 0, 3), 2, 2, rng)]
        rows = []
        for label, move in zip(labels, rng.shuffled(moves), strict=False):
            before = rng.between(120, 980)
            change = before * move // 100
            rows.append(
                {
                    "label": label,
                    "before": before,
                    "after": before + change,
                    "change": change,
                    "percent": percent(change, before),
                }
            )
        ranked = sorted(rows, key=itemgetter("percent"), reverse=True)
        before, change = (sum(row[key] for row in rows) for key in ("before", "change"))
        return {
            "measure": measure,
            "periods": rng.pick(props["periods"]),
            "rows": rows,
            "ranked": ranked,
            "riser": ranked[0],
            "faller": ranked[-1],
            "total": {"before": before, "after": before + change, "change": change, "percent": percent(change, before)},
            "recovery": percent(-ranked[-1]["change"], ranked[-1]["after"]),
            "projected": ranked[0]["after"] + ranked[0]["after"] * ranked[0]["change"] // ranked[0]["before"],
        }
