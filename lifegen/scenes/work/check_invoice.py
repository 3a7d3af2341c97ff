"""Check the sums of a pasted invoice, which is wrong in one place or in none."""

from operator import itemgetter

from lifegen.scenes.prices import ticket, total_of, whole
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import several
from lifegen.world.stream import Stream


class CheckInvoice(Scene):
    name = "check_invoice"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        trade, fault = rng.pick(props["trades"]), rng.pick(("line", "line", "sum", "deposit", "none"))
        rows = []
        for what, least, most in several(trade["lines"], 4, 5, rng):
            count, unit = rng.between(2, 6), ticket(setting, rng.between(least, most) + 1, rng)
            rows.append({"what": what, "count": count, "unit": unit, "cost": unit * count, "billed": unit * count})
        subtotal = total_of(row["cost"] for row in rows)
        deposit, suspect = whole(setting, 5 * rng.between(2, 4)), rng.pick(rows)
        errors = {"line": suspect["unit"], "sum": whole(setting, 10 * rng.between(1, 4)), "deposit": deposit}
        excess = errors.get(fault, whole(setting, 0))
        if fault == "line":
            suspect["billed"] += excess
        return {
            "job": trade["job"],
            "fault": fault,
            "rows": rows,
            "suspect": suspect,
            "dearest": max(rows, key=itemgetter("cost")),
            "subtotal": subtotal,
            "billed_subtotal": subtotal if fault == "deposit" else subtotal + excess,
            "deposit": deposit,
            "due": subtotal - deposit,
            "billed": subtotal - deposit + excess,
            "excess": excess,
            "terms": several(props["terms"], 7, 9, rng),
        }
