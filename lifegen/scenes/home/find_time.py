"""Find the one evening that suits everyone in a pasted group chat."""

from lifegen.scenes.home.measures import Clock, some
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class FindTime(Scene):
    name = "find_time"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        people = rng.shuffled(setting.friends)
        days = some(range(7), len(people) + 1, rng)
        best, *ruled_out = days
        sent = Clock(rng.between(8 * 60, 18 * 60), setting.metric)
        start = Clock(15 * rng.between(73, 80), setting.metric)
        excuses, refusals = some(props["excuses"], len(people), rng), some(props["refusals"], len(people), rng)
        clashes = [
            {"who": who, "day": day, "why": why, "text": text}
            for who, day, why, text in zip(people, ruled_out, excuses, refusals, strict=True)
        ]
        late = rng.pick(people)
        talk = [
            *clashes,
            {"who": late, "text": rng.pick(props["arrivals"])},
            *({"who": rng.pick(people), "text": text} for text in some(props["chatter"], 9, rng)),
        ]
        messages = []
        for message in rng.shuffled(talk):
            sent += rng.between(1, 14)
            messages.append({"day": best, "why": "", **message, "at": sent})
        return {
            "outing": rng.pick(props["outings"]),
            "days": sorted(days),
            "best": best,
            "clashes": sorted(clashes, key=lambda clash: clash["day"]),
            "fallback": clashes[0],
            "late": late,
            "start": start,
            "messages": messages,
            "lasts": 30 * rng.between(3, 5),
        }
