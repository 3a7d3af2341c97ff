"""First names and surnames, from Faker's lists."""

import re
import unicodedata
from functools import cache
from importlib import import_module
from pathlib import Path

from lifegen.world.regions import REGIONS, Region

_NOT_IN_A_SLUG = re.compile(r"[^A-Za-z0-9]+")


def ascii_slug(text: str) -> str:
    """Lower-case letters and digits alone, for an email address."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return _NOT_IN_A_SLUG.sub("", unicodedata.normalize("NFKD", text.casefold()))


@cache
def _unusable() -> frozenset[str]:
    lines = (Path(__file__).parent / "not_names.txt").read_text(encoding="utf-8").splitlines()
    words = [word for line in lines if not line.startswith("#") for word in line.split()]
    places = [word for region in REGIONS for place in (region.country, *region.cities) for word in place.split()]
    return frozenset(map(ascii_slug, words + places))


@cache
def _names(locales: tuple[str, ...], listing: str) -> tuple[str, ...]:
    providers = [import_module(f"faker.providers.person.{locale}").Provider for locale in locales]
    # Keyed by slug, since "Zoe" and "Zoë" are one name to a reader. Sorted, since some lists are built from sets.
    by_slug = {ascii_slug(name): name for name in sorted({n for each in providers for n in getattr(each, listing)})}
    unusable = _unusable()
    return tuple(
        name for slug, name in by_slug.items() if name.isalpha() and name.istitle() and len(slug) > 2
        if slug not in unusable
    )  # fmt: skip


def first_names(region: Region, sex: str) -> tuple[str, ...]:
    return _names(region.locales, f"first_names_{sex}")


def surnames(region: Region) -> tuple[str, ...]:
    return _names(region.locales, "last_names")
