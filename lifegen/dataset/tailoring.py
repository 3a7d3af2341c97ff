"""Fit an edition's catalogue and a preset's shape to a config."""

from attrs import evolve

from lifegen.planning.scenarios import DAYS_AFTER, check_scenario
from lifegen.planning.shape import Shape
from lifegen.schema.config import MIN_ITEMS_A_PLOTLINE, Config
from lifegen.schema.errors import ConfigError, warn
from lifegen.world.attributes import RUMOUR_SUFFIX, Attribute
from lifegen.world.catalogue import OPTION_SUFFIX, Catalogue
from lifegen.world.regions import listed

_ITEMS_AN_ATTRIBUTE = 5
_LONGEST_SCENARIO = 3660  # days
_NO_FIRST_NAMES = listed(
    "dr, mr, mrs, ms, miss, prof, my, the, sister, brother, partner, manager, friend, mother, father"
)


def catalogue_for(catalogue: Catalogue, config: Config) -> Catalogue:
    own = {each.name: Attribute(each.name, each.values, settled=True, longstanding=False) for each in config.attributes}
    for number, name in enumerate(own, start=1):
        if name in (*catalogue.attributes, "any") or name.endswith((RUMOUR_SUFFIX, OPTION_SUFFIX)):
            raise ConfigError(f"attributes, entry {number}: lifegen uses the name {name!r} itself; choose another")
    tailored = evolve(
        catalogue,
        attributes={**catalogue.attributes, **own},
        regions=tuple(each for each in catalogue.regions if each.country in _countries(catalogue, config)),
        change_manners={**catalogue.change_manners, **dict.fromkeys(own, ("apart",))},
        state_manners={**catalogue.state_manners, **dict.fromkeys(own, ("by_reference",))},
        most_changes={
            **catalogue.most_changes,
            **{each.name: max(1, len(each.values) // 4) for each in config.attributes},
        },
        own=tuple(own),
    )
    check_scenario(config.scenario, tailored, config.start)
    _doubt_names(config)
    return tailored


def _doubt_names(config: Config) -> None:
    names = [config.persona.name if config.persona else None, *(each.subject for each in config.scenario)]
    for name in dict.fromkeys(filter(None, names)):
        first = name.partition(" ")[0]
        if first.endswith(",") or first.lower().rstrip(".") in _NO_FIRST_NAMES:
            warn(f"The text will call {name!r} by the first name {first!r}. Begin with a first name, such as 'Ana'.")


def _countries(catalogue: Catalogue, config: Config) -> list[str]:
    known = [region.country for region in catalogue.regions]
    home = config.persona.region if config.persona else None
    for name in (*config.regions, *filter(None, [home])):
        if name not in known:
            raise ConfigError(f"unknown region {name!r}; choose from {', '.join(sorted(known))}")
    if home and config.regions and home not in config.regions:
        raise ConfigError(f"the persona lives in {home}, which regions leaves out")
    if home or config.regions:
        return [home] if home else list(config.regions)
    # With no region named, a scenario's cities say where the user lives.
    true = [each for each in config.scenario if each.subject is None and each.role in (None, "stated", "changed")]
    cities = {each.value for each in true if each.attribute == "city"}
    return [region.country for region in catalogue.regions if not cities.isdisjoint(region.cities)] or known


def shape_for(preset: Shape, config: Config) -> Shape:
    shape = evolve(preset, manners=config.manners, decoys=config.decoys)
    if config.scenario:
        days = (max(each.on for each in config.scenario) - config.start).days + DAYS_AFTER
        if days > _LONGEST_SCENARIO:
            raise ConfigError(f"a scenario must end within ten years of start, which is {config.start}")
        shape = evolve(shape, days=(max(days, shape.days[0]), max(days, shape.days[1])))
    items = config.items
    if items is None:
        facts = {(each.subject, each.attribute) for each in config.scenario}
        more = _ITEMS_AN_ATTRIBUTE * (len(config.attributes) + len(facts)) + 2 * len(config.scenario)
        return evolve(shape, items=(shape.items[0] + more, shape.items[1] + more))
    named = min(len(config.plotlines), shape.plotlines[1])
    if items < (fewest := named * MIN_ITEMS_A_PLOTLINE):
        raise ConfigError(f"too few items: {named} plot lines need at least {fewest}, not {items}")

    def scaled(numbers: tuple[int, int], least: int) -> tuple[int, int]:
        low, high = (min(number, max(least, number * items // shape.items[0])) for number in numbers)
        return low, high

    return evolve(
        shape,
        items=(items, items),
        plotlines=scaled(shape.plotlines, max(named, 1)),
        changes=scaled(shape.changes, 1),
        layouts=scaled(shape.layouts, 1),
        rounds=min(shape.rounds, shape.rounds * items // shape.items[0]),
        may_drop_layouts=True,
    )
