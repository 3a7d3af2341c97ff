"""Find the gaps in one day of a work calendar."""

from lifegen.scenes.home.measures import Clock
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import working_days
from lifegen.world.stream import Stream


class FreeSlots(Scene):
    name = "free_slots"
    place = "work"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        opens = now = Clock(rng.pick((480, 510, 540)), setting.metric)
        # The gaps differ in length, so that one is the longest. A gap of 0 puts two meetings back to back.
        lengths = rng.shuffled([0, 15, rng.pick((30, 45)), rng.pick((75, 90, 105))])
        titles, people = rng.shuffled(props["titles"]), setting.colleagues
        events, gaps = [], {}
        for gap in (*lengths, 0):
            minutes = rng.pick((30, 45, 60, 60, 90))
            events.append({"title": titles.pop(), "who": rng.pick(people), "start": now, "end": now + minutes})
            now += minutes
            if gap:
                gaps[gap] = {"start": now, "end": now + gap, "minutes": gap, "after": events[-1]["title"]}
            now += gap
        crunch = lengths.index(0)
        return {
            "day": working_days(setting)[0],
            "opens": opens,
            "closes": now,
            "events": events,
            "gaps": list(gaps.values()),
            "longest": gaps[max(gaps)],
            "second": gaps[sorted(gaps)[1]],
            "free": sum(gaps),
            "busy": now.minutes - opens.minutes - sum(gaps),
            "back_to_back": events[crunch : crunch + 2],
            "task": rng.pick(props["tasks"]),
        }
