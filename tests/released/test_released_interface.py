"""Every name, parameter and flag of the first release, as `interface.json` recorded them, is still accepted."""

import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

import click
import pytest

from lifegen.cli import main
from lifegen.planning import Role

RELEASED = json.loads((Path(__file__).parent / "interface.json").read_bytes())


@pytest.mark.parametrize(("name", "parameters"), RELEASED["names"].items(), ids=list(RELEASED["names"]))
def test_a_name_imports_from_where_it_did_and_takes_what_it_took(name, parameters):
    found = resolve_name(name)
    assert callable(found)
    if parameters:
        now = {key: each for key, each in inspect.signature(found).parameters.items() if key != "self"}
        positional = [key for key, each in now.items() if each.kind is each.POSITIONAL_OR_KEYWORD]
        named = [*positional, *(key for key, each in now.items() if each.kind is each.KEYWORD_ONLY)]
        assert positional[: len(parameters["positional"])] == parameters["positional"]
        assert set(named) >= set(parameters["keywords"])
        assert {key for key in named if now[key].default is inspect.Parameter.empty} <= set(parameters["required"])


@pytest.mark.parametrize(("command", "flags"), RELEASED["flags"].items(), ids=list(RELEASED["flags"]))
def test_a_command_keeps_its_flags(command, flags):
    options = main.get_command(click.Context(main), command).params
    assert {flag for option in options for flag in (*option.opts, *option.secondary_opts)} >= set(flags)


def test_every_role_remains():
    assert Role.__members__.keys() >= set(RELEASED["roles"])
