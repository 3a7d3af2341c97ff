"""Rewrite the manual's reference tables from the code: python docs/tables.py

A table is found by its header, so a page needs no marker.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import attrs

from lifegen.cli.generate import command
from lifegen.dataset.editions import EDITIONS
from lifegen.planning.roles import RULES, Effect
from lifegen.schema import config

DOCS = Path(__file__).parent
Row = tuple[str, ...]

RANGES = {
    "stories": (1, config.MAX_STORIES),
    "items": (config.MIN_ITEMS, config.MAX_ITEMS),
    "filler": (0, config.MAX_FILLER),
    "decoys": (0, config.MAX_DECOYS),
    "hops": (1, config.MAX_HOPS),
    "probes": (1, config.MAX_PROBES),
}
PRESETS = {
    "default": "All tasks",
    "stale-facts": "`ask`, in chats alone. One fact changes or is rumoured to, and one stays.",
    "passport": "`write` and `read`. Short items, dense in facts.",
    "reconcile": "`reconcile`",
    "long": "Several years, with chains of changes",
    "hard": "`ask`. {shape.words:,} words and {shape.probes[0]} or more probes a life, of every kind. "
    "Each with evidence takes two or more items.",
}
MANNERS = {
    "apart": ("A list of options", '"I went with the cheapest."'),
    "relative": ("The old amount", '"It went up by £35."'),
    "by_reference": ("Other people's values", "\"I've joined Ana's gym.\""),
    "conditional": ("One value if this happens, another if that", "An email says what happened."),
    "through_another": ("The old value, itself veiled", "An email maps several old values to new ones."),
}
EFFECTS = {
    Effect.ASSERT: "Tell a value that holds, or will",
    Effect.REPLACE: "Put right a `mistyped` value, or a day",
    Effect.CLOSE: "End a fact",
    Effect.RETRACT: "Call off an announced change",
    Effect.FORGET: "Ask to have a fact forgotten",
    Effect.DOUBT: "Raise a doubt",
    Effect.SETTLE: "Lay it to rest",
    Effect.NONE: "Name a value and change nothing",
}


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def options() -> Iterator[Row]:
    for option in command.params:
        if field := attrs.fields_dict(config.Config).get(option.name):
            notes = [option.help]
            if option.name in RANGES:
                notes.append("From {:,} to {:,}.".format(*RANGES[option.name]))
            if field.default not in (None, (), 0, attrs.NOTHING, "default"):
                notes.append(f"Default: `{field.default}`.")
            if option.name in config.SINCE_EDITION_2:
                notes.append("Edition 2.")
            usage = " ".join(filter(None, (option.opts[0], option.metavar)))
            yield "`{}`".format(usage.replace("|", r"\|")), " ".join(notes)


def presets() -> Iterator[Row]:
    def items(edition: int, name: str) -> str:
        shape = EDITIONS[edition].shapes.get(name)
        return "–".join(map(str, dict.fromkeys(shape.items))) if shape else ""  # noqa: RUF001

    for name, shape in EDITIONS[2].shapes.items():
        yield f"`{name}`", str(shape.stories), items(2, name), items(1, name), PRESETS[name].format(shape=shape)


def manners() -> Iterator[Row]:
    suited = EDITIONS[2].catalogue.change_manners
    for manner in config.VEILED_MANNERS:
        yield f"`{manner}`", *MANNERS[manner], quoted(name for name in suited if manner in suited[name])


def roles() -> Iterator[Row]:
    in_order = sorted(RULES, key=lambda role: list(EFFECTS).index(RULES[role].effect))
    for effect, group in groupby(in_order, key=lambda role: RULES[role].effect):
        yield quoted(group), EFFECTS[effect]


TABLES = {
    "generating.md": {
        ("Option", "Meaning"): options,
        ("Preset", "Stories", "Items", "In edition 1", "Made for"): presets,
        ("Manner", "Sources", "Verdict", "Tells changes of"): manners,
    },
    "format.md": {("Roles", "What they do"): roles},
}


def line(cells: Row) -> str:
    return f"| {' | '.join(cells)} |\n"


def refreshed(page: str) -> str:
    text = (DOCS / page).read_text(encoding="utf-8")
    for header, rows in TABLES[page].items():
        before, after = re.split(rf"{re.escape(line(header))}(?:\|.*\n)*", text)
        text = "".join([before, line(header), "|---" * len(header) + "|\n", *map(line, rows()), after])
    return text


if __name__ == "__main__":
    for page in TABLES:
        (DOCS / page).write_text(refreshed(page), encoding="utf-8")
