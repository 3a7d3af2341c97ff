"""A dataset with only some of its probes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, get_args

from attrs import evolve, frozen

from lifegen.dataset.manifest import Recipe
from lifegen.dataset.source import Source
from lifegen.dataset.tables import Block, parse, structure
from lifegen.schema.errors import ConfigError, unknown
from lifegen.schema.rows import ProbeKind
from lifegen.schema.story import Story

Names = str | Iterable[str] | None
PROBE_TASKS = ("ask", "retrieve")


@frozen
class Filter:
    """One call of `select`. An empty field asks nothing. A limit is kept as the ids that it let through."""

    kinds: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    probe_ids: tuple[str, ...] = ()

    def keeps(self, probe_id: str, kind: str, tags: Iterable[str]) -> bool:
        return (
            (not self.kinds or kind in self.kinds)
            and (not self.tags or any(tag in self.tags for tag in tags))
            and (not self.probe_ids or probe_id in self.probe_ids)
        )


def filter_of(probes: Iterable[Mapping[str, Any]], kinds: Names, tags: Names, limit: int | None) -> Filter:
    """Check the options against the rows of `probes`, which are read only as far as that takes."""
    chosen = Filter(_names("kinds", kinds), _names("tags", tags))
    for kind in chosen.kinds:
        if kind not in get_args(ProbeKind):
            raise ConfigError(unknown("probe kind", kind, get_args(ProbeKind)))
    if limit is not None and (isinstance(limit, bool) or limit < 1):
        raise ConfigError(f"limit must be a whole number, 1 or more, not {limit!r}")
    seen: set[str] = set()
    kept: list[str] = []
    wanted = limit or 1
    for row in probes:
        seen.update(row["tags"])
        if len(kept) < wanted and _keeps(chosen, row):
            kept.append(row["probe_id"])
        if len(kept) == wanted and seen.issuperset(chosen.tags):
            break
    for tag in chosen.tags:
        if tag not in seen:
            raise ConfigError(f"no probe of this data has that tag: {unknown('tag', tag, sorted(seen))}")
    if not kept:
        asked = [
            f"the {name} {' or '.join(names)}"
            for name, names in (("kind", chosen.kinds), ("tag", chosen.tags))
            if names
        ]
        raise ConfigError(f"this data has no probe{' with ' if asked else ''}{' and '.join(asked)}")
    return evolve(chosen, probe_ids=tuple(kept) if limit else ())


def check_task(task: str) -> None:
    if task not in PROBE_TASKS:
        raise ConfigError(f"kinds, tags and limit choose probes, which {' and '.join(PROBE_TASKS)} use, and not {task}")


def saved_filters(rows: object) -> tuple[Filter, ...]:
    """The `selection` of a run's header."""
    try:
        return structure(rows or [], tuple[Filter, ...])
    except ValueError as error:
        raise ConfigError(f"the run's selection of probes is damaged: {error}") from None


def narrowed(story: Story, filters: Sequence[Filter]) -> Story:
    if not filters:
        return story
    kept = (each for each in story.probes if all(one.keeps(each.probe_id, each.kind, each.tags) for one in filters))
    return evolve(story, probes=tuple(kept))


class Selected:
    """Another source's stories, each with the probes that pass every filter."""

    def __init__(self, source: Source, filters: Sequence[Filter]) -> None:
        self.whole: Source = source.whole if isinstance(source, Selected) else source
        earlier = source.filters if isinstance(source, Selected) else ()
        self.filters: tuple[Filter, ...] = tuple(dict.fromkeys((*earlier, *filters)))
        self.numbers = source.numbers

    @property
    def recipe(self) -> Recipe:
        return self.whole.recipe

    def known_manifest(self, numbers: range) -> None:
        return None

    def stories(self, numbers: range) -> Iterator[Story]:
        return (narrowed(story, self.filters) for story in self.whole.stories(numbers))

    def blocks(self, numbers: range) -> Iterator[Block]:
        return ({**block, "probes": self._kept(block["probes"])} for block in self.whole.blocks(numbers))

    def lines(self, numbers: range, table: str) -> Iterator[bytes]:
        lines = self.whole.lines(numbers, table)
        return map(self._kept, lines) if table == "probes" else lines

    def ids(self) -> Iterator[str]:
        return self.whole.ids()

    def _kept(self, lines: bytes) -> bytes:
        rows = zip(lines.splitlines(keepends=True), parse(lines), strict=True)
        return b"".join(line for line, row in rows if all(_keeps(each, row) for each in self.filters))


def _keeps(chosen: Filter, row: Mapping[str, Any]) -> bool:
    return chosen.keeps(row["probe_id"], row["kind"], row["tags"])


def _names(option: str, given: Names) -> tuple[str, ...]:
    if given is None:
        return ()
    names = {str(name).strip() for name in (given.split(",") if isinstance(given, str) else given)} - {""}
    if not names:
        raise ConfigError(f"{option} is empty; name one or more, or leave it out")
    return tuple(sorted(names))
