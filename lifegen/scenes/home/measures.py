"""Times and amounts, as the scenes of home print them."""

from collections.abc import Iterable
from decimal import Decimal
from typing import TypeVar

from attrs import field, frozen

from lifegen.world.stream import Stream

T = TypeVar("T")
_THOUSANDS = {"g": "kg", "ml": "L"}


def some(pool: Iterable[T], count: int, rng: Stream) -> list[T]:
    return rng.shuffled(pool)[:count]


def rounded_up(amount: int, divisor: int) -> int:
    return -(-amount // divisor)


@frozen(order=True)
class Clock:
    """A time of day, in minutes since midnight. Regions that are not metric count twelve hours."""

    minutes: int
    metric: bool = field(order=False)

    def __add__(self, minutes: int) -> "Clock":
        return Clock(self.minutes + minutes, self.metric)

    def __sub__(self, minutes: int) -> "Clock":
        return self + -minutes

    def __str__(self) -> str:
        hour, minute = divmod(self.minutes, 60)
        if self.metric:
            return f"{hour:02}:{minute:02}"
        return f"{(hour - 1) % 12 + 1}:{minute:02}{'am' if hour % 24 < 12 else 'pm'}"


def stopwatch(seconds: int) -> str:
    minutes, second = divmod(seconds, 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


@frozen
class Amount:
    """So much of an ingredient. What is counted has no unit, and a large amount prints in a larger one."""

    count: int
    unit: str

    def __mul__(self, times: int) -> "Amount":
        return Amount(self.count * times, self.unit)

    def __str__(self) -> str:
        if self.unit in _THOUSANDS and self.count >= 1000:
            return f"{Decimal(self.count) / 1000} {_THOUSANDS[self.unit]}"
        if self.unit == "oz" and self.count >= 16:
            pounds, ounces = divmod(self.count, 16)
            return f"{pounds} lb {ounces} oz" if ounces else f"{pounds} lb"
        if self.unit == "fl oz" and self.count > 8:
            return f"{Decimal(self.count) / 8} cups"
        return f"{self.count} {self.unit}".strip()
