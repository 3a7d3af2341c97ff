"""Plot lines and templates from a user's own files."""

import re
from pathlib import Path

import pytest
from attrs import evolve
from making import stories_of, text_of
from proofreading import BANK

from lifegen import LifegenError
from lifegen.planning import PlotLine, Role
from lifegen.testing import truth

PLUGIN = "examples.new_plotline:BorrowedInstrument"


@pytest.fixture
def in_checkout(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])


def test_a_plugin_gets_decoys_twins_probes_and_checks(in_checkout):
    one, other = stories_of(1, 2, plugins=[PLUGIN], plotlines="borrowed_instrument,move", twins=True)
    probe, twin = (next(p for p in story.probes if p.attribute == "instrument") for story in (one, other))
    assert (probe.kind, probe.twin_probe_id) == ("control", twin.probe_id)
    assert probe.answer != twin.answer
    assert "scoped" in {trap.kind for trap in probe.traps}
    assert "scoped" in {check.category for check in one.checks if check.plotline == "borrowed_instrument"}
    for rule in truth.RULES:
        rule(one)


def test_a_plugin_joins_the_usual_mix(in_checkout):
    assert any("borrowed_instrument" in story.plotlines for story in stories_of(1, 12, plugins=[PLUGIN]))


def test_other_templates_change_no_fact(tmp_path):
    """Every sentence is replaced, and each section keeps only one wording, as in a young translation."""
    lines = []
    for section, wordings in BANK.sections.items():
        if section.startswith(("date.", "phrase.")):
            continue
        lines.append(f"== {section}")
        for wording in wordings[: 2 if wordings[0].label == "user" else 1]:
            label = f"({wording.label}) " if wording.label else ""
            named = re.findall(r"\{\{ (value|planted|payload)\b(?!\.)", wording.text)
            lines.append(
                f"- {label}Lorem [ipsum|dolor] " + " ".join("{{ " + name + " }}" for name in sorted(set(named)))
            )
    (tmp_path / "lorem.jinja").write_text("\n".join(lines), encoding="utf-8")

    def truth_of(story):
        probes = [evolve(probe, question="", reference="") for probe in story.probes]
        checks = [evolve(check, claim="") for check in story.checks]
        return story.facts, story.events, probes, checks, [(item.item_id, item.at) for item in story.items]

    for english, lorem in zip(stories_of(4, 3), stories_of(4, 3, templates=tmp_path), strict=True):
        assert all("lorem" in text_of(item).lower() for item in lorem.items)
        assert truth_of(english) == truth_of(lorem)


@pytest.mark.parametrize(
    ("wording", "problem"),
    [
        ("- (gift) I live in {{ value }.", "unexpected '}'"),
        ("- (gift) I live in {{ valeu }}.", "'valeu' is undefined"),
        ("- (gift) I live [here|there in {{ value }}.", "brackets do not match"),
        ("- (gift) I live somewhere.", "names it 0"),
        ("- (gift) I live in {{ value }}, yes, {{ value }}.", "names it 2"),
        ("- (presents) I live in {{ value }}.", "starts with its need"),
        ("- (gift) I live in {{ [value]|random }}.", "No filter named 'random'"),
        ("I live in {{ value }}.", "expected '== section'"),
    ],
)
def test_a_broken_template_is_reported_with_its_file_and_line(tmp_path, wording, problem):
    (tmp_path / "mine.jinja").write_text(f"# Mine.\n== city.stated\n{wording}\n")
    with pytest.raises(LifegenError, match=rf"mine\.jinja, line 3: .*{re.escape(problem)}"):
        stories_of(1, 1, plotlines="move", templates=tmp_path)


def test_a_template_saved_on_windows_reads_the_same(tmp_path):
    text = "== city.stated\n- (gift) I have lived in {{ value }} for years.\n  So there.\n"
    made = []
    for encoded in (text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig")):
        (tmp_path / "mine.jinja").write_bytes(encoded)
        made.append(stories_of(1, 1, plotlines="move", templates=tmp_path))
    assert made[0] == made[1]


class Unworded(PlotLine):
    name, family, summary = "unworded", "keep", "Tells a beat that no template words."

    def write(self, life):
        life.tell(Role.STATED, life.thread("city").value(), "whispered")


class Namesake(Unworded):
    name = "move"


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"plugins": ["no_such_module:Thing"]}, "No module named 'no_such_module'"),
        ({"plugins": ["json"]}, "MODULE:CLASS"),
        ({"plugins": ["json:JSONDecoder"]}, "must be a subclass"),
        ({"plugins": [Namesake]}, "two plot lines are named 'move'"),
        ({"plugins": [Unworded], "plotlines": "unworded"}, "unknown section 'city.whispered'"),
        ({"templates": "no/such/folder"}, "must be a folder"),
    ],
)
def test_a_bad_extension_names_its_cause(options, problem):
    with pytest.raises(LifegenError, match=problem):
        stories_of(1, 1, **options)
