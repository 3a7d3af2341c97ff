"""The options of a dataset, whether they come from flags, a TOML file or keyword arguments."""

from collections.abc import Iterable
from datetime import date, datetime
from os import PathLike
from pathlib import Path
from typing import Any, Literal, get_args

import attrs
from attrs import field, frozen

from lifegen.schema.countries import country_named
from lifegen.schema.errors import ConfigError, unknown
from lifegen.schema.own import Happening, OwnAttribute, Persona, attributes_of, persona_of, scenario_of, told_of
from lifegen.schema.rows import ProbeKind

Preset = Literal["default", "stale-facts", "passport", "reconcile", "long", "hard"]
Split = Literal["all", "train", "test"]
PRESETS: tuple[Preset, ...] = get_args(Preset)
FIRST_PRESETS = tuple(name for name in PRESETS if name != "hard")
SPLITS: tuple[Split, ...] = get_args(Split)
EDITIONS = (1, 2)
PLAIN_MANNERS = ("stated", "implied", "announced", "told_late", "corrected")
VEILED_MANNERS = ("apart", "relative", "by_reference", "conditional", "through_another")
"""The item that settles the fact does not name its value, so a reader needs another item too."""
SINCE_EDITION_2 = ("manners", "decoys", "regions", "persona", "attributes", "scenario", "kinds", "hops", "probes")
MAX_HOPS = 100
MAX_PROBES = 10_000
MAX_DECOYS = 7
MAX_STORIES = 1_000_000_000
MIN_ITEMS = 4
MIN_ITEMS_A_PLOTLINE = 3
MAX_ITEMS = 20_000
MAX_FILLER = 2_000_000
MAX_SEED = 2**63 - 1
YEARS = (1950, 2500)


