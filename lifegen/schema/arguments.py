"""A public function that is given a bad argument says which, in a LifegenError."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from inspect import signature
from os import PathLike
from types import NoneType, UnionType
from typing import Any, Literal, ParamSpec, SupportsIndex, TypeVar, Union, get_args, get_origin, get_type_hints

from lifegen.schema.errors import ArgumentError, ConfigError, LifegenError

P = ParamSpec("P")
R = TypeVar("R")

_WORDS: dict[object, str] = {
    NoneType: "None",
    str: "text",
    int: "a whole number",
    SupportsIndex: "a whole number",
    float: "a number",
    bool: "True or False",
    PathLike: "a path",
    Mapping: "a mapping",
    Callable: "a function",
}


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """The annotations are consulted only after a failure, so whatever works, such as a NumPy integer, is accepted."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return function(*args, **kwargs)
        except LifegenError:
            raise
        except Exception as error:
            if mistakes := _mistakes(function, args, kwargs):
                raise ArgumentError(f"{function.__qualname__.removesuffix('.__init__')}: {mistakes}") from error
            raise

    return call


def whole(value: Any, name: str, least: int, most: int | None = None) -> int:
    """`value` as a whole number within these bounds."""
    is_whole = isinstance(value, SupportsIndex) and not isinstance(value, bool)
    if not is_whole or value < least or (most is not None and value > most):
        upto = "" if most is None else f" to {most:,}"
        raise ConfigError(f"{name} must be a whole number from {least:,}{upto}, not {value!r}")
    return int(value)


def _mistakes(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
    try:
        given = signature(function).bind(*args, **kwargs).arguments
    except TypeError as error:
        return str(error)
    return "; ".join(
        f"{name} must be {_in_words(hint)}, not {given[name]!r:.60}"
        for name, hint in get_type_hints(function).items()
        if name in given and not _fits(given[name], hint)
    )


def _fits(value: object, hint: Any) -> bool:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if kind is Literal:
        return any(type(value) is type(part) for part in parts)
    if kind is Any or not isinstance(kind, type):
        return True
    if not isinstance(value, {int: SupportsIndex, float: int | float}.get(kind, kind)):  # type: ignore[arg-type]
        return False
    # An iterator is not looked into, since it may be endless.
    is_listing = parts and isinstance(value, list | tuple | set | dict | str | bytes)
    return not is_listing or all(_fits(member, parts[0]) for member in value)  # type: ignore[attr-defined]


def _in_words(hint: Any) -> str:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return " or ".join(dict.fromkeys(map(_in_words, parts)))
    if kind in _WORDS or kind is Literal:
        return _WORDS.get(kind) or f"one of {parts}"
    if parts and issubclass(kind, Iterable):
        return "a list" if parts[0] is Any else f"a list (each {_in_words(parts[0])})"
    return f"{'an' if kind.__name__[0] in 'AEIOU' else 'a'} {kind.__name__}"
