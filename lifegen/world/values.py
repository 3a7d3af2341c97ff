"""Pools of values, and the supply that keeps one story's values apart."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, Protocol

from lifegen.schema.rows import Person
from lifegen.world import pools
from lifegen.world.people import ascii_slug, first_names, surnames
from lifegen.world.regions import REGIONS, Region
from lifegen.world.stream import Stream

Pool = Callable[[Region, Stream], Iterable[str]]
"""Offers values in the order in which a story should take them."""

SEXES: tuple[Literal["female", "male"], ...] = ("female", "male")
_DRAWS = 60


def as_pool(source: Pool | Sequence[str]) -> Pool:
    return source if callable(source) else lambda _, rng: rng.shuffled(source)


def firms(kinds: Sequence[str]) -> Pool:
    return lambda _, rng: (f"{rng.pick(pools.STEMS)} {rng.pick(kinds)}" for _ in range(_DRAWS))


def cities(region: Region, rng: Stream) -> list[str]:
    return rng.shuffled(region.cities)


def cities_abroad(region: Region, rng: Stream) -> Iterator[str]:
    abroad = [other for other in REGIONS if other.country != region.country]
    return (rng.pick(rng.pick(abroad).cities[:4]) for _ in range(_DRAWS))


def names(region: Region, rng: Stream) -> Iterator[str]:
    return (rng.pick(first_names(region, rng.pick(SEXES))) for _ in range(_DRAWS))


def titles(_: Region, rng: Stream) -> Iterator[str]:
    return (title for ladder in rng.shuffled(pools.LADDERS) for title in ladder)


def rents(region: Region, rng: Stream) -> Iterator[str]:
    """Rising amounts, since rents go up."""
    steps = rng.between(28, 50)
    for _ in range(_DRAWS):
        steps += rng.between(1, 3)
        yield f"{region.symbol}{steps * region.money_step:,}"


def grocery_budgets(region: Region, rng: Stream) -> list[str]:
    return [f"{region.symbol}{steps * region.money_step * 2 // 5:,}" for steps in rng.shuffled(range(22, 46))]


def birthdays(_: Region, rng: Stream) -> Iterator[str]:
    return (f"{rng.between(1, 28)} {rng.pick(pools.MONTHS)}" for _ in range(_DRAWS))


def birthdays_in_one_month(_: Region, rng: Stream) -> list[str]:
    month = rng.pick(pools.MONTHS)
    return [f"{day} {month}" for day in rng.shuffled(range(1, 29))]


def neighbouring_sizes(_: Region, rng: Stream) -> list[str]:
    smallest = rng.between(0, len(pools.SHOE_SIZES) - 4)
    return rng.shuffled(pools.SHOE_SIZES[smallest : smallest + 4])


def phones(region: Region, rng: Stream) -> Iterator[str]:
    return ("".join(str(rng.between(0, 9)) if c == "#" else c for c in region.phone) for _ in range(_DRAWS))


def weekly_hours(_: Region, rng: Stream) -> list[str]:
    return [f"{hours} hours" for hours in rng.shuffled(range(3, 17))]


def flights(_: Region, rng: Stream) -> Iterator[str]:
    return (f"{rng.pick('QXZ')}{rng.pick('QXZ')}{rng.between(101, 989)}" for _ in range(_DRAWS))


def payment_addresses(_: Region, rng: Stream) -> Iterator[str]:
    boxes = ("billing", "accounts", "invoices", "payments")
    return (f"{rng.pick(boxes)}@{rng.pick(pools.STEMS).lower()}-pay.example" for _ in range(_DRAWS))


def domain(firm: str) -> str:
    return f"{ascii_slug(firm)}.example"


class _Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def surname(self) -> str: ...


def email_address(person: _Named, host: str) -> str:
    # A name in another script has no slug.
    return f"{'.'.join(filter(None, map(ascii_slug, (person.name, person.surname)))) or 'me'}@{host}"


_STEMS = frozenset(pools.STEMS)


def stem(value: str) -> str | None:
    """The invented word that names a firm or a building."""
    first = value.partition(" ")[0]
    return first if first in _STEMS else None


class Supply:
    """Hands out values and people, so that nothing in a story shares a name with anything else."""

    def __init__(self, region: Region, taken: Iterable[str] = ()) -> None:
        self.region = region
        self.taken = set(taken)

    def copy(self) -> "Supply":
        return type(self)(self.region, self.taken)

    def identity(self, value: str) -> str:
        """What two values must not share."""
        if value.isalpha() and value.isascii():
            return value.lower()
        name = stem(value) or value.rpartition("@")[2].removesuffix("-pay.example")
        # A value in another script has no slug.
        return ascii_slug(name) or name.casefold()

    def is_free(self, value: str) -> bool:
        return self.identity(value) not in self.taken

    def take(self, pool: Pool, rng: Stream, count: int = 1) -> list[str]:
        """`count` unused values, or fewer when the pool runs dry."""
        values: list[str] = []
        for value in pool(self.region, rng):
            if len(values) == count:
                break
            if (identity := self.identity(value)) not in self.taken:
                self.taken.add(identity)
                values.append(value)
        return values

    def take_first(self, values: Iterable[str], rng: Stream) -> str | None:
        """The first unused one of values that are in order already."""
        for value in values:
            if (identity := self.identity(value)) not in self.taken:
                self.taken.add(identity)
                return value
        return None

    def reserve(self, values: Iterable[str]) -> None:
        self.taken.update(map(self.identity, values))

    def named(self, name: str, relation: str, rng: Stream) -> Person:
        """Someone whom the user named. With one word given, the surname is drawn."""
        first, _, surname = name.partition(" ")
        known = [sex for sex in SEXES for region in (self.region, *REGIONS) if first in first_names(region, sex)]
        surname = surname or self.take(as_pool(surnames(self.region)), rng)[0]
        return Person(first, surname, relation, known[0] if known else rng.pick(SEXES))

    def person(self, relation: str, rng: Stream) -> Person | None:
        sex = _SEX_OF.get(relation) or rng.pick(SEXES)
        given, family = first_names(self.region, sex), surnames(self.region)
        for name in self.take(lambda *_: (rng.pick(given) for _ in range(_DRAWS)), rng):
            # Some surnames are first names too, and nobody else may go by this one.
            for surname in self.take(lambda *_: (rng.pick(family) for _ in range(_DRAWS)), rng):
                return Person(name, surname, relation, sex)
        return None


_SEX_OF: dict[str, Literal["female", "male"]] = {
    "sister": "female",
    "aunt": "female",
    "brother": "male",
    "uncle": "male",
}
