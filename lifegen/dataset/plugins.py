"""Plot lines from a user's own code."""

import inspect
import sys
from pathlib import Path
from typing import get_args

from lifegen.planning import PlotLine
from lifegen.schema.errors import ConfigError
from lifegen.schema.importing import import_named
from lifegen.schema.rows import Family


def load_plugin(plugin: str | type) -> type[PlotLine]:
    """The class itself, or the one that `MODULE:CLASS` names."""
    found = _import(plugin) if isinstance(plugin, str) else plugin
    if not (isinstance(found, type) and issubclass(found, PlotLine)) or inspect.isabstract(found):
        raise ConfigError(f"plugin {plugin!r} must be a subclass of lifegen.planning.PlotLine with a `write` method")
    for needed in ("name", "summary"):
        if not isinstance(getattr(found, needed, None), str):
            raise ConfigError(f"plugin {found.__name__} needs a `{needed}`")
    if getattr(found, "family", None) not in get_args(Family):
        raise ConfigError(f"plugin {found.__name__} needs a `family`: one of {', '.join(get_args(Family))}")
    return found


def templates_of(plugin: type[PlotLine]) -> Path | None:
    if plugin.templates is None:
        return None
    # A class defined in a notebook has no file, so its path counts from the working folder.
    home = getattr(sys.modules.get(plugin.__module__), "__file__", None)
    path = (Path(home).parent if home else Path.cwd()) / plugin.templates
    if not path.exists():
        raise ConfigError(f"plugin {plugin.__name__} names templates that do not exist: {path}")
    return path


def _import(name: str) -> object:
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        raise ConfigError(f"a plugin is named as MODULE:CLASS, not {name!r}")
    try:
        return import_named(module, attribute)
    except Exception as error:
        raise ConfigError(f"cannot load plugin {name!r}: {type(error).__name__}: {error}") from error
