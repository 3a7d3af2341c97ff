"""Work out how much paint a room's walls take."""

from lifegen.scenes.home.measures import rounded_up, some
from lifegen.scenes.prices import ticket, whole
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class PaintRoom(Scene):
    name = "paint_room"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        units = props["metric" if setting.metric else "customary"]
        width, extra, height, openings, covers = (
            rng.between(*units[key]) for key in ("width", "extra", "height", "openings", "covers")
        )
        length, covers = width + extra, covers * units["covers_step"]
        gross = 2 * (width + length) * height
        walls = gross - openings
        pounds = rng.between(*units["price"])
        price = ticket(setting, pounds, rng)
        tins = {coats: rounded_up(walls * coats, covers) for coats in (1, 2, 3)}
        return {
            "units": units,
            "room": rng.pick(props["rooms"]),
            "colour": rng.pick(props["colours"]),
            "tips": some(props["tips"], 3, rng),
            "width": width,
            "length": length,
            "height": height,
            "openings": openings,
            "gross": gross,
            "walls": walls,
            "covers": covers,
            "tins": tins,
            "each": price,
            "cost": price * tins[2],
            "budget": whole(setting, 10 * rounded_up(pounds * tins[2] + 8, 10)),
            "spare": tins[2] * covers - 2 * walls,
            "ceiling_tins": rounded_up(2 * width * length, covers),
            "feature_tins": rounded_up(2 * length * height, covers),
        }
