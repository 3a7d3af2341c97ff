"""Group the free-text comments of a survey by theme, and count them."""

from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.scenes.work.drawing import percent, several
from lifegen.world.stream import Stream


class SurveyComments(Scene):
    name = "survey_comments"
    place = "work"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        counts = (rng.between(6, 7), rng.between(4, 5), 2)
        themes, comments = [], []
        for theme, count in zip(several(props["themes"], 3, 3, rng), counts, strict=True):
            comments += [{"text": text, "theme": theme["name"]} for text in rng.shuffled(theme["comments"])[:count]]
            themes.append({"name": theme["name"], "fix": theme["fix"], "count": count})
        praise = several(props["praise"], 3, 4, rng)
        comments = rng.shuffled([*comments, *({"text": text, "theme": ""} for text in praise)])
        for theme in themes:
            theme["numbers"] = [n for n, each in enumerate(comments, start=1) if each["theme"] == theme["name"]]
            theme["percent"] = percent(theme["count"], len(comments))
        return {
            "event": rng.pick(props["events"]),
            "comments": comments,
            "total": len(comments),
            "themes": themes,
            "top": themes[0],
            "happy": [n for n, each in enumerate(comments, start=1) if not each["theme"]],
            "invited": len(comments) + rng.between(6, 40),
        }
