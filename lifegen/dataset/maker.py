"""From a config to any one of its stories."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lifegen.dataset.collecting import collector_paused
from lifegen.dataset.dials import dialled, is_hopeless, refusal, shortfall
from lifegen.dataset.editions import EDITIONS
from lifegen.dataset.plugins import load_plugin, templates_of
from lifegen.dataset.spare_values import check_values, left_to_plotlines
from lifegen.dataset.tables import Block, encode
from lifegen.dataset.tailoring import catalogue_for
from lifegen.keys.cases import cases_of
from lifegen.keys.checks import checks_of
from lifegen.keys.edits import edits_of
from lifegen.keys.notes import with_notes
from lifegen.keys.reads import reads_of
from lifegen.planning import PlotLine
from lifegen.planning.casting import Given
from lifegen.planning.composer import Commission, compose
from lifegen.planning.plan import Plan
from lifegen.plotlines import PLOTLINES, plotlines_for
from lifegen.render.bank import template_files
from lifegen.render.expand import compiled
from lifegen.render.items import Brief
from lifegen.render.voices import VOICES, Voice
from lifegen.schema.config import SINCE_EDITION_2, VEILED_MANNERS, Config
from lifegen.schema.errors import ConfigError, unknown
from lifegen.schema.rows import Probe
from lifegen.schema.story import Story
from lifegen.schema.timeline import replay
from lifegen.world.stream import Stream, opaque_id

_DRAWS = 150


class StoryMaker:
    """Checks a config against the plot lines and templates, then makes story `i` from nothing but those and `i`."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.edition = edition = EDITIONS[config.edition_made]
        self.catalogue = catalogue_for(edition.catalogue, config)
        self.plugins = [load_plugin(plugin) for plugin in config.plugins]
        self.plotlines = [plotline() for plotline in _allowed([*PLOTLINES, *self.plugins], config)]
        self.shape = dialled(edition.shapes[config.preset], config)
        self.filler = config.filler or self.shape.words
        self._veils = not set(config.manners).isdisjoint(VEILED_MANNERS)
        self._last_pair: dict[int, tuple[Plan, list[Probe]]] = {}
        self.count = config.stories or self.shape.stories
        self.template_sources = _template_sources(self.plugins, config.templates)
        self.bank = edition.bank(config.split, self.template_sources)
        self.bank.language["nouns"] = self.bank.language["nouns"] | {each.name: each.noun for each in config.attributes}
        self._voices = _voices(config)
        identity = edition.conventions.supply(self.catalogue.regions[0]).identity
        check_values(config, identity)
        own = [plotlines_for(self.catalogue.attributes[name]) for name in left_to_plotlines(config, identity)]
        allowed = {plotline.name for plotline in self.plotlines}
        # If none of its plot lines is allowed, the attribute is told all the same.
        own = [tuple(each for each in choices if each.name in allowed) or choices[:1] for choices in own]
        self._given = Given(config.persona.name if config.persona else None, config.scenario, tuple(own))
        for wording in self.bank.added:
            compiled(wording)
        # Ids differ whenever the truth may, so that answers to one dataset cannot be scored against another.
        names = [plotline.name for plotline in self.plotlines]
        basics = (config.seed, config.split, config.preset, config.items, config.twins, config.start)
        dials = [(name, value) for name in SINCE_EDITION_2 if (value := getattr(config, name)) not in (None, ())]
        self._identity = opaque_id(edition.number, *basics, *names, *dials)
        if edition.ids_follow_plugins:
            self._identity = opaque_id(self._identity, *map(self._sample_of, self.plugins))

    def _sample_of(self, plugin: type[PlotLine]) -> list[str]:
        """What a plug-in tells in one story, which stands for its values in the ids."""
        with suppress(ConfigError):
            return sorted(compose([plugin()], self.edition.shapes["default"], self._job(0))[0].values)
        return []

    def story_id(self, index: int) -> str:
        return opaque_id(self._identity, index)

    def plan(self, index: int) -> Plan:
        if self.shape.probes[0]:
            return self.examined(index)[0]
        return self._draw(self._pair(index), ask=False)[index][0] if self._veils else self._compose([index])[0]

    def examined(self, index: int) -> tuple[Plan, list[Probe]]:
        """The plan and its probes, with no item worded."""
        if not self.config.twins:
            return self._draw(index, ask=True)[index]
        # Twins are made one after the other, and are cast together.
        pair = self._last_pair
        if index not in pair:
            pair = self._last_pair = self._draw(self._pair(index), ask=True)
        return pair[index]

    def _draw(self, pair: int, *, ask: bool) -> dict[int, tuple[Plan, list[Probe]]]:
        """A life, or both twins, drawn again until the dials are met."""
        numbers = [2 * pair, 2 * pair + 1] if self.config.twins else [pair]
        brief, rng = self.brief(numbers[0])
        counts: list[int] = []
        while True:
            plans = self._compose(numbers, len(counts))
            probes = [self.edition.probe_writer(plan, brief, rng.fork("probes")) if ask else [] for plan in plans]
            if len(probes) == 2 and (pairer := self.edition.pairer):
                probes = [pairer(*probes), pairer(*reversed(probes))]
            lives = dict(zip(numbers, zip(plans, probes, strict=True), strict=True))
            lacking = next(filter(None, (shortfall(*life, self.shape, pair) for life in lives.values())), None)
            if lacking is None:
                return lives
            counts.append(min(map(len, probes)))
            if len(counts) == _DRAWS or is_hopeless(counts, self.shape):
                reason = f"story {numbers[0]} was drawn {len(counts)} times, and the last {lacking}"
                raise ConfigError(refusal(self.config, reason))

    def check_dials(self) -> None:
        """Plan the first stories, so that dials which no life can meet are refused before anything is written."""
        if self.shape.probes[0] or self._veils:
            for number in range(min(self.count, max(1, len(self.shape.kinds), len(self.shape.manners)))):
                self.plan(number * (1 + self.config.twins))

    def _compose(self, numbers: Sequence[int], draw: int = 0) -> list[Plan]:
        return compose(self.plotlines, self.shape, *(self._job(number, draw) for number in numbers))

    def _job(self, index: int, draw: int = 0) -> Commission:
        twins = self.config.twins
        return Commission(
            story_id=self.story_id(index),
            twin_story_id=self.story_id(index ^ 1) if twins else None,
            index=self._pair(index),
            twin=index % 2 if twins else 0,
            start=self.config.start,
            rng=self._stream(index).fork("story", *[draw] * bool(draw)),
            catalogue=self.catalogue,
            conventions=self.edition.conventions,
            given=self._given,
        )

    def brief(self, index: int) -> tuple[Brief, Stream]:
        rng = self._stream(index).fork("wording")
        return Brief(
            self.bank, self.shape, rng.pick(self._voices), self.filler, self.config.seed, self._pair(index)
        ), rng

    @collector_paused()
    def story(self, index: int) -> Story:
        (plan, probes), (brief, rng) = self.examined(index), self.brief(index)
        voice = brief.voice
        text = self.edition.write(plan, brief, rng)
        edits = tuple(with_notes(edits_of(plan, self.bank, rng.fork("edits")), text.notes, plan))
        return Story(
            story_id=plan.story_id,
            start=self.config.start,
            today=plan.today,
            region=plan.supply.region.country,
            voice=voice.name,
            people=plan.people,
            plotlines=plan.plotlines,
            twin_story_id=plan.twin_story_id,
            items=tuple(text.items),
            events=plan.events,
            facts=(*(record.fact for record in replay(plan.events)), *plan.background),
            mentions=tuple(text.mentions),
            probes=tuple(probes),
            checks=tuple(checks_of(plan, self.bank, rng.fork("checks"))),
            edits=edits,
            reads=tuple(reads_of(plan, self.bank, rng.fork("reads"), edits)),
            cases=tuple(cases_of(plan, self.bank, rng.fork("cases"), text.items)),
        )

    @collector_paused()
    def block(self, index: int) -> Block:
        """A story as it is saved. Its rows are freed before the collector can go through them."""
        return encode(self.story(index))

    def _pair(self, index: int) -> int:
        return index // 2 if self.config.twins else index

    def _stream(self, index: int) -> Stream:
        return Stream(self.config.seed, self.config.split, self._pair(index))


