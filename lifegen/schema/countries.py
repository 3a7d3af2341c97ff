"""The names that people give a region."""

import re

_OTHER_NAMES = {
    "United Kingdom": "uk, gb, gbr, britain, great britain, england",
    "United States": "us, usa, america, united states of america",
    "Netherlands": "nl, holland, nederland",
    "Brazil": "br, brasil",
    "Germany": "de, deutschland",
    "Spain": "es, españa",
    "Italy": "it, italia",
    "France": "fr",
    "India": "in",
    "Kenya": "ke",
    "South Africa": "za",
}
_COUNTRY_OF = {
    name: country for country, others in _OTHER_NAMES.items() for name in (country.lower(), *others.split(", "))
}


def country_named(name: str) -> str:
    """The spelling that lifegen uses, so that every name of a region makes one dataset. Another is left as typed."""
    plain = re.sub(r"[\s_-]+", " ", name.lower().replace(".", "")).removeprefix("the ")
    return _COUNTRY_OF.get(plain, name)
