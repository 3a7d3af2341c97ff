"""The second edition's catalogue: the first's attributes, with room for options and for the cast's own facts."""

from collections.abc import Iterable, Iterator

from attrs import evolve, field, frozen

from lifegen.schema.rows import Person
from lifegen.world import pools
from lifegen.world.attributes import ATTRIBUTES, Attribute
from lifegen.world.catalogue import Catalogue, Measure
from lifegen.world.regions import REGIONS, Region, listed
from lifegen.world.stream import Stream
from lifegen.world.values import Pool, Supply, as_pool


@frozen
class _Firms:
    """A pool of invented names in the style of one trade."""

    heads: tuple[str, ...] = field(converter=listed)
    tails: tuple[str, ...] = field(converter=listed)
    kinds: tuple[str, ...]

    def __call__(self, _: Region, rng: Stream) -> Iterator[str]:
        return (f"{head}{rng.pick(self.tails)} {rng.pick(self.kinds)}" for head in rng.shuffled(self.heads))


_FIRMS = {
    "gym": _Firms(
        "Kinet, Vigr, Strid, Puls, Torq, Brisk, Sinw, Flexv, Tens, Hurd, Lung, Stamm, Grav, Dyn, Ergv, Pacev, Rept, "
        "Swelt, Thrum, Agil", "aro, ello, ovo, ura, ixa", pools.GYMS,
    ),
    "bank": _Firms(
        "Ald, Bram, Cald, Dorr, Ever, Fenn, Garr, Hath, Ing, Kenn, Lath, Mord, Norr, Orm, Pell, Radd, Sedd, Thorl, "
        "Wend, Yard", "erwyn, ismere, owmark, inghurst, ermont", pools.BANKS,
    ),
    "internet_provider": _Firms(
        "Zipl, Wav, Lum, Nexq, Glid, Bitr, Fibb, Skyv, Volq, Quil, Meshv, Orb, Pingl, Relq, Sigv, Strem, Tetr, Uplv, "
        "Whiz, Xer", "ify, onix, eeo, yra, uvo", pools.NETWORKS,
    ),
    "vet": _Firms(
        "Paw, Burrow, Clover, Whisker, Bracken, Thistle, Sorrel, Hedge, Wren, Otter, Badger, Teasel",
        "combe, leigh, stow, garth", pools.VETS,
    ),
    "employer": _Firms(
        "Arv, Belk, Corr, Dax, Elv, Forn, Galv, Hest, Ivr, Jorv, Kelv, Lorn, Merv, Nuv, Ostr, Prav, Quor, Rilv, Selv, "
        "Tarv, Ulm, Verr, Wyst, Yelm, Zenn, Brov, Cress, Dulv, Erm, Fask", "anta, ion, essa, idian, ovar, exon",
        pools.TRADES,
    ),
    "office": _Firms(
        "Cooper, Tanner, Weaver, Mason, Draper, Fuller, Chandler, Glover, Sawyer, Fletcher, Mercer, Carder, Potter, "
        "Saddler, Dyer, Hatter, Brewer, Salter, Roper, Miller", "sgate, sfield, swharf, scroft", pools.BUILDINGS,
    ),
    "hotel": _Firms(
        "Mira, Sola, Vela, Luna, Cala, Bella, Rosa, Alta, Isola, Perla, Riva, Terra", "vonne, mirel, dorne, quessa",
        pools.HOTELS,
    ),
}  # fmt: skip

_STEMS = frozenset(head + tail for firms in _FIRMS.values() for head in firms.heads for tail in firms.tails)


