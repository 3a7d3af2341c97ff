"""Put an untidy stock list, with one line entered twice, into another form."""

from operator import itemgetter

from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import several
from lifegen.world.stream import Stream


class ReformatList(Scene):
    name = "reformat_list"
    place = "work"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        places = sorted(several(props["places"], 3, 3, rng))
        things, counts = several(props["things"], 7, 9, rng), rng.shuffled(range(2, 60))
        rows = [
            {"thing": thing, "count": counts[index], "place": places[index % len(places)]}
            for index, thing in enumerate(things)
        ]
        repeated = rng.pick(rows)
        by_count = sorted(rows, key=itemgetter("count"))
        limit = by_count[rng.between(1, 3)]["count"] + 1
        return {
            "lines": rng.shuffled([*rows, repeated]),
            "repeated": repeated,
            "rows": sorted(rows, key=itemgetter("thing")),
            "by_count": by_count,
            "places": [{"name": place, "rows": rows[index :: len(places)]} for index, place in enumerate(places)],
            "total": sum(counts[: len(rows)]),
            "limit": limit,
            "low": [row for row in by_count if row["count"] < limit],
        }