def _whole(value: Any, name: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        quoted = ", written without quotes" if isinstance(value, str) else ""
        raise ConfigError(f"{name} must be a whole number{quoted}, not {value!r}")
    if not least <= value <= most:
        raise ConfigError(f"{name} must be from {least:,} to {most:,}, not {value:,}")
    return int(value)


def _size(value: Any, name: str, least: int, most: int) -> int | None:
    return None if value is None else _whole(value, name, least, most)


def _one_of(value: Any, name: str, known: tuple[str, ...]) -> str:
    if value not in known:
        raise ConfigError(unknown(name, str(value), known))
    return str(value)


def _names(value: Any, name: str) -> tuple[str, ...]:
    names = value.split(",") if isinstance(value, str) else value
    names = list(names) if isinstance(names, Iterable) else [names]
    if not all(isinstance(each, str) for each in names):
        raise ConfigError(f"{name} must be a list of names, not {value!r}")
    # Sorted, so that the order in which they are written makes no other dataset.
    return tuple(sorted({each.strip() for each in names} - {""}))


def _seed(value: Any) -> int:
    return _whole(value, "seed", 0, MAX_SEED)


def _stories(value: Any) -> int | None:
    return _size(value, "stories", 1, MAX_STORIES)


def _preset(value: Any) -> str:
    return _one_of(value, "preset", PRESETS)


def _items(value: Any) -> int | None:
    return _size(value, "items", MIN_ITEMS, MAX_ITEMS)


def _plotlines(value: Any) -> tuple[str, ...]:
    return _names(value, "plotlines")


def _exclude_plotlines(value: Any) -> tuple[str, ...]:
    return _names(value, "exclude_plotlines")


def _split(value: Any) -> str:
    return _one_of(value, "split", SPLITS)


def _filler(value: Any) -> int:
    return _whole(value, "filler", 0, MAX_FILLER)


def _twins(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ConfigError(f"twins must be true or false, not {value!r}")
    return value


def _start(value: Any) -> date:
    try:
        day = date.fromisoformat(value.strip()) if isinstance(value, str) else value
    except ValueError as error:
        raise ConfigError(f"start must be a real date written as YYYY-MM-DD, not {value!r}") from error
    if not isinstance(day, date):
        raise ConfigError(f"start must be a date written as YYYY-MM-DD, not {value!r}")
    if not YEARS[0] <= day.year <= YEARS[1]:
        raise ConfigError(f"start must fall in the years {YEARS[0]} to {YEARS[1]}, not {day.year}")
    return day.date() if isinstance(day, datetime) else day


def _plugins(value: Any) -> tuple[str | type, ...]:
    plugins = tuple(value) if isinstance(value, list | tuple) else (value,)
    if not all(isinstance(plugin, str | type) for plugin in plugins):
        raise ConfigError(f"plugins must be a list of plot line classes or MODULE:CLASS names, not {value!r}")
    return plugins


def _folder(value: Any) -> Path | None:
    if value is not None and not isinstance(value, str | PathLike):
        raise ConfigError(f"templates must be the path of a folder, not {value!r}")
    return None if value is None else Path(value)


def _edition(value: Any) -> int | None:
    return _size(value, "edition", EDITIONS[0], EDITIONS[-1])


def _manners(value: Any) -> tuple[str, ...]:
    known = (*PLAIN_MANNERS, *VEILED_MANNERS)
    return tuple(sorted({_one_of(name.lower(), "manner", known) for name in _names(value, "manners")}))


def _decoys(value: Any) -> int | None:
    return _size(value, "decoys", 0, MAX_DECOYS)


def _regions(value: Any) -> tuple[str, ...]:
    return tuple(sorted({country_named(name) for name in _names(value, "regions")}))


def _kinds(value: Any) -> tuple[str, ...]:
    return tuple(sorted({_one_of(name.lower(), "kind", get_args(ProbeKind)) for name in _names(value, "kinds")}))


def _hops(value: Any) -> int | None:
    return _size(value, "hops", 1, MAX_HOPS)


def _probes(value: Any) -> int | None:
    return _size(value, "probes", 1, MAX_PROBES)


@frozen(kw_only=True)
class Config:
    """Everything that decides a dataset's bytes. `stories` and `items` default to the preset's."""

    seed: int = field(converter=_seed)
    stories: int | None = field(default=None, converter=_stories)
    preset: str = field(default="default", converter=_preset)
    items: int | None = field(default=None, converter=_items)
    twins: bool = field(default=False, converter=_twins)
    plotlines: tuple[str, ...] = field(default=(), converter=_plotlines)
    exclude_plotlines: tuple[str, ...] = field(default=(), converter=_exclude_plotlines)
    split: str = field(default="all", converter=_split)
    start: date = field(default=date(2027, 1, 4), converter=_start)
    filler: int = field(default=0, converter=_filler)
    plugins: tuple[str | type, ...] = field(default=(), converter=_plugins)
    templates: Path | None = field(default=None, converter=_folder)
    edition: int | None = field(default=None, converter=_edition)
    manners: tuple[str, ...] = field(default=(), converter=_manners)
    decoys: int | None = field(default=None, converter=_decoys)
    regions: tuple[str, ...] = field(default=(), converter=_regions)
    persona: Persona | None = field(default=None, converter=persona_of)
    attributes: tuple[OwnAttribute, ...] = field(default=(), converter=attributes_of)
    scenario: tuple[Happening, ...] = field(default=(), converter=scenario_of)
    kinds: tuple[str, ...] = field(default=(), converter=_kinds)
    hops: int | None = field(default=None, converter=_hops)
    probes: int | None = field(default=None, converter=_probes)

    @property
    def edition_made(self) -> int:
        """The edition that is named, or else the first that has every option given."""
        return self.edition or (2 if self._newer_options() else 1)

    def _newer_options(self) -> list[str]:
        presets = [] if self.preset in FIRST_PRESETS else [f"preset {self.preset}"]
        return presets + [name for name in SINCE_EDITION_2 if getattr(self, name) not in (None, ())]

    def __attrs_post_init__(self) -> None:
        if self.edition == 1 and (newer := self._newer_options()):
            raise ConfigError(f"edition 1 has no {newer[0]}; leave it out, or ask for edition 2")
        object.__setattr__(self, "scenario", told_of(self.persona, self.scenario))
        if self.twins and self.stories is not None and self.stories % 2:
            raise ConfigError(f"twins come in pairs, so stories must be even, not {self.stories}")
        if both := sorted(set(self.plotlines) & set(self.exclude_plotlines)):
            raise ConfigError(f"plot line {both[0]!r} is both asked for and excluded")

    @classmethod
    def from_options(cls, options: dict[str, Any]) -> "Config":
        """Build a config from loose options, naming any that is unknown or missing."""
        known = attrs.fields_dict(cls)
        for key in options:
            if key not in known:
                raise ConfigError(unknown("option", key, known))
        if "seed" not in options:
            raise ConfigError("a seed is needed: give --seed N, or seed = N")
        return cls(**options)
