"""Import what a user names as MODULE:NAME."""

import sys
from importlib import import_module
from operator import attrgetter
from pathlib import Path


def import_named(module: str, attribute: str) -> object:
    # The installed command does not search the working folder, where a user's module most often is.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    return attrgetter(attribute)(import_module(module))
