"""Answer each question in a colleague's pasted email."""

from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import several
from lifegen.world.stream import Stream


class AnswerEmail(Scene):
    name = "answer_email"
    place = "work"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        sender, copied = several(setting.colleagues, 2, 2, rng)
        points = []
        for entry in several(props["points"], 3, 3, rng):
            # Each answer is a pair: the user's shorthand, then the sentence for the reply.
            note, reply = rng.pick(entry["answers"])
            points.append({"topic": entry["topic"], "ask": entry["ask"], "note": note, "reply": reply})
        return {
            "sender": sender,
            "copied": copied,
            "document": rng.pick(props["documents"]),
            "points": points,
            "chatter": several(props["chatter"], 6, 6, rng),
            "count": rng.between(6, 28),
            "page": rng.between(2, 14),
        }
