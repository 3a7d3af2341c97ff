"""One Config from a TOML file and the options that override it."""

import re
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

import attrs

from lifegen.schema.config import Config
from lifegen.schema.errors import ConfigError, unknown
from lifegen.schema.textfiles import read_text

ConfigSource = Config | str | PathLike[str] | None


def resolve_config(base: ConfigSource, overrides: dict[str, Any]) -> Config:
    """An override of None counts as not given."""
    if isinstance(base, Config):
        options = attrs.asdict(base, recurse=False)
    elif isinstance(base, str | PathLike):
        options = _read_options(Path(base))
    elif base is None:
        options = {}
    else:
        raise ConfigError(f"config must be the path of a TOML file or a lifegen.Config, not {base!r}")
    known = attrs.fields_dict(Config)
    given = {key: value for key, value in overrides.items() if value is not None or key not in known}
    return Config.from_options(options | given)


def _read_options(path: Path) -> dict[str, Any]:
    options: dict[str, Any] = {}
    known = attrs.fields_dict(Config)
    for key, value in _read_toml(path).items():
        # People copy a flag's spelling into the file.
        name = {"plugin": "plugins"}.get(key, key.replace("-", "_"))
        if name in ("out", "workers", "force", "shard", "scheduler", "parts"):
            raise ConfigError(f"{path}: {key} does not decide the data, so give it as the flag --{key}")
        if name not in known:
            if isinstance(value, dict):
                raise ConfigError(f"{path}: options stand at the top of the file, not in a table such as [{key}]")
            raise ConfigError(f"{path}: {unknown('option', key, known)}")
        if name in options:
            raise ConfigError(f"{path}: {name} is given twice")
        options[name] = value
    if isinstance(options.get("templates"), str):
        options["templates"] = path.parent / Path(options["templates"]).expanduser()
    return options


def _read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, "config file", ConfigError)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        # Quoted with escapes, since the cause is often a pasted character that looks like a space or a quote.
        found = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]
        raise ConfigError(f"{path} is not valid TOML: {error}: {line[:80]!a}") from error
