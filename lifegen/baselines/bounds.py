"""How high luck alone could lift a score."""

from collections import Counter
from collections.abc import Iterable
from math import fsum, log

from attrs import define, field

RISK = 0.001
"""The most that a baseline which sits exactly on a ceiling risks being called over it."""

_FEWEST_UNITS = 10
_ASSUMED_DESIGN_EFFECT = 3.0

Cell = tuple[str, str]
"""A family and a category. Cells weigh the same in their family, and families the same in the score."""
PLAIN: Cell = ("", "")


def luck_limit(ceiling: float, trials: float) -> float:
    """The score that a rule whose true rate is `ceiling` exceeds with a chance of at most `RISK`.

    This is Chernoff's bound on the binomial tail, which takes a number of trials that is not whole.
    """
    needed = log(1 / RISK) / trials if trials else float("inf")
    if needed >= -log(ceiling):
        return 1.0
    low, high = ceiling, 1.0
    for _ in range(40):
        middle = (low + high) / 2
        divergence = middle * log(middle / ceiling) + (1 - middle) * log((1 - middle) / (1 - ceiling))
        low, high = (middle, high) if divergence < needed else (low, middle)
    return high


@define
class RunningScore:
    """A score, added to one unit at a time. A unit is a story or a pair of twins, whose verdicts move together."""

    _passed: Counter[Cell] = field(factory=Counter)
    _totals: Counter[Cell] = field(factory=Counter)
    _units: Counter[tuple[int, int]] = field(factory=Counter)

    def add(self, verdicts: Iterable[tuple[Cell, bool]]) -> None:
        passed = total = 0
        for cell, is_pass in verdicts:
            self._passed[cell] += is_pass
            self._totals[cell] += 1
            passed, total = passed + is_pass, total + 1
        self._units[passed, total] += 1

    @property
    def passed(self) -> int:
        return self._passed.total()

    @property
    def total(self) -> int:
        return self._totals.total()

    @property
    def score(self) -> float:
        if self.passed == self.total:
            return float(bool(self.total))
        return fsum(weight * self._passed[cell] / self._totals[cell] for cell, weight in self._weights().items())

    @property
    def trials(self) -> float:
        """How many independent verdicts these are worth: Kish's sample size, over the design effect."""
        return 1 / fsum(w**2 / self._totals[cell] for cell, w in self._weights().items()) / self._design_effect()

    def _weights(self) -> dict[Cell, float]:
        sizes = Counter(family for family, _ in self._totals)
        return {cell: 1 / (len(sizes) * sizes[cell[0]]) for cell in self._totals}

    def _design_effect(self) -> float:
        """The variance between units, over what independent verdicts would give."""
        units, share = self._units.total(), self.passed / self.total
        # With few units, or no failure at all, the variance cannot be measured.
        least = min(_ASSUMED_DESIGN_EFFECT, self.total / units) if units < _FEWEST_UNITS or share == 1 else 1.0
        if units < 2 or share in (0, 1):
            return least
        spread = fsum(times * (passed - share * total) ** 2 for (passed, total), times in self._units.items())
        return max(least, spread * units / (units - 1) / (self.total * share * (1 - share)))
