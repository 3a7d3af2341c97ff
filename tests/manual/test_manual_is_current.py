import re
import runpy
import tomllib
from typing import get_args

import attrs
import pytest
from manual_pages import FENCED, PAGES, ROOT, blocks, commands

from lifegen.cli import main
from lifegen.keys import steps
from lifegen.planning.roles import RULES
from lifegen.schema import config, own, rows

DOCS = ROOT / "docs"
TABLES = runpy.run_path(str(DOCS / "tables.py"))
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


@pytest.mark.parametrize("page", TABLES["TABLES"])
def test_the_generated_tables_are_current(page):
    assert (DOCS / page).read_text(encoding="utf-8") == TABLES["refreshed"](page), "run: python docs/tables.py"


def fields(*kinds):
    return [name for kind in kinds for name in attrs.fields_dict(kind)]


NAMES = {
    "format.md": [
        *fields(rows.Item, rows.Event, rows.Fact, rows.Mention, rows.Probe, rows.Check, rows.Condition, rows.Person),
        *(
            name
            for kind in (rows.ProbeKind, rows.Channel, rows.Speaker, rows.Source, rows.Op)
            for name in get_args(kind)
        ),
        *(rule.trap for rule in RULES.values()),
        *(each.op for each in vars(steps).values() if isinstance(each, type) and hasattr(each, "op")),
    ],
    "generating.md": [
        "persona",
        "attributes",
        "scenario",
        *fields(own.Persona, own.OwnAttribute, own.Happening),
        *config.PLAIN_MANNERS,
    ],
    "tasks.md": get_args(rows.Test),
}


@pytest.mark.parametrize("page", NAMES)
def test_a_page_names_all_that_it_is_the_reference_for(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    assert [name for name in NAMES[page] if f"`{name}`" not in text] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_to_headings(page):
    links = re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if link[1] not in anchors(page.parent / link[0] if link[0] else page)] == []


@each_page
def test_commands_and_examples_parse(page):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for program, *words in commands(page):
        if program == "lifegen":
            main.get_command(None, words[0]).make_context(words[0], words[1:])
        elif program == "pip":
            extras = re.findall(r"[\[,](\w+)", words[-1])
            assert set(extras) <= project["optional-dependencies"].keys()
        elif program == "python" and words[0].endswith(".py"):
            source = (ROOT / words[0]).read_text(encoding="utf-8")
            if "parse_known_args" in source:
                # It hands the flags that it does not know to `lifegen generate`.
                source += (ROOT / "lifegen" / "cli" / "generate.py").read_text(encoding="utf-8")
            assert [word for word in words if word.startswith("--") and f'"{word}"' not in source] == []
    for example in blocks(page, "python"):
        compile(example, page.name, "exec")


def test_the_config_file_shown_is_the_example_s():
    assert (ROOT / "examples" / "own_domain.toml").read_text(encoding="utf-8") in blocks(DOCS / "generating.md", "toml")
