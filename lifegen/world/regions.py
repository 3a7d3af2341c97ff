"""Regions, in which names, cities, money and phone numbers agree."""

from calendar import Calendar
from datetime import date, timedelta
from functools import lru_cache

from attrs import frozen
from dateutil.easter import easter


def listed(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split(","))


def amount(money: str) -> int:
    """The number in what `Region.money` wrote."""
    return int("".join(filter(str.isdecimal, money)) or 0)


_STEP_IN_POUNDS = 25
_WEEKDAYS = listed("Mon, Tue, Wed, Thu, Fri, Sat, Sun")


@lru_cache(maxsize=1024)
def _days_of(holidays: tuple[str, ...], year: int) -> frozenset[date]:
    return frozenset(_day_of(holiday, year) for holiday in holidays)


def _day_of(holiday: str, year: int) -> date:
    if holiday.startswith("easter"):
        return easter(year) + timedelta(int(holiday.removeprefix("easter")))
    if "-" in holiday:
        return date.fromisoformat(f"{year:04}-{holiday}")
    month, weekday, number = holiday.split()
    days = [day for week in Calendar().monthdayscalendar(year, int(month)) if (day := week[_WEEKDAYS.index(weekday)])]
    return date(year, int(month), days[: int(number)][-1])


@frozen
class Region:
    country: str
    continent: str
    locales: tuple[str, ...]
    symbol: str
    currency: str
    money_step: int  # A typical rent is about 40 of these.
    phone: str  # Each # is a free digit.
    cities: tuple[str, ...]  # The first four have airports.
    holidays: tuple[str, ...] = ()  # "12-25", "easter+1", or "5 Mon 1" for May's first Monday. 5 means the last.

    def money(self, amount: int) -> str:
        return f"{self.symbol}{amount:,}"

    def local(self, pounds: int) -> int:
        """About as much here as that is in Britain. Different sums stay different."""
        return pounds * max(1, self.money_step // _STEP_IN_POUNDS)

    def is_holiday(self, day: date) -> bool:
        return bool(self.holidays) and day in _days_of(self.holidays, day.year)


# Phone numbers come from the ranges kept for fiction in the US, the UK, Germany and France. The other regions have no
# such range, so theirs use a block of zeros.
REGIONS = (
    Region(
        "United States", "North America", ("en_US",), "$", "USD", 40, "312-555-01##",
        listed("Denver, Seattle, Tucson, Omaha, Pittsburgh, Atlanta, Sacramento, Milwaukee, Baltimore, Nashville, "
               "Albuquerque, Cincinnati, Minneapolis, Tampa, Boise, Spokane, Tulsa, Detroit"),
    ),
    Region(
        "United Kingdom", "Europe", ("en_GB",), "£", "GBP", 25, "07700 900###",
        listed("Leeds, Bristol, Glasgow, Cardiff, Norwich, Sheffield, Nottingham, Exeter, Dundee, Swansea, Leicester, "
               "Liverpool, Belfast, Coventry, Aberdeen, Plymouth, Brighton, Manchester"),
    ),
    Region(
        "India", "Asia", ("en_IN",), "₹", "INR", 500, "+91 70000 00###",
        listed("Pune, Chennai, Jaipur, Kochi, Indore, Lucknow, Nagpur, Bhopal, Coimbatore, Kolkata, Ahmedabad, "
               "Chandigarh, Guwahati, Vadodara, Mysuru, Patna, Nashik, Madurai"),
    ),
    Region(
        "Kenya", "Africa", ("en_KE",), "KSh ", "KES", 1000, "+254 700 000###",
        listed("Nairobi, Mombasa, Kisumu, Eldoret, Nakuru, Thika, Malindi, Nyeri, Kitale, Machakos, Naivasha, Kericho, "
               "Nanyuki, Kakamega, Embu, Kilifi, Kisii, Bungoma"),
    ),
    Region(
        "South Africa", "Africa", ("zu_ZA", "en_GB"), "R", "ZAR", 250, "+27 60 000 0###",
        listed("Durban, Johannesburg, Cape Town, Bloemfontein, Pretoria, Polokwane, Gqeberha, Mbombela, Rustenburg, "
               "Pietermaritzburg, Stellenbosch, Potchefstroom, Mthatha, Upington, Knysna, Paarl, Welkom, Mahikeng"),
    ),
    Region(
        "Germany", "Europe", ("de_DE",), "€", "EUR", 25, "0171 39200##",
        listed("Leipzig, Hamburg, Bremen, Dresden, Stuttgart, Freiburg, Kassel, Rostock, Mainz, Erfurt, Bonn, "
               "Augsburg, Dortmund, Kiel, Heidelberg, Aachen, Potsdam, Regensburg"),
    ),
    Region(
        "Spain", "Europe", ("es_ES",), "€", "EUR", 20, "+34 600 000 ###",
        listed("Bilbao, Zaragoza, Seville, Granada, Oviedo, Murcia, Vigo, Alicante, Valladolid, Pamplona, Salamanca, "
               "Girona, Burgos, Tarragona, Madrid, Barcelona, Huelva, Albacete"),
    ),
    Region(
        "France", "Europe", ("fr_FR",), "€", "EUR", 20, "06 39 98 ## ##",
        listed("Lyon, Nantes, Lille, Toulouse, Bordeaux, Rennes, Grenoble, Dijon, Strasbourg, Montpellier, Rouen, "
               "Reims, Marseille, Limoges, Caen, Metz, Poitiers, Avignon"),
    ),
    Region(
        "Italy", "Europe", ("it_IT",), "€", "EUR", 20, "+39 300 000 0###",
        listed("Turin, Bologna, Genoa, Verona, Padua, Trieste, Bari, Palermo, Perugia, Parma, Cagliari, Brescia, "
               "Modena, Catania, Pisa, Ancona, Bergamo, Naples"),
    ),
    Region(
        "Netherlands", "Europe", ("nl_NL",), "€", "EUR", 30, "+31 6 0000 0###",
        listed("Groningen, Eindhoven, Maastricht, Rotterdam, Utrecht, Leiden, Nijmegen, Haarlem, Tilburg, Breda, "
               "Zwolle, Arnhem, Enschede, Amersfoort, Deventer, Alkmaar, Leeuwarden, Dordrecht"),
    ),
    Region(
        "Brazil", "South America", ("pt_BR",), "R$", "BRL", 50, "+55 11 90000-0###",
        listed("Curitiba, Recife, Fortaleza, Campinas, Manaus, Belo Horizonte, Porto Alegre, Londrina, Joinville, "
               "Aracaju, Teresina, Sorocaba, Florianópolis, Goiânia, Belém, Maceió, Cuiabá, Uberlândia"),
    ),
)  # fmt: skip
