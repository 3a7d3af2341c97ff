"""`lifegen.generate` and `lifegen.load`."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any, Never

from lifegen.dataset.options import ConfigSource, resolve_config
from lifegen.dataset.sequence import Dataset
from lifegen.dataset.stored import Stored
from lifegen.schema.arguments import checked
from lifegen.schema.config import Preset, Split


@checked
def generate(
    *,
    seed: int | None = None,
    stories: int | None = None,
    preset: Preset | None = None,
    items: int | None = None,
    twins: bool | None = None,
    plotlines: str | Iterable[str] | None = None,
    exclude_plotlines: str | Iterable[str] | None = None,
    split: Split | None = None,
    start: date | str | None = None,
    filler: int | None = None,
    plugins: str | type | Sequence[str | type] | None = None,
    templates: str | PathLike[str] | None = None,
    edition: int | None = None,
    manners: str | Iterable[str] | None = None,
    decoys: int | None = None,
    regions: str | Iterable[str] | None = None,
    persona: Mapping[str, str] | None = None,
    attributes: Sequence[Mapping[str, Any]] | None = None,
    scenario: Sequence[Mapping[str, Any]] | None = None,
    kinds: str | Iterable[str] | None = None,
    hops: int | None = None,
    probes: int | None = None,
    config: ConfigSource = None,
    workers: int = 1,
    **misspelt: Never,
) -> Dataset:
    """The dataset of a seed. Options are checked now, and each story is made when it is asked for.

    `config` is a TOML file or a `Config`, which the other options override. `workers` processes share the work of
    `save`, `rows` and `digest`, and change no byte. docs/generating.md describes each option.
    """
    # Not at the top, since `load` has no use for the plot lines and Jinja.
    from lifegen.dataset.generated import Generated

    options = {
        "seed": seed,
        "stories": stories,
        "preset": preset,
        "items": items,
        "twins": twins,
        "plotlines": plotlines,
        "exclude_plotlines": exclude_plotlines,
        "split": split,
        "start": start,
        "filler": filler,
        "plugins": plugins,
        "templates": templates,
        "edition": edition,
        "manners": manners,
        "decoys": decoys,
        "regions": regions,
        "persona": persona,
        "attributes": attributes,
        "scenario": scenario,
        "kinds": kinds,
        "hops": hops,
        "probes": probes,
    }
    source = Generated(resolve_config(config, {**options, **misspelt}), workers)
    source.check_options()
    return Dataset(source)


@checked
def load(path: str | PathLike[str]) -> Dataset:
    """A saved dataset, a folder of parts, or one part. Each story is read when it is asked for."""
    stored = Stored(Path(path))
    stored.check()
    return Dataset(stored)
