"""Works out a saved probe's query again, from the rows of `items` and `events`. It imports nothing of lifegen's."""

import json
import re
from collections import defaultdict
from datetime import date, timedelta

NEVER, ALWAYS = "9999-12-31", "0001-01-01"


class Unsure(Exception):
    """The items leave room for another answer."""


def nodes_of(node):
    yield node
    for argument in node["args"]:
        yield from nodes_of(argument)


def the_one(things):
    things = list(things)
    if len(things) != 1:
        raise Unsure(things)
    return things[0]


def day_within(bounds):
    return the_one(set(bounds or ()))


def after_all(facts, newest):
    """The first day on which `newest` could have begun, if it is told after the other facts."""
    starts = [fact["start"][1] for fact in facts.values() if fact is not newest]
    return str(date.fromisoformat(max(starts)) + timedelta(1)) if starts else ALWAYS


def joined(values):
    return "; ".join(sorted(set(values)))


def split_money(text):
    symbol, digits = re.fullmatch(r"(\D+)([\d,]+)", text).groups()
    return symbol, int(digits.replace(",", ""))


class Reader:
    """Has read `item_ids` by `today`. Days are ISO text, which sorts as they do."""

    def __init__(self, events, item_ids, today):
        self.today = today
        self.facts = defaultdict(dict)
        self.struck_out = defaultdict(int)
        first_told_in = {event["fact_id"]: event["item_id"] for event in reversed(events)}
        for event in (event for event in events if event["item_id"] in item_ids):
            facts, name = self.facts[event["subject"], event["attribute"]], event["fact_id"]
            bounds = (event["earliest"] or ALWAYS, event["latest"])
            if event["op"] == "assert":
                fact = facts.setdefault(name, {"value": event["value"], "due": event["due"], "end": None})
                # A restatement's row repeats the fact's first day, and its text does not.
                fact["start"] = bounds if first_told_in[name] in item_ids else (after_all(facts, fact), bounds[1])
                if event["valid_until"] is None:
                    fact["end"] = None
            elif name in facts and event["op"] == "close":
                facts[name]["end"] = bounds
            elif facts.pop(name, None) and event["op"] == "retract":
                self.struck_out[event["attribute"], event["value"]] += 1

    def told(self, subject, attribute):
        return list(self.facts[subject, attribute].values())

    def sure_on(self, facts, day):
        """The facts that hold on a day, if there is no doubt about any."""
        may = [f for f in facts if f["start"][0] <= day <= (f["end"][1] if f["end"] else NEVER)]
        # Of facts with no end told, the later replaces the earlier.
        may = [f for n, f in enumerate(may) if f["end"] or not any(g["start"][1] <= day for g in may[n + 1 :])]
        if any(not f["start"][1] <= day <= (f["end"][0] if f["end"] else NEVER) for f in may):
            raise Unsure(day)
        return may

    def named(self, node):
        return the_one(f for f in self.told("user", node["attribute"]) if f["value"] == node["value"])

    def since(self, node, day):
        """The fact of a day, and then each that began after it, in order."""
        facts = self.told(node["subject"], node["attribute"])
        first = the_one(self.sure_on(facts, day))
        later = sorted((f for f in facts if f["start"][0] > day), key=lambda f: f["start"])
        if [first, *later][-1] is not the_one(self.sure_on(facts, self.today)):
            raise Unsure(day)
        return [first, *later]

    def result(self, node):
        return str(getattr(self, f"op_{node['op']}")(node, *map(self.result, node["args"])))

    def op_value(self, node, *found):
        found = list(found)
        subject = node.get("subject") or found.pop(0)
        day = node.get("on") or (found.pop() if found else self.today)
        facts = self.told(subject, node["attribute"])
        if "among" in node:
            facts = [f for f in facts if f["value"] in node["among"].split("; ")]
        held = self.sure_on(facts, day)
        if held != self.sure_on(facts, node.get("until", day)):
            raise Unsure(day)
        return the_one(held)["value"] if held else ""

    def op_premise(self, node, value):
        return value

    def op_holder(self, node):
        return the_one(
            subject
            for subject, attribute in list(self.facts)
            if attribute == node["attribute"] and subject != "user"
            if any(f["value"] == node["value"] for f in self.sure_on(self.told(subject, attribute), self.today))
        )

    def op_change(self, node):
        if "after" in node:
            return day_within(the_one(self.since(node, node["after"])[1:2])["start"])
        facts = self.told(node["subject"], node["attribute"])
        if any(f["start"][1] > self.today for f in facts):
            raise Unsure("a change lies ahead")
        return day_within(the_one(self.sure_on(facts, self.today))["start"])

    def op_start(self, node):
        return day_within(self.named(node)["start"])

    def op_end(self, node):
        return day_within(self.named(node)["end"])

    def op_due(self, node):
        return the_one(filter(None, [self.named(node)["due"]]))

    def op_between(self, node, first, last=None):
        days = (date.fromisoformat(last or node["last"]) - date.fromisoformat(first)).days
        return {"days": f"{days} days", "weeks": f"{days // 7} weeks"}[node["unit"]]

    def op_changes(self, node):
        return len(self.since(node, node["since"])) - 1

    def op_moves(self, node):
        self.named(node)
        return self.struck_out[node["attribute"], node["value"]]

    def op_count(self, node, *counts):
        return len(counts) - counts.count("0")

    def op_sum(self, node, *amounts):
        symbols, numbers = zip(*map(split_money, self.present(amounts)), strict=True)
        return f"{the_one(set(symbols))}{sum(numbers):,}"

    def op_difference(self, node, *amounts):
        symbols, numbers = zip(*map(split_money, self.present(amounts)), strict=True)
        return f"{the_one(set(symbols))}{max(numbers) - min(numbers):,}"

    def op_history(self, node):
        return joined(f["value"] for f in self.since(node, node["since"]))

    def op_held(self, node):
        facts = self.told("user", node["attribute"])
        if not facts:
            raise Unsure("nothing was told")
        # What was reported done has an end, though not a day for it.
        return joined(f["value"] for f in facts if f["end"] is None)

    def op_gather(self, node, *values):
        return joined(self.present(values))

    def op_argument(self, node, value):
        return self.present([value])[0]

    def op_call(self, node, *values):
        names = [argument["name"] for argument in node["args"]]
        return json.dumps(dict(zip(names, values, strict=True)), ensure_ascii=False, separators=(",", ":"))

    def present(self, values):
        if not all(values):
            raise Unsure(values)
        return values


def answer_from(events, item_ids, probe):
    """The probe's answer as these items give it, or None."""
    try:
        return Reader(events, item_ids, probe["asked_at"][:10]).result(json.loads(probe["query"]))
    except Unsure:
        return None
