"""Read the template files into sections of wordings. docs/templates.md describes the format."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from attrs import define, frozen

from lifegen.schema.errors import MissingSection, TemplateError, unknown
from lifegen.schema.textfiles import read_text

_LABEL = re.compile(r"\((\w+)\) ")
_LANGUAGE_FILE = "language.toml"
SECOND_EDITION = "edition2"


@define(eq=False)
class Wording:
    """Never changed, but not `frozen`, which would slow the reading of ten thousand."""

    text: str
    label: str | None
    path: Path
    line: int

    def error(self, problem: str, lines_in: int = 0) -> TemplateError:
        return TemplateError(f"{self.path}, line {self.line + lines_in}: {problem}")


Exchange = tuple[Wording, Wording]
Sections = Mapping[str, tuple[Wording, ...]]
Layer = tuple[Sections, Mapping[str, Any]]
"""A folder's sections and its language file."""


@frozen(eq=False)
class Topic:
    opening: Exchange
    follow_ups: tuple[Exchange, ...]


def built_in_folder() -> Path:
    """The English templates: inside the package when installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return (package if (package / "templates").is_dir() else package.parent) / "templates" / "en"


def template_files(source: Path) -> list[Path]:
    if source.is_file():
        return [source]
    found = [*source.rglob("*.jinja"), *source.glob(_LANGUAGE_FILE)]
    if source == built_in_folder():
        found = [path for path in found if not path.is_relative_to(source / SECOND_EDITION)]
    return sorted(found, key=lambda path: path.relative_to(source).as_posix())


def read_sections(source: Path) -> dict[str, tuple[Wording, ...]]:
    sections: dict[str, tuple[Wording, ...]] = {}
    for path in template_files(source):
        if path.name != _LANGUAGE_FILE:
            for name, line, wordings in _parse(path):
                if name in sections:
                    raise TemplateError(f"{path}, line {line}: section {name} is also in {sections[name][0].path}")
                if not wordings:
                    raise TemplateError(f"{path}, line {line}: section {name} has no wording")
                sections[name] = wordings
    return sections


def _parse(path: Path) -> Iterator[tuple[str, int, tuple[Wording, ...]]]:
    found: list[tuple[str, int, list[tuple[int, list[str]]]]] = []
    lines: list[str] | None = None  # of the wording that is being read
    for number, line in enumerate(read_text(path, "template", TemplateError).split("\n"), start=1):
        indent = line[:2]
        if indent == "- " and found:
            lines = [line[2:].rstrip()]
            found[-1][2].append((number, lines))
        elif lines and (indent == "  " or not line.strip()):
            lines.append(line[2:].rstrip())
        elif line.startswith("== "):
            found.append((line[3:].strip(), number, []))
            lines = None
        elif line.strip() and not line.startswith("#"):
            raise TemplateError(f"{path}, line {number}: expected '== section', then '- wording' or an indented line")
    for name, number, entries in found:
        yield name, number, tuple([_wording("\n".join(text).rstrip(), path, line) for line, text in entries])


def _wording(text: str, path: Path, line: int) -> Wording:
    label = _LABEL.match(text)
    return Wording(text[label.end() :], label[1], path, line) if label else Wording(text, None, path, line)


def read_language(source: Path) -> dict[str, Any]:
    path = source / _LANGUAGE_FILE
    try:
        return tomllib.loads(read_text(path, "template", TemplateError)) if path.is_file() else {}
    except tomllib.TOMLDecodeError as error:
        raise TemplateError(f"{path}: {error}") from error


@cache
def _built_in() -> Layer:
    return read_sections(built_in_folder()), read_language(built_in_folder())


class Bank:
    """The wordings of one split. A section in `extra` replaces the built-in one of its name."""

    parses_once = False

    def __init__(self, split: str = "all", extra: Sequence[Path] = (), newer: Layer = ({}, {})) -> None:
        sections, language = _built_in()
        self.sections = {**sections, **newer[0]}
        self.language = {**language, **newer[1]}
        self.added: list[Wording] = []
        self._split = {"all": slice(None), "train": slice(0, None, 2), "test": slice(1, None, 2)}[split]
        self._shares: dict[str, Sequence[Wording]] = {}
        self._exchanges: dict[str, Sequence[Exchange]] = {}
        for source in extra:
            added = read_sections(source)
            self.sections.update(added)
            self.added += [wording for wordings in added.values() for wording in wordings]
            for key, value in read_language(source).items():
                self.language[key] = {**self.language.get(key, {}), **value} if isinstance(value, dict) else value

    def wordings(self, section: str) -> Sequence[Wording]:
        """This split's share of a section."""
        if section not in self._shares:
            self._shares[section] = self._share(self.whole(section))
        return self._shares[section]

    def _share(self, wordings: Sequence[Wording]) -> Sequence[Wording]:
        """A section of one wording serves both splits."""
        return wordings[self._split] or wordings

    def exchanges(self, section: str) -> Sequence[Exchange]:
        """This split's share of a section of requests, each with its reply."""
        if section not in self._exchanges:
            pairs = self._pairs(section)
            self._exchanges[section] = pairs[self._split] or pairs
        return self._exchanges[section]

    @cached_property
    def topics(self) -> Mapping[str, Sequence[Topic]]:
        """This split's topics, by the need that they serve."""
        by_need: dict[str, list[Topic]] = {}
        for section in self.sections:
            if section.startswith("topic."):
                pairs = self._pairs(section)
                by_need.setdefault(section.split(".")[1], []).append(Topic(pairs[0], pairs[1:]))
        return {need: topics[self._split] or topics for need, topics in by_need.items()}

    def noun(self, attribute: str) -> str:
        nouns = self.language["nouns"]
        return str(nouns[attribute]) if attribute in nouns else attribute.replace("_", " ")

    def whole(self, section: str) -> tuple[Wording, ...]:
        if section not in self.sections:
            raise MissingSection(
                f"the story needs a wording that is missing: {unknown('section', section, self.sections)}", section
            )
        return self.sections[section]

    def _pairs(self, section: str) -> tuple[Exchange, ...]:
        wordings = self.whole(section)
        if [wording.label for wording in wordings] != ["user", "assistant"] * (len(wordings) // 2):
            raise wordings[0].error(f"{section} must hold pairs of a (user) and an (assistant) wording")
        return tuple(zip(wordings[::2], wordings[1::2], strict=True))
