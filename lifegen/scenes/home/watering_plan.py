"""Turn a pasted care sheet into days for watering."""

from lifegen.scenes.home.measures import some
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream

_DAYS_PLANNED = 28


class WateringPlan(Scene):
    name = "watering_plan"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        groups = [*props["groups"], props["groups"][1]]
        notes = some(props["notes"], 2 * len(groups), rng)
        plants: list[Props] = []
        for group in groups:
            taken = [plant["name"] for plant in plants]
            name, light = rng.pick([pair for pair in group["plants"].items() if pair[0] not in taken])
            every = rng.pick(group["days"])
            plants.append(
                {
                    "name": name,
                    "light": props["lights"][light],
                    "shade": light == "low",
                    "every": every,
                    "days": list(range(every, _DAYS_PLANNED + 1, every)),
                    "check": rng.pick(group["checks"]),
                    "feed": rng.between(4, 8),
                    "notes": [notes.pop(), notes.pop()],
                }
            )
        due = {day: [each["name"] for each in plants if day in each["days"]] for day in range(_DAYS_PLANNED + 1)}
        return {
            "plants": rng.shuffled(plants),
            "ranked": sorted(plants, key=lambda plant: plant["every"]),
            "thirsty": plants[0],
            "dry": plants[2],
            "one": plants[1],
            "due": {day: names for day, names in due.items() if names},
        }
