"""Sum up a pasted group chat, in which jobs are shared out and the plan changes."""

from lifegen.scenes.home.measures import Clock, some
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class ChatDigest(Scene):
    name = "chat_digest"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        host, *others = people = rng.shuffled(setting.friends)
        mine, unclaimed, *things = some(props["things"], len(others) + 2, rng)
        first = Clock(30 * rng.between(20, 33), setting.metric)
        start = first + rng.pick((-60, -30, 30, 45, 60, 90))
        jobs = [
            {"who": who, "thing": thing, "text": text}
            for who, thing, text in zip(others, things, some(props["offers"], len(others), rng), strict=True)
        ]
        middle = [
            *jobs,
            {"who": host, "thing": mine, "text": rng.pick(props["requests"])},
            {"who": host, "thing": "", "text": rng.pick(props["changes"])},
            {"who": host, "thing": "", "text": rng.pick(props["collections"])},
            {"who": rng.pick(others), "thing": unclaimed, "text": rng.pick(props["gaps"])},
            *({"who": rng.pick(people), "thing": "", "text": text} for text in some(props["chatter"], 8, rng)),
        ]
        opening = {"who": host, "thing": "", "text": rng.pick(props["openings"])}
        each = setting.price(3, 12, rng)
        facts = {
            "event": rng.pick(props["events"]),
            "spot": rng.pick(props["spots"]),
            "host": host,
            "first": first,
            "start": start,
            "each": each,
        }
        sent = Clock(rng.between(8 * 60, 18 * 60), setting.metric)
        messages = []
        for message in (opening, *rng.shuffled(middle)):
            sent += rng.between(1, 12)
            messages.append({**facts, **message, "me": setting.user, "at": sent})
        pot = each * (len(people) + 1)
        return {**facts, "messages": messages, "jobs": jobs, "mine": mine, "unclaimed": unclaimed, "pot": pot}
