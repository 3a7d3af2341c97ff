"""The errors that a user can cause."""

import logging
from collections.abc import Iterable
from difflib import get_close_matches

from lifegen.schema.text import spelled_out


class LifegenError(Exception):
    """Base of every error that a user can cause. The message names the cause and what to do."""


class ArgumentError(LifegenError, TypeError):
    """An argument is missing or of the wrong type."""


class ConfigError(LifegenError):
    """An option is unknown, malformed or at odds with another."""


class DatasetError(LifegenError):
    """A dataset cannot be read or written."""


class TemplateError(LifegenError):
    """A template is missing or broken."""


class MissingSection(TemplateError):
    """A story needs a section that no template has."""

    def __init__(self, message: str, section: str = "") -> None:
        super().__init__(message)
        self.section = section


def warn(message: str) -> None:
    """Tell of doubtful input, in the log `lifegen`, which Python prints to standard error by default."""
    logging.getLogger("lifegen").warning(spelled_out(message))


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not one of `known`, and suggest the nearest."""
    choices = sorted(known)
    if nearest := get_close_matches(name.lower(), choices, n=1, cutoff=0.5):
        return f"unknown {what} {name!r}; did you mean {nearest[0]!r}?"
    return f"unknown {what} {name!r}; choose from {', '.join(choices)}"