class WiderSupply(Supply):
    """Uses one draw of a stream for each request, so that other values leave the rest of a story where it was."""

    def identity(self, value: str) -> str:
        first = value.partition(" ")[0]
        return first.lower() if first in _STEMS else super().identity(value)

    def take(self, pool: Pool, rng: Stream, count: int = 1) -> list[str]:
        return super().take(pool, rng.fork(rng.between(0, 2**30)), count)

    def take_first(self, values: Iterable[str], rng: Stream) -> str | None:
        rng.between(0, 2**30)
        return super().take_first(values, rng)

    def person(self, relation: str, rng: Stream) -> Person | None:
        return super().person(relation, rng.fork(rng.between(0, 2**30)))


_TRADES = (
    ("analyst", "pricing, risk, data, credit, policy, supply, fraud, sales"),
    ("designer", "product, service, brand, content, motion, packaging, interface, print"),
    ("engineer", "platform, test, network, systems, process, quality, security, controls"),
    ("planner", "demand, media, transport, capacity, events, production, resource, campaign"),
    ("researcher", "market, user, policy, materials, clinical, audience, survey, field"),
)
_TITLES_A_GRADE = 4


def _titles(_: Region, rng: Stream) -> Iterator[str]:
    """Titles of one trade, by rising grade. A change may be sideways, and is never a step down."""
    for trade, areas in rng.shuffled(_TRADES):
        for grade in ("associate", "senior", "lead", "principal"):
            yield from (f"{grade} {area} {trade}" for area in rng.shuffled(listed(areas))[:_TITLES_A_GRADE])


_POOLS = {
    "job_title": _titles,
    "team": as_pool(
        (*pools.TEAMS, *listed("Actuarial, Reinsurance, Accreditation, Syndication, Provisioning, Commissioning"))
    ),
    # Nobody keeps two of these at once.
    "diet": as_pool(listed("vegan, vegetarian, pescatarian, flexitarian, pollotarian")),
    "notes_app": as_pool([name.replace("Quillpad", "Dotterel") for name in pools.NOTES_APPS]),
}


def _widened(attribute: Attribute) -> Attribute:
    pool = _FIRMS.get(attribute.name) or _POOLS.get(attribute.name, attribute.pool)
    return evolve(attribute, pool=pool, longstanding=False, stemmed=attribute.name in _FIRMS)


