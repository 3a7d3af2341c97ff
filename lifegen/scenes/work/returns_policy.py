"""Apply a shop's pasted returns policy to one purchase."""

from lifegen.scenes.prices import ticket
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class ReturnsPolicy(Scene):
    name = "returns_policy"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        thing, defect = rng.pick(props["things"])
        refund_days, credit_days = rng.pick((14, 21, 28, 30)), rng.pick((45, 50, 60))
        # What the policy gives: a refund, one less a fee, credit, nothing, or a repair.
        outcome = rng.pick(("refund", "fee", "credit", "nothing", "repair"))
        ages = {
            "credit": (refund_days + 2, credit_days - 3),
            "nothing": (credit_days + 2, credit_days + 25),
            "repair": (credit_days + 2, 150),
        }
        age = rng.between(*ages.get(outcome, (4, refund_days - 3)))
        paid, rate = ticket(setting, rng.between(28, 180), rng), rng.pick((10, 15, 20, 25))
        fee = paid.percent(rate)
        return {
            "thing": thing,
            "defect": defect,
            "reason": rng.pick(props["reasons"]),
            "outcome": outcome,
            "age": age,
            "paid": paid,
            "rate": rate,
            "fee": fee,
            "back": paid - fee if outcome == "fee" else paid,
            "refund_days": refund_days,
            "credit_days": credit_days,
            "warranty_months": rng.pick((12, 18, 24)),
            "postage": ticket(setting, rng.between(3, 8), rng),
            "terms": {topic: rng.pick(terms) for topic, terms in props["terms"].items()},
        }
