"""Baselines that learn from the direct probes of other stories."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial

from attrs import frozen

from lifegen.baselines.features import Features, combined_features, position_features, word_features
from lifegen.baselines.leaks import Habits
from lifegen.baselines.origins import Origin
from lifegen.baselines.views import View, views_of
from lifegen.schema.config import Config
from lifegen.schema.rows import DIRECT_KINDS
from lifegen.schema.story import Story
from lifegen.world.stream import Stream

TRAINING_STORIES = 32
LEARNERS: dict[str, Features] = {
    "position_learner": position_features,
    "word_learner": word_features,
    "combined_learner": combined_features,
}
_EPOCHS = 6
# A wide margin makes it spread its weight over many cues, which carries over best to new wordings.
_MARGIN = 1000


class Perceptron:
    """An averaged perceptron with a margin, which ranks candidates. Whole numbers keep it the same on any machine."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self._numbers: dict[str, int] = {}
        self._lessons: list[tuple[list[int], list[list[int]]]] = []

    def add(self, view: View, answer: str) -> None:
        numbers = self._numbers
        rows = {
            value: [numbers.setdefault(name, len(numbers)) for name in dict.fromkeys(self._features(view, value))]
            for value in view.candidates
        }
        right = rows.pop(answer)
        if rows:
            self._lessons.append((right, list(rows.values())))

    @cached_property
    def weights(self) -> dict[str, int]:
        """Each feature's weight, summed over every step of training."""
        latest, summed = [0] * len(self._numbers), [0] * len(self._numbers)
        steps_left = _EPOCHS * len(self._lessons)

        def merit(row: list[int]) -> int:
            return sum(map(latest.__getitem__, row))

        for epoch in range(_EPOCHS):
            for right, rivals in Stream("lessons", epoch).shuffled(self._lessons):
                rival = max(rivals, key=merit)
                if merit(right) - merit(rival) <= _MARGIN:
                    for row, change in ((right, 1), (rival, -1)):
                        for number in row:
                            latest[number] += change
                            summed[number] += change * steps_left
                steps_left -= 1
        self._lessons.clear()
        return {name: summed[number] for name, number in self._numbers.items() if summed[number]}

    def pick(self, view: View) -> str | None:
        weights = self.weights

        def merit(value: str) -> int:
            return sum(weights.get(name, 0) for name in set(self._features(view, value)))

        return max(view.candidates, key=merit, default=None)

    def heaviest(self, count: int) -> list[tuple[str, int]]:
        return sorted(self.weights.items(), key=lambda pair: (-abs(pair[1]), pair[0]))[:count]


class Learners:
    """The learners, trained in one pass over `stories`."""

    def __init__(self, stories: Iterable[Story], names: Iterable[str] = LEARNERS) -> None:
        self.perceptrons = {name: Perceptron(LEARNERS[name]) for name in names}
        self.habits = Habits()
        self._right: Counter[tuple[str, str, str]] = Counter()
        self._offered: Counter[tuple[str, str, str]] = Counter()
        for story in stories:
            for probe, view in views_of(story):
                self.habits.add(probe, view)
                if probe.kind in DIRECT_KINDS and probe.answer:
                    self._right[view.attribute, view.tense, probe.answer] += 1
                    self._offered.update((view.attribute, view.tense, value) for value in view.candidates)
                    for perceptron in self.perceptrons.values():
                        perceptron.add(view, probe.answer)

    def commonest_answer(self, view: View) -> str | None:
        """The candidate that was most often right when it was on offer for such a question. It reads no item."""

        def share(value: str) -> float:
            key = view.attribute, view.tense, value
            # A value never met starts at one in four.
            return (self._right[key] + 1) / (self._offered[key] + 4)

        return max(view.candidates, key=share, default=None)


@frozen
class Training:
    """Each gives its learners when called, so that they are trained only if one is used."""

    other_split: Callable[[], Learners]
    own_split: Callable[[], Learners]


def training_for(origin: Origin, stories: int = TRAINING_STORIES) -> Training:
    other, own = map(origin.training_config, (origin.other_split, origin.own_split))
    return Training(
        partial(_trained, other, stories, tuple(LEARNERS)), partial(_trained, own, stories, ("word_learner",))
    )


@lru_cache(maxsize=4)
def _trained(config: Config, stories: int, names: tuple[str, ...]) -> Learners:
    from lifegen.dataset.maker import StoryMaker

    return Learners(map(StoryMaker(config).story, range(stories)), names)
