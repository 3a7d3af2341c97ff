"""`new-plotline`, `check-plotline` and `check_plotline`."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import lifegen
from lifegen.planning import Insert, PlotLine, Role
from lifegen.plotlines import PLOTLINES
from lifegen.testing import check_plotline


@pytest.fixture
def starter(lifegen_cli, tmp_path, monkeypatch):
    """MODULE:CLASS of a new plot line in the working folder. Its templates are in hobby.jinja."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    result = lifegen_cli("new-plotline", "hobby")
    assert result.exit_code == 0, result.output
    yield result.output.split()[-1]
    sys.modules.pop("hobby", None)


def edit_templates(old, new):
    path = Path("hobby.jinja")
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def plotline(write):
    return type("Mine", (PlotLine,), {"name": "mine", "family": "refuse", "summary": "Mine.", "write": write})


def faults_of(plugin, seeds=1):
    with pytest.raises(AssertionError) as failure:
        check_plotline(plugin, seeds=seeds)
    return str(failure.value)


def test_a_new_plot_line_passes_and_its_sample_is_printed(starter, lifegen_cli):
    result = lifegen_cli("check-plotline", starter, "--seeds", 2)
    assert result.exit_code == 0, result.output
    assert "rowing club" in result.output
    assert "No fault in 2 stories" in result.output


@pytest.mark.slow
def test_a_new_plot_line_passes_its_own_test(starter):
    run = subprocess.run([sys.executable, "-m", "pytest", "test_hobby.py"], capture_output=True, text=True)
    assert "1 passed" in run.stdout, run.stdout


@pytest.mark.slow
def test_every_missing_section_is_listed_at_once(starter, lifegen_cli):
    needed = re.findall(r"^== (.+)", Path("hobby.jinja").read_text(), re.MULTILINE)
    Path("hobby.jinja").write_text("")
    result = lifegen_cli("check-plotline", starter, "--seeds", 30)
    assert result.exit_code == 1
    assert result.output.splitlines()[1:] == [f"  == {section}" for section in sorted(needed)]


def test_a_misspelt_section_and_a_missing_question_are_listed_together(starter, lifegen_cli):
    edit_templates("== rowing_club.changed", "== rowing_club.chagned")
    edit_templates("== question.rowing_club.now", "== spare")
    result = lifegen_cli("check-plotline", starter, "--seeds", 1)
    assert result.exit_code == 1
    assert result.output.splitlines()[1:] == [
        "  == question.rowing_club.now",
        "  == rowing_club.changed",
    ]


def test_missing_documents_inserts_and_silent_wordings_are_listed():
    def write(self, life):
        bank = life.thread("bank", asked=False).value()
        life.tell(Role.STATED, bank, "letter", channel="email", footer=Insert("footer.legal"))
        life.tell(Role.FORGOTTEN, bank, "hush", silent=True)

    assert faults_of(plotline(write)).splitlines()[1:] == ["  == bank.hush", "  == bank.letter", "  == footer.legal"]


def test_a_broken_rule_is_named_once_with_a_story_that_breaks_it(starter):
    edit_templates("{{ day.on }}", "last Friday")
    faults = faults_of(starter, seeds=2)
    assert faults.count("The rule dates_mean_one_day is broken") == 1
    story = eval(faults.rpartition("again: ")[2], {"lifegen": lifegen})
    assert "last friday" in str(story).lower()


def test_a_faulty_wording_is_given_with_its_line(starter):
    edit_templates("been {{ value }} for", "been the same for")
    edit_templates("at {{ value }} for", "at one club for")
    assert re.search(r"hobby\.jinja, line \d+: rowing_club.stated must name", faults_of(starter))


def test_an_exception_in_the_plot_line_keeps_its_traceback_and_names_its_story():
    with pytest.raises(ZeroDivisionError) as failure:
        check_plotline(plotline(lambda self, life: 1 / 0))
    assert "seed=0" in failure.value.__notes__[0]


@pytest.mark.slow
@pytest.mark.parametrize("built_in", PLOTLINES, ids=lambda each: each.name)
def test_no_fault_is_found_in_a_built_in_plot_line(built_in):
    assert check_plotline(built_in, seeds=25) is None


@pytest.mark.parametrize(("options", "message"), [({"seeds": 0}, "seeds must be"), ({"seed": 3}, "chooses seed")])
def test_a_wrong_call_names_its_cause(options, message):
    with pytest.raises(lifegen.LifegenError, match=message):
        check_plotline(PLOTLINES[0], **options)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("hobby", "hobby.py exists"),
        ("../up", "small letters"),
        ("move", "built-in plot line"),
        ("calendar", "a module in Python"),
        ("class", "a keyword"),
        ("none", "a keyword"),
    ],
)
def test_a_name_that_would_not_work_writes_nothing(starter, lifegen_cli, snapshot_of, tmp_path, name, message):
    before = snapshot_of(tmp_path)
    result = lifegen_cli("new-plotline", name)
    assert result.exit_code == 2
    assert message in result.output
    assert snapshot_of(tmp_path) == before