# More cities, the public holidays, and where no range is kept for fiction, a phone number too short to dial.
_REGIONS = {
    "United States": (
        "Chicago, Houston, Boston, Philadelphia, Cleveland, Indianapolis, Louisville, Memphis, Raleigh, Wichita, "
        "Fresno, Reno",
        "07-04, 06-19, 11-11, 1 Mon 3, 2 Mon 3, 5 Mon 5, 9 Mon 1, 11 Thu 4", "",
    ),
    "United Kingdom": (
        "Edinburgh, Birmingham, Southampton, Portsmouth, Ipswich, Sunderland, Inverness, Gloucester, Peterborough, "
        "Wolverhampton, Swindon, Bournemouth",
        "12-26, easter-2, easter+1, 5 Mon 1, 5 Mon 5, 8 Mon 5", "",
    ),
    "India": (
        "Mumbai, Bengaluru, Hyderabad, Surat, Kanpur, Ludhiana, Ranchi, Raipur, Dehradun, Mangaluru, Jodhpur, Amritsar",
        "01-26, 08-15, 10-02, easter-2", "+91 70000 0###",
    ),
    "Kenya": (
        "Meru, Garissa, Isiolo, Narok, Kitui, Voi, Lamu, Busia, Migori, Lodwar, Nyahururu, Ruiru",
        "05-01, 06-01, 10-10, 10-20, 12-12, 12-26, easter-2, easter+1", "+254 700 00###",
    ),
    "South Africa": (
        "Soweto, Benoni, Klerksdorp, Oudtshoorn, Makhanda, Tzaneen, Vereeniging, Kroonstad, Hermanus, Ermelo, "
        "Secunda, Thohoyandou",
        "03-21, 04-27, 05-01, 06-16, 08-09, 09-24, 12-16, 12-26, easter-2, easter+1", "+27 60 000 ###",
    ),
    "Germany": (
        "Berlin, Munich, Cologne, Hanover, Nuremberg, Karlsruhe, Mannheim, Bielefeld, Magdeburg, Wiesbaden, Chemnitz, "
        "Bochum",
        "05-01, 10-03, 12-26, easter-2, easter+1, easter+39, easter+50", "",
    ),
    "Spain": (
        "Málaga, Cádiz, Almería, Badajoz, Logroño, Gijón, Lleida, Ourense, Cáceres, Huesca, Teruel, Elche",
        "01-06, 05-01, 08-15, 10-12, 11-01, 12-06, 12-08, easter-2", "+34 600 00 ###",
    ),
    "France": (
        "Brest, Amiens, Perpignan, Besançon, Mulhouse, Annecy, Toulon, Nîmes, Troyes, Quimper, Chambéry, Bayonne",
        "05-01, 05-08, 07-14, 08-15, 11-01, 11-11, easter+1, easter+39, easter+50", "",
    ),
    "Italy": (
        "Milan, Ravenna, Rimini, Livorno, Salerno, Pescara, Udine, Vicenza, Lecce, Sassari, Piacenza, Taranto",
        "01-06, 04-25, 05-01, 06-02, 08-15, 11-01, 12-08, 12-26, easter+1", "+39 300 00###",
    ),
    "Netherlands": (
        "Amsterdam, Delft, Apeldoorn, Almere, Hilversum, Venlo, Zoetermeer, Middelburg, Assen, Helmond, Lelystad, "
        "Roermond",
        "04-27, 12-26, easter+1, easter+39, easter+50", "+31 6 0000 ###",
    ),
    "Brazil": (
        "Brasília, Niterói, Blumenau, Maringá, Pelotas, Bauru, Piracicaba, Macapá, Petrolina, Anápolis, Uberaba, "
        "Jundiaí",
        "04-21, 05-01, 09-07, 10-12, 11-02, 11-15, 11-20, easter-2, easter-47", "+55 11 9000-###",
    ),
}  # fmt: skip


def _with_more(region: Region) -> Region:
    cities, holidays, phone = _REGIONS[region.country]
    return evolve(
        region,
        cities=region.cities + listed(cities),
        holidays=("01-01", "12-25", *listed(holidays)),
        phone=phone or region.phone,
    )


def _by_attribute(**suited: str) -> dict[str, tuple[str, ...]]:
    return {name: tuple(manner for manner in suited if name in listed(suited[manner])) for name in ATTRIBUTES}


_SHARED = "city, employer, gym, bank, internet_provider, diet"
_CHANGING = f"{_SHARED}, team, office, manager, job_title, rent, grocery_budget"
_PERSONAL = "blood_type, shoe_size, birthday, hot_drink, music, notes_app, font, allergy"

WIDER = Catalogue(
    attributes={name: _widened(attribute) for name, attribute in ATTRIBUTES.items()},
    regions=tuple(map(_with_more, REGIONS)),
    change_manners=_by_attribute(
        apart=_CHANGING,
        relative="rent, grocery_budget",
        by_reference=_SHARED,
        conditional="city, employer, office, team, manager, job_title, rent, internet_provider, gym",
        through_another="manager, team, office",
    ),
    state_manners=_by_attribute(
        apart=f"{_CHANGING}, {_PERSONAL}, phone, goal, meeting_time, work_pattern, free_hours",
        by_reference=f"{_SHARED}, {_PERSONAL}",
    ),
    measures={
        "gym": Measure("price", 22, 60),
        "bank": Measure("price", 2, 16),
        "internet_provider": Measure("price", 22, 55),
        "notes_app": Measure("price", 2, 14),
        "employer": Measure("minutes", 10, 65),
        "office": Measure("minutes", 10, 65),
    },
    most_changes={"diet": 1, "bank": 1, "gym": 2, "internet_provider": 2, "city": 2, "employer": 2, "job_title": 2},
)
