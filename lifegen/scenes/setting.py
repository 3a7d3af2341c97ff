"""What a scene may know of the life around it. None of it depends on which truth was drawn."""

from datetime import datetime

from attrs import field, frozen

from lifegen.world.regions import Region
from lifegen.world.stream import Stream


@frozen
class Character:
    """A person, as a wording prints them."""

    name: str
    surname: str
    relation: str
    he: str
    him: str
    his: str

    def __str__(self) -> str:
        return self.name


@frozen(order=True)
class Money:
    """A whole sum in the region's currency."""

    amount: int
    region: Region = field(order=False, repr=False)

    def __add__(self, other: "Money | int") -> "Money":
        return Money(self.amount + int(other), self.region)

    __radd__ = __add__

    def __sub__(self, other: "Money | int") -> "Money":
        return Money(self.amount - int(other), self.region)

    def __mul__(self, times: int) -> "Money":
        return Money(self.amount * times, self.region)

    def __floordiv__(self, ways: int) -> "Money":
        return Money(self.amount // ways, self.region)

    def __int__(self) -> int:
        return self.amount

    def __str__(self) -> str:
        return "-" * (self.amount < 0) + self.region.money(abs(self.amount))


@frozen
class Setting:
    """There are always four `friends`, who live nearby, and four `colleagues`. `relatives` live far away."""

    at: datetime
    region: Region
    user: Character
    friends: tuple[Character, ...]
    colleagues: tuple[Character, ...]
    relatives: tuple[Character, ...]

    @property
    def metric(self) -> bool:
        return self.region.currency != "USD"

    def money(self, pounds: int) -> Money:
        return Money(self.region.local(pounds), self.region)

    def price(self, least: int, most: int, rng: Stream) -> Money:
        return self.money(rng.between(least, most))
