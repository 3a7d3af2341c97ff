"""The options that say what to ask. Those that cannot be met together are refused by name."""

from collections.abc import Sequence

from attrs import evolve

from lifegen.dataset.tailoring import shape_for
from lifegen.planning.plan import Plan
from lifegen.planning.shape import Shape
from lifegen.schema.config import PLAIN_MANNERS, VEILED_MANNERS, Config
from lifegen.schema.errors import ConfigError
from lifegen.schema.rows import Probe

_DIALS = ("probes", "kinds", "hops", "manners", "decoys", "items", "plotlines", "exclude_plotlines")
_DRAWS_TO_JUDGE = 10
_FEWEST_PROBES = 12  # to aim at, however few the items
_TWO_HOPS_AT_LEAST = ("abstain", "act", "linked")
# A condition names two values beside the old one.
_FEWEST_DECOYS = {**dict.fromkeys(VEILED_MANNERS, 1), "conditional": 2}


def refusal(config: Config, reason: str, *names: str) -> str:
    """`names` are the options at fault. With none, it names all that were given."""
    given = {name: getattr(config, name) for name in names or ("preset", *_DIALS)}
    dials = [
        f"{name}={','.join(value) if isinstance(value, tuple) else value}"
        for name, value in given.items()
        if value not in (None, ())
    ]
    return f"{' and '.join(dials)} cannot be met together: {reason}"


def dialled(preset: Shape, config: Config) -> Shape:
    shape = shape_for(preset, config)
    _check(shape, config)
    least, usual = shape.probes
    if config.items:
        usual = max(least + 1, _FEWEST_PROBES, usual * config.items // preset.items[0])
    if config.probes:
        least = usual = config.probes
    if config.kinds and not config.probes:
        least = 1
    # A preset's promise of every kind gives way to kinds that are named, and to too few probes to hold them all.
    narrowed = config.kinds or least < 2 * len(shape.needed_kinds)
    return evolve(
        shape,
        probes=(least, usual),
        kinds=config.kinds,
        needed_kinds=() if narrowed else shape.needed_kinds,
        most_hops=config.hops,
    )


def _check(shape: Shape, config: Config) -> None:
    def refuse(reason: str, *names: str) -> None:
        raise ConfigError(refusal(config, reason, *names))

    for manner in config.manners:
        if config.decoys is not None and config.decoys < (fewest := _FEWEST_DECOYS.get(manner, 0)):
            refuse(f"{manner} needs {fewest} or more decoys", "manners", "decoys")
        if manner in ("conditional", "through_another") and not shape.documents:
            refuse(f"{manner} needs an email, and this preset has only chats", "manners", "preset")
    if shape.least_hops > 1:
        if config.hops == 1:
            refuse("each of this preset's facts takes two or more hops", "preset", "hops")
        if config.decoys == 0:
            refuse("this preset veils each fact among other values", "preset", "decoys")
        if config.manners and set(config.manners) <= set(PLAIN_MANNERS):
            refuse(f"this preset needs one of {', '.join(VEILED_MANNERS)}", "preset", "manners")
    if config.hops == 1:
        for kind in sorted(set(config.kinds).intersection(_TWO_HOPS_AT_LEAST)):
            refuse(f"{kind} takes two or more hops", "kinds", "hops")
        if config.manners and set(config.manners) <= set(VEILED_MANNERS):
            refuse("a veiled fact takes two or more hops", "manners", "hops")
    if config.probes and config.probes < len(config.kinds):
        refuse("there are more kinds than probes", "kinds", "probes")


def shortfall(plan: Plan, probes: Sequence[Probe], shape: Shape, number: int) -> str | None:
    """What story `number` lacks, if anything. Stories take the named kinds and manners in turn, so a set has each."""
    if len(probes) < shape.probes[0]:
        return f"had {len(probes)} such probes, not {shape.probes[0]}"
    if missing := {*shape.needed_kinds, *_in_turn(shape.kinds, number)}.difference(probe.kind for probe in probes):
        return f"had no {min(missing)} probe"
    for manner in _in_turn([each for each in shape.manners if each in VEILED_MANNERS], number):
        if not any(f"manner:{manner}" in telling.tags for telling in plan.tellings):
            return f"told nothing in the manner {manner}"
    return None


def is_hopeless(counts: Sequence[int], shape: Shape) -> bool:
    """Whether the draws so far, with these numbers of probes, are too far short for more to help."""
    # A preset that promises every kind gives them in most draws, unless a dial is in the way.
    if shape.needed_kinds and len(counts) == 3 * _DRAWS_TO_JUDGE:
        return True
    return len(counts) >= _DRAWS_TO_JUDGE and (max(counts) + 2) * 4 < shape.probes[0] * 3


def _in_turn(names: Sequence[str], number: int) -> list[str]:
    return [names[number % len(names)]] if names else []
