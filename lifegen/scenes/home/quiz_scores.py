"""Add up a quiz night's scores."""

from lifegen.scenes.home.measures import some
from lifegen.scenes.scene import Props, Scene
from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream


class QuizScores(Scene):
    name = "quiz_scores"
    place = "home"

    def plan(self, setting: Setting, props: Props, rng: Stream) -> dict[str, object]:
        rounds = some(props["rounds"], rng.between(4, 5), rng)
        names = some(props["teams"], rng.between(4, 5), rng)
        # The totals differ, so that there is no tie. Points are then taken off full marks, one at a time.
        losses = some(range(2 * len(rounds) - 3, 5 * len(rounds)), len(names), rng)
        cards = {}
        for name, lost in zip(names, losses, strict=True):
            scores = [10] * len(rounds)
            for _ in range(lost):
                scores[rng.pick([at for at, score in enumerate(scores) if score > 1])] -= 1
            cards[name] = scores
        order = sorted(names, key=lambda name: -sum(cards[name]))
        teams = {
            name: {"name": name, "scores": scores, "total": sum(scores), "place": order.index(name) + 1}
            for name, scores in cards.items()
        }
        points = {topic: sum(scores[at] for scores in cards.values()) for at, topic in enumerate(rounds)}
        return {
            "rounds": rounds,
            "teams": list(teams.values()),
            "ranked": [teams[name] for name in order],
            "lead": sum(cards[order[0]]) - sum(cards[order[1]]),
            "chaser": teams[rng.pick(order[1:])],
            "hardest": [topic for topic in rounds if points[topic] == min(points.values())],
            "hardest_points": min(points.values()),
            "doubled": rng.between(0, len(rounds) - 1),
            "prize": setting.price(3, 12, rng) * 4,
        }
