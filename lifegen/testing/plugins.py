"""Check a plot line on many stories, and report every fault at once."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from lifegen.dataset.maker import StoryMaker
from lifegen.dataset.plugins import load_plugin
from lifegen.planning import Insert
from lifegen.planning.tellings import Telling
from lifegen.plotlines import PLOTLINES
from lifegen.render.bank import Wording
from lifegen.schema.arguments import whole
from lifegen.schema.config import Config
from lifegen.schema.errors import ConfigError, LifegenError, MissingSection, TemplateError
from lifegen.schema.story import Story
from lifegen.schema.text import spelled_out
from lifegen.testing.remaking import how_to_remake
from lifegen.testing.truth import RULES, BrokenRule
from lifegen.world.stream import Stream

_COMPANIONS = 5
_LONG_EVERY = 25
_SAMPLE_ITEMS = (8, 16)
_MOST_PARTS = 5  # of a wording in edition 2
_ANY_NEED = "time"
_STAND_IN = Path("a stand-in for a missing section")


class FaultyPlotline(AssertionError):
    """The message lists each fault."""


def check_plotline(
    plugin: str | type, *, seeds: int = 100, progress: Callable[[int], None] | None = None, **options: Any
) -> None:
    """Make a story with the plot line from each seed, and raise AssertionError with every fault found.

    It is told alone, among others and in long lives. `options` are those of `lifegen.generate`, such as `edition`.
    `progress` is called with 1 after each story.
    """
    seeds = whole(seeds, "seeds", 1)
    if chosen := sorted({"seed", "stories", "plotlines", "plugins"} & options.keys()):
        raise ConfigError(f"check_plotline chooses {chosen[0]} itself; leave it out")
    name, faults = load_plugin(plugin).name, _Faults()
    for config in _configs(plugin, seeds, options):
        maker = StoryMaker(config)
        try:
            faults.examine(maker, name)
        except LifegenError as error:
            faults.add(str(error), str(error), config)
        except Exception as error:
            error.add_note(how_to_remake(config))
            raise
        if progress:
            progress(1)
    if report := faults.report():
        raise FaultyPlotline(spelled_out(report))


def sample_of(plugin: str | type, options: Mapping[str, Any]) -> Story:
    """A story of the plot line alone, short enough to read."""
    (config,) = _configs(plugin, 1, options)
    alone = {"seed": 0, "stories": 1, "plugins": config.plugins, "plotlines": config.plotlines, **options}
    for items in _SAMPLE_ITEMS:
        try:
            return StoryMaker(Config.from_options({**alone, "items": items})).story(0)
        except ConfigError:
            continue  # It needs more items.
    return StoryMaker(config).story(0)


def _configs(plugin: str | type, seeds: int, options: Mapping[str, Any]) -> Iterator[Config]:
    name = load_plugin(plugin).name
    others = sorted(plotline.name for plotline in PLOTLINES if plotline.name != name)
    for seed in range(seeds):
        company = Stream(seed, "company").shuffled(others)[:_COMPANIONS] if seed % 2 else []
        length = {"preset": "long"} if seed % _LONG_EVERY == _LONG_EVERY - 1 else {}
        chosen = {"seed": seed, "stories": 1, "plugins": [plugin], "plotlines": [name, *company]}
        yield Config.from_options({**chosen, **length, **options})


class _Faults:
    """The missing sections, and the first story to show each other kind of fault."""

    def __init__(self) -> None:
        self._missing: set[str] = set()
        self._others: dict[str, str] = {}

    def add(self, kind: str, problem: str, config: Config) -> None:
        self._others.setdefault(kind, f"{problem}\n  {how_to_remake(config)}")

    def examine(self, maker: StoryMaker, name: str) -> None:
        missing: list[str] = []
        try:
            story = _story_with_stand_ins(maker, missing)
        finally:
            self._missing.update(missing)
        # A stand-in tells nothing, so it would break rules that the real wording will keep.
        if story is None or missing or name not in story.plotlines:
            return
        for rule in RULES:
            try:
                rule(story)
            except BrokenRule as error:
                self.add(rule.__name__, f"The rule {rule.__name__} is broken: {error}", maker.config)

    def report(self) -> str:
        lines = [f"  == {section}" for section in sorted(self._missing)]
        missing = ["\n".join(["These sections are missing from the templates:", *lines])] if lines else []
        return "\n\n".join([*missing, *self._others.values()])


def _story_with_stand_ins(maker: StoryMaker, missing: list[str]) -> Story | None:
    """Carry on past each missing section, to find those that the story needs after it, and add it to `missing`.

    None if no stand-in has the form that a section needs.
    """
    sections, tellings = maker.bank.sections, maker.plan(0).tellings
    forms: Iterator[tuple[Wording, ...]] = iter(())
    replaced = ""
    while True:
        try:
            return maker.story(0)
        except MissingSection as error:
            if error.section in sections:
                raise
            telling = next((each for each in tellings if error.section in _sections_of(each)), None)
            # A wording is replaced along with its inserts, since either of them may be what names the value.
            replaced = telling.wording if telling else error.section
            absent = [each for each in (_sections_of(telling) if telling else [replaced]) if each not in sections]
            missing += absent
            sections.update(dict.fromkeys(absent, (Wording("...", _ANY_NEED, _STAND_IN, 1),)))
            forms = _stand_ins(telling)
        except TemplateError as error:
            if not str(error).startswith(str(_STAND_IN)):
                raise
        if (form := next(forms, None)) is None:
            return None
        sections[replaced] = form


def _sections_of(telling: Telling) -> list[str]:
    return [telling.wording, *(detail.section for detail in telling.details.values() if isinstance(detail, Insert))]


def _stand_ins(telling: Telling | None) -> Iterator[tuple[Wording, ...]]:
    """The forms that a section may need, to be tried in turn."""
    if telling is None:
        # A pair serves both as two wordings and as a request with its reply.
        yield tuple(Wording("...", label, _STAND_IN, 1) for label in ("user", "assistant"))
    for text in ("{{ value }}", "..."):
        for parts in range(_MOST_PARTS):
            yield (Wording(text + " => ..." * parts, _ANY_NEED, _STAND_IN, 1),)
