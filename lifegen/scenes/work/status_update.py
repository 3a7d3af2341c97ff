"""Turn rough bullets about several tasks into a status update."""

from lifegen.scenes.home.measures import rounded_up
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import percent, several
from lifegen.world.stream import Stream


class StatusUpdate(Scene):
    name = "status_update"
    place = "work"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        remarks, people = rng.shuffled(props["remarks"]), rng.shuffled(setting.colleagues)
        rows = []
        for index, (task, unit) in enumerate(several(props["tasks"], 4, 4, rng)):
            total = rng.between(12, 90)
            # The first is finished, and the second is stuck before half way.
            done = total if index == 0 else rng.between(2, total // 2 - 1 if index == 1 else total - 2)
            counts = {"done": done, "total": total, "left": total - done, "percent": percent(done, total)}
            rows.append({"task": task, "unit": unit, "who": people[index], "remark": remarks.pop(), **counts})
        pace = rng.between(2, 6)
        return {
            "rows": rng.shuffled(rows),
            "finished": rows[0],
            "stuck": rows[1],
            "moving": rows[2:],
            "blocker": rng.pick(props["blockers"]),
            "asides": remarks[:7],
            "pace": pace,
            "days": rounded_up(rows[2]["left"], pace),
        }
