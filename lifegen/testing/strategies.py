"""Configs and stories that shrink to few plot lines and few items."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
from typing import Any

import attrs
from hypothesis import note, reject
from hypothesis import strategies as st

from lifegen.dataset.maker import StoryMaker
from lifegen.schema.arguments import checked, whole
from lifegen.schema.config import MAX_ITEMS, MIN_ITEMS, MIN_ITEMS_A_PLOTLINE, SPLITS, Config
from lifegen.schema.errors import ConfigError, unknown
from lifegen.schema.story import Story
from lifegen.testing.remaking import call_of, how_to_remake
from lifegen.world.people import first_names, surnames
from lifegen.world.regions import REGIONS
from lifegen.world.values import SEXES

_DROPPED_BELOW = 16
_STORIES_TRIED = 8  # of a config, to see that its plot lines fit
# The first is the default, to which a failure shrinks. The others put a year's end or a leap day early in the story.
_STARTS = (attrs.fields(Config).start.default, date(2027, 11, 20), date(2028, 2, 29), date(2031, 12, 31))
_DRAWN: dict[str, st.SearchStrategy[Any]] = {
    "seed": st.integers(0, 2**32),
    "split": st.sampled_from(SPLITS),
    "start": st.sampled_from(_STARTS),
}


def configs(
    *, plotlines: str | Iterable[str] = (), max_plotlines: int = 8, max_items: int = 54, **options: Any
) -> st.SearchStrategy[Config]:
    """Configs of a few stories, for `lifegen.generate(config=...)`.

    Each takes up to `max_plotlines` out of `plotlines`, or out of them all, and up to `max_items` items a story. Any
    other option of `lifegen.generate` may be given, as a value or as a strategy.
    """
    # Twins come in pairs, so they are drawn only when the number of stories is too.
    sizes = {} if "stories" in options else {"twins": st.booleans(), "stories": st.sampled_from((2, 4))}
    return Recipe(plotlines, max_plotlines, max_items, sizes | options).configs().map(_noted_config)


@checked
def stories(
    *, plotlines: str | Iterable[str] = (), max_plotlines: int = 8, max_items: int = 54, **options: Any
) -> st.SearchStrategy[Story]:
    """Stories, with the options of `configs`. A failing one shrinks, and prints the line that makes it again."""
    return (
        lives(plotlines=plotlines, max_plotlines=max_plotlines, max_items=max_items, **options)
        .configs()
        .map(first_story)
    )


def lives(
    *, plotlines: str | Iterable[str] = (), max_plotlines: int = 8, max_items: int = 54, **options: Any
) -> "Recipe":
    """The recipe for configs of one story each."""
    if "stories" in options or "twins" in options:
        raise ConfigError("one story is drawn at a time here; for `stories` or `twins`, use configs()")
    return Recipe(plotlines, max_plotlines, max_items, {"stories": 1} | options)


def first_story(config: Config) -> Story:
    note(how_to_remake(config))
    return story_of(config)


def _noted_config(config: Config) -> Config:
    note(f"To make this dataset again: {call_of(config)}")
    return config


class Recipe:
    """The options of a strategy, checked before anything is drawn."""

    def __init__(self, plotlines: str | Iterable[str], max_plotlines: int, max_items: int, options: dict[str, Any]):
        for name, number, least in (("max_plotlines", max_plotlines, 1), ("max_items", max_items, MIN_ITEMS)):
            whole(number, name, least, MAX_ITEMS)
        known = attrs.fields_dict(Config)
        for name in options:
            if name not in known:
                raise ConfigError(unknown("option", name, [*known, "max_plotlines", "max_items"]))
        if "items" in options:
            raise ConfigError("items is drawn, so that it can shrink; give max_items instead")
        fixed = {name: value for name, value in options.items() if not isinstance(value, st.SearchStrategy)}
        maker = StoryMaker(Config.from_options({"seed": 0, "plotlines": plotlines} | fixed))
        self._names = [plotline.name for plotline in maker.plotlines]
        self._max_plotlines = min(max_plotlines, max_items // MIN_ITEMS_A_PLOTLINE, 2 * len(self._names))
        self._max_items = max_items
        self._options = _DRAWN | options
        self._fixed = fixed if len(fixed) == len(options) else None
        _load_names()

    def shortest(self, seeds: int) -> Iterator[Config]:
        """Each plot line alone, in as few items as it fits, under several seeds. None if an option is a strategy."""
        if self._fixed is None:
            return
        for seed in range(1 if "seed" in self._fixed else seeds):
            for name in self._names:
                if config := self._fitting({"seed": seed} | self._fixed, [name], MIN_ITEMS):
                    yield config

    @checked
    def configs(self) -> st.SearchStrategy[Config]:
        # Not a list of unique names: that is mostly short, and deleting one name changes those after it.
        slot = st.tuples(st.sampled_from(self._names), st.integers(0, 8 * _DROPPED_BELOW - 1))
        options = [each if isinstance(each, st.SearchStrategy) else st.just(each) for each in self._options.values()]
        return st.tuples(
            st.tuples(*[slot] * self._max_plotlines),
            st.integers(MIN_ITEMS, self._max_items),
            st.tuples(*options),
        ).map(self._config)

    def _config(self, drawn: tuple[tuple[tuple[str, int], ...], int, tuple[Any, ...]]) -> Config:
        """Without one plot line the others may play out differently, and hide a failure that never needed it.

        So each has a dial. A low setting drops it and adds that much to the seed, which gives the shrinker several
        tries at doing without it.
        """
        slots, items, values = drawn
        options = dict(zip(self._options, values, strict=True))
        kept = list(dict.fromkeys(name for name, dial in slots if dial >= _DROPPED_BELOW)) or [slots[0][0]]
        if self._options["seed"] is _DRAWN["seed"]:
            options["seed"] += sum(dial for _, dial in slots if dial < _DROPPED_BELOW)
        return self._fitting(options, kept[: items // MIN_ITEMS_A_PLOTLINE], items) or reject()

    def _fitting(self, options: dict[str, Any], plotlines: list[str], items: int) -> Config | None:
        # A few plot lines need more items than their share.
        for count in range(items, self._max_items + 1):
            if _fits(config := Config(**options, plotlines=plotlines, items=count)):
                return config
        return None


def _load_names() -> None:
    """Left to the first draws, Faker's imports would take half of the time that Hypothesis's health check allows."""
    for region in REGIONS:
        surnames(region)
        for sex in SEXES:
            first_names(region, sex)


@lru_cache(maxsize=1024)
def _fits(config: Config) -> bool:
    maker = StoryMaker(config)
    try:
        for index in range(min(maker.count, _STORIES_TRIED)):
            maker.plan(index)
    except ConfigError:
        return False
    return True


@lru_cache(maxsize=512)
def story_of(config: Config) -> Story:
    return StoryMaker(config).story(0)
