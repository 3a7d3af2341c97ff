"""A config as the line of Python that makes its stories again."""

from collections.abc import Mapping
from typing import Any

import attrs

from lifegen.schema.config import Config


def how_to_remake(config: Config) -> str:
    return f"To make this story again: {call_of(config)}[0]"


def call_of(config: Config) -> str:
    given = {field.name: getattr(config, field.name) for field in attrs.fields(Config)}
    changed = [field.name for field in attrs.fields(Config) if given[field.name] != field.default]
    return f"lifegen.generate({', '.join(f'{name}={_literal(name, given[name])!r}' for name in changed)})"


def _literal(name: str, value: Any) -> object:
    if name == "plugins":
        return [each if isinstance(each, str) else f"{each.__module__}:{each.__qualname__}" for each in value]
    if isinstance(value, tuple) and all(isinstance(each, str) for each in value):
        return ",".join(value)
    return _plain(value)


def _plain(value: Any) -> object:
    """An option as Python that needs no import."""
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False, filter=lambda field, given: given != field.default)
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    return value if value is None or isinstance(value, int) else str(value)
