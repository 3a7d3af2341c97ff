"""Pick out who does what by when from the notes of a meeting."""

from operator import itemgetter

from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import several, working_days
from lifegen.world.stream import Stream


class MeetingNotes(Scene):
    name = "meeting_notes"
    place = "work"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        days = working_days(setting)
        documents, remarks = rng.shuffled(props["documents"]), rng.shuffled(props["remarks"])
        people = several(setting.colleagues, 3, 4, rng)
        jobs = [f"{verb} {documents.pop()}" for verb in rng.shuffled(props["verbs"])[: len(people) + 1]]
        actions = [
            {"who": who, "job": jobs.pop(), "due": rng.pick(days), "remarks": [remarks.pop(), remarks.pop()]}
            for who in people
        ]
        decision, question = rng.pick(props["decisions"]), rng.pick(props["questions"])
        return {
            "meeting": rng.pick(props["meetings"]),
            "people": rng.shuffled(people),
            "actions": actions,
            "by_day": sorted(actions, key=itemgetter("due")),
            "unowned": jobs.pop(),
            "decision": decision,
            "question": question,
            "other": documents.pop(),
        }