def _allowed(plotlines: list[type[PlotLine]], config: Config) -> list[type[PlotLine]]:
    by_name: dict[str, type[PlotLine]] = {}
    for plotline in plotlines:
        if by_name.setdefault(plotline.name, plotline) is not plotline:
            raise ConfigError(f"two plot lines are named {plotline.name!r}; give the plugin another name")
    for name in (*config.plotlines, *config.exclude_plotlines):
        if name not in by_name:
            raise ConfigError(unknown("plot line", name, by_name))
    names = [name for name in config.plotlines or sorted(by_name) if name not in config.exclude_plotlines]
    if not names:
        raise ConfigError("every plot line is excluded; leave at least one")
    return [by_name[name] for name in names]


def _voices(config: Config) -> Sequence[Voice]:
    name = config.persona.voice if config.persona else None
    if name and name not in (known := [voice.name for voice in VOICES]):
        raise ConfigError(f"persona: {unknown('voice', name, known)}")
    return [voice for voice in VOICES if name in (None, voice.name)]


def _template_sources(plugins: list[type[PlotLine]], folder: Path | None) -> list[Path]:
    sources = [source for plugin in plugins if (source := templates_of(plugin))]
    if folder is None:
        return sources
    if not folder.is_dir() or not template_files(folder):
        raise ConfigError(f"templates must be a folder that holds .jinja files, and {folder} is not")
    return [*sources, folder]
