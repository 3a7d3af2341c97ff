"""Prices as a till prints them. Sums that a person names, such as a budget, stay whole `Money`."""

from collections.abc import Iterable

from attrs import field, frozen

from lifegen.scenes.setting import Setting
from lifegen.world.regions import Region
from lifegen.world.stream import Stream

_QUOTED_WHOLE = ("INR", "KES")


def _coins_in_unit(region: Region) -> int:
    return 1 if region.currency in _QUOTED_WHOLE else 100


@frozen(order=True)
class Price:
    """`amount` counts the smallest coin that shops quote: cents, or whole rupees and shillings."""

    amount: int
    region: Region = field(order=False, repr=False)

    def __add__(self, other: "Price") -> "Price":
        return Price(self.amount + other.amount, self.region)

    def __sub__(self, other: "Price") -> "Price":
        return Price(self.amount - other.amount, self.region)

    def __mul__(self, times: int) -> "Price":
        return Price(self.amount * times, self.region)

    def __floordiv__(self, ways: int) -> "Price":
        return Price(self.amount // ways, self.region)

    def percent(self, rate: int) -> "Price":
        """To the nearest coin."""
        return Price((self.amount * rate + 50) // 100, self.region)

    def each(self, count: int) -> str:
        """The price of one of `count`, to two decimal places in every currency."""
        divisor = count * _coins_in_unit(self.region)
        units, hundredths = divmod((200 * self.amount + divisor) // (2 * divisor), 100)
        return f"{self.region.money(units)}.{hundredths:02}"

    def rounded_down(self, pounds: int) -> str:
        """A round figure, as a person would offer it: a multiple of what `pounds` are worth here."""
        step = self.region.local(pounds)
        return self.region.money(self.amount // _coins_in_unit(self.region) // step * step)

    @property
    def figure(self) -> str:
        """With no symbol and no commas, as a calculator takes it."""
        return str(self).removeprefix(self.region.symbol).replace(",", "")

    def __str__(self) -> str:
        return self.region.money(self.amount) if _coins_in_unit(self.region) == 1 else self.each(1)


def whole(setting: Setting, pounds: int) -> Price:
    return Price(setting.region.local(pounds) * _coins_in_unit(setting.region), setting.region)


def total_of(prices: Iterable[Price]) -> Price:
    first, *rest = prices
    return sum(rest, first)


def uneven(setting: Setting, least: int, most: int, rng: Stream) -> Price:
    """What a basket or a metered ride comes to."""
    return Price(rng.between(whole(setting, least).amount, whole(setting, most).amount), setting.region)


def ticket(setting: Setting, pounds: int, rng: Stream) -> Price:
    """A shelf price, at most half a pound under `pounds`."""
    under = (1, 1, 1, 5, 10) if _coins_in_unit(setting.region) == 1 else (1, 1, 1, 5, 10, 25, 41, 50)
    return whole(setting, pounds) - Price(rng.pick(under), setting.region)
