"""Whether the user's own attributes have values enough, since a story gives each value out only once."""

from collections.abc import Callable

from lifegen.planning.scenarios import values_drawn
from lifegen.schema.config import Config
from lifegen.schema.errors import ConfigError, warn
from lifegen.schema.own import FEWEST_VALUES, OwnAttribute, alike

Identity = Callable[[str], str]


def check_values(config: Config, identity: Identity) -> None:
    owners: dict[str, str] = {}
    for number, each in enumerate(config.attributes, start=1):
        where = f"attributes, entry {number}"
        distinct = {identity(value): value for value in each.values}
        if len(distinct) < FEWEST_VALUES:
            lost = next(value for value in each.values if value not in distinct.values())
            raise ConfigError(
                f"{where}: {each.name} needs {FEWEST_VALUES} values that differ in their letters or digits, and "
                f"{lost!r} counts as {distinct[identity(lost)]!r}; spell out the difference"
            )
        if pair := alike(list(distinct.values())):
            raise ConfigError(f"{where}: {pair[0]!r} and {pair[1]!r} are the same words, so no reply tells them apart")
        spare, (needed, _) = _spare(each, config, identity), values_drawn(config.scenario, each.name)
        if spare < needed:
            raise ConfigError(
                f"{where}: to tell {each.name} apart, the scenario needs {needed} values that it does not name, and "
                f"has {spare}; add values"
            )
        shared = [key for key in distinct if owners.setdefault(key, each.name) != each.name]
        if len(distinct) - len(shared) < FEWEST_VALUES:
            warn(
                f"{each.name} shares values with {owners[shared[0]]}, such as {distinct[shared[0]]!r}. A story uses a "
                f"value once, so give each attribute {FEWEST_VALUES} of its own, or it may go unasked or not fit."
            )


def left_to_plotlines(config: Config, identity: Identity) -> list[str]:
    """The own attributes that a plot line tells of the user: the scenario neither fixes them nor uses them up."""
    fixed = {each.attribute for each in config.scenario if each.subject is None}
    return [
        each.name
        for each in config.attributes
        if each.name not in fixed and _spare(each, config, identity) > values_drawn(config.scenario, each.name)[1]
    ]


def _spare(attribute: OwnAttribute, config: Config, identity: Identity) -> int:
    return len(set(map(identity, attribute.values)) - {identity(each.value) for each in config.scenario})
