"""The options that are tables: the user's own persona, attributes and scenario. Each is checked as it is read."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from itertools import permutations
from typing import Any, TypeVar

import attrs
from attrs import frozen

from lifegen.schema.countries import country_named
from lifegen.schema.errors import ConfigError, unknown

T = TypeVar("T")
MAX_ATTRIBUTES = 20
MAX_VALUES = 500
MAX_SCENARIO = 200
MAX_TEXT = 120
FEWEST_VALUES = 4  # With fewer, some rule that reads no words is right half the time.
_THE_USER = ("user", "the user", "me", "i", "myself", "self")


@frozen
class Persona:
    name: str | None = None
    region: str | None = None
    voice: str | None = None


@frozen
class OwnAttribute:
    name: str
    noun: str
    values: tuple[str, ...]


@frozen
class Happening:
    """One entry of a scenario."""

    attribute: str
    value: str
    on: date
    subject: str | None = None
    role: str | None = None
    manner: str | None = None


def containing(values: Sequence[str]) -> tuple[str, str] | None:
    """Two values of which the first holds the second as whole words, so that no grader could tell them apart."""
    spaced = [(value, f" {' '.join(value.casefold().split())} ") for value in values]
    return next(((one, other) for (one, long), (other, short) in permutations(spaced, 2) if short in long), None)


def alike(values: Sequence[str]) -> tuple[str, str] | None:
    """Two values that differ only in case, accents, signs or a plural, all of which a grader overlooks."""
    seen: dict[tuple[str, ...], str] = {}
    for value in values:
        plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", value.casefold()))
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain))
        other = seen.setdefault(tuple(word.removesuffix("s") if len(word) > 3 else word for word in words), value)
        if other != value:
            return other, value
    return None


def persona_of(table: Any) -> Persona | None:
    if table is None:
        return None
    fields = {key: _text(text, f"persona's {key}") for key, text in _fields(table, Persona, "persona").items()}
    name, region, voice = map(fields.get, ("name", "region", "voice"))
    return Persona(name, region and country_named(region), voice and voice.lower())


def attributes_of(tables: Any) -> tuple[OwnAttribute, ...]:
    attributes = _entries(tables, "attributes", MAX_ATTRIBUTES, _attribute)
    names = [each.name for each in attributes]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ConfigError(f"attributes has two entries named {twice[0]!r}")
    return attributes


def scenario_of(tables: Any) -> tuple[Happening, ...]:
    return _entries(tables, "scenario", MAX_SCENARIO, _happening)


def told_of(persona: Persona | None, scenario: Sequence[Happening]) -> tuple[Happening, ...]:
    """The scenario, with the persona's own name read as the user. Facts go by first name, so no two may share one."""
    name = persona.name.casefold() if persona and persona.name else ""
    users = (name, name.partition(" ")[0])
    entries = tuple(
        attrs.evolve(each, subject=None) if each.subject and each.subject.casefold() in users else each
        for each in scenario
    )
    by_first_name = {users[1]: persona and persona.name}
    for number, each in enumerate(entries, start=1):
        if not each.subject:
            continue
        other = by_first_name.setdefault(each.subject.casefold().partition(" ")[0], each.subject)
        if other != each.subject:
            raise ConfigError(
                f"scenario, entry {number}: {each.subject!r} and {other!r} share a first name; write one person's "
                "name the same way each time, and give two people different first names"
            )
    return entries


def _entries(tables: Any, option: str, most: int, read: Callable[[Any, str], T]) -> tuple[T, ...]:
    if not isinstance(tables, list | tuple):
        raise ConfigError(f"{option} must be a list of tables, not {tables!r:.80}")
    if len(tables) > most:
        raise ConfigError(f"{option} may have {most} entries, and has {len(tables):,}")
    return tuple(read(table, f"{option}, entry {number}") for number, table in enumerate(tables, start=1))


def _fields(table: Any, kind: type, where: str, optional: Sequence[str] = ()) -> dict[str, Any]:
    known = attrs.fields_dict(kind)
    given = table if not isinstance(table, kind) else {key: getattr(table, key) for key in known}
    if not isinstance(given, Mapping):
        raise ConfigError(f"{where} must be a table of {', '.join(known)}, not {table!r:.80}")
    fields = {str(key).lower(): value for key, value in given.items() if value is not None}
    for key in fields.keys() - known.keys():
        raise ConfigError(f"{where}: {unknown('key', key, known)}")
    for key, field in known.items():
        if key not in fields and key not in optional and field.default is attrs.NOTHING:
            raise ConfigError(f"{where} needs {key!r}")
    return fields


def _text(value: Any, where: str) -> str:
    if isinstance(value, float | date):
        raise ConfigError(f'{where} must be text or a whole number; write {value} in quotes, as "{value}"')
    text = " ".join(str(value).split()) if isinstance(value, str | int) and not isinstance(value, bool) else ""
    if not 0 < len(text) <= MAX_TEXT or any(unicodedata.category(each) in ("Cc", "Co", "Cs") for each in text):
        raise ConfigError(f"{where} must be printable text of 1 to {MAX_TEXT} characters, not {value!r:.80}")
    return text


def _value(value: Any, where: str) -> str:
    text = _text(value, where)
    if not any(map(str.isalnum, text)):
        raise ConfigError(f"{where} needs a letter or a digit by which to find it in a reply, and {text!r} has none")
    return text


def _name(value: Any, where: str) -> str:
    return re.sub(r"[ -]", "_", _text(value, where).lower())


def _attribute(table: Any, where: str) -> OwnAttribute:
    fields = _fields(table, OwnAttribute, where, optional=("noun",))
    name, listed = _name(fields["name"], f"{where}: name"), fields["values"]
    if not re.fullmatch(r"\w+", name):
        raise ConfigError(f"{where}: a name is made of letters, digits and underscores, and {name!r} is not")
    if not isinstance(listed, list | tuple) or not FEWEST_VALUES <= len(listed) <= MAX_VALUES:
        raise ConfigError(f"{where}: {name} needs a list of {FEWEST_VALUES} to {MAX_VALUES} values, to have decoys")
    values = tuple(_value(value, f"{where}: each value") for value in listed)
    if pair := containing(values):
        raise ConfigError(f"{where}: {name}'s value {pair[0]!r} holds {pair[1]!r}, so a reply cannot tell them apart")
    return OwnAttribute(name, _text(fields.get("noun", name.replace("_", " ")), f"{where}: noun"), values)


def _happening(table: Any, where: str) -> Happening:
    fields = _fields(table, Happening, where)
    on = fields["on"]
    try:
        day = on if isinstance(on, date) else date.fromisoformat(on.strip())
    except (AttributeError, ValueError) as error:
        raise ConfigError(f"{where}: on must be a real date written as YYYY-MM-DD, not {on!r:.80}") from error
    subject = _text(fields.get("subject", "user"), f"{where}: subject")
    role, manner = (_name(fields[key], f"{where}: {key}") if key in fields else None for key in ("role", "manner"))
    return Happening(
        _name(fields["attribute"], f"{where}: attribute"),
        _value(fields["value"], f"{where}: value"),
        day.date() if isinstance(day, datetime) else day,
        None if subject.lower() in _THE_USER else subject,
        role,
        manner,
    )
