"""`lifegen new-plotline`."""

import keyword
import re
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template

import click

from lifegen.cli.terminal import say
from lifegen.schema.errors import ConfigError


@click.command("new-plotline")
@click.argument("name")
def command(name: str) -> None:
    """Write a working plot line to start from.

    Puts NAME.py, NAME.jinja and test_NAME.py in the working folder, and replaces nothing.
    """
    class_name = name.title().replace("_", "")
    paths = {"plotline": Path(f"{name}.py"), "templates": Path(f"{name}.jinja"), "test": Path(f"test_{name}.py")}
    _check_name(name, class_name, list(paths.values()))
    for source, path in paths.items():
        starter = Template((files("lifegen.cli") / "starter" / f"{source}.txt").read_text(encoding="utf-8"))
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(starter.substitute(name=name, class_name=class_name))
        except OSError as error:
            raise ConfigError(f"cannot write {path}: {error.strerror}") from error
        say(f"Wrote {path}")
    say(f"Edit them, then run: lifegen check-plotline {name}:{class_name}")


def _check_name(name: str, class_name: str, paths: list[Path]) -> None:
    from lifegen.plotlines import PLOTLINES

    if not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", name):
        raise ConfigError(f"a name is up to 60 small letters, digits and underscores, like new_hobby, not {name!r}")
    for path in paths:
        if path.exists() or path.is_symlink():
            raise ConfigError(f"{path} exists; move it, or choose another name")
    if any(plotline.name == name for plotline in PLOTLINES):
        raise ConfigError(f"{name} is a built-in plot line; choose another name")
    if keyword.iskeyword(name) or keyword.iskeyword(class_name) or find_spec(name):
        raise ConfigError(f"{name} is already a keyword or a module in Python; choose another name")
