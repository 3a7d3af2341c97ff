"""The second edition's wordings, as stories print them. Run as a script, it lists the faults in more stories."""

import re
import sys
from collections import Counter

import pytest
from making import stories_of
from proofreading import FAULTS

from lifegen.render.bank import Bank
from lifegen.render.compiling import parts_of, pieces_of, turns_of
from lifegen.render.deck import SecondBank
from lifegen.scenes import home, work
from lifegen.world.wider import WIDER

BANK = SecondBank()
OWN = {name: wordings for name, wordings in BANK.sections.items() if "edition2" in wordings[0].path.parts}
# Tables, code and pasted text have bars, columns and slips of their own.
_NOT_PROSE = re.compile(r"```.*?```|`[^`\n]*`|^[^\n]*(?:\||\t|\S   )[^\n]*$", re.DOTALL | re.MULTILINE)
_PATTERNS = {name: re.compile(pattern) for name, pattern in FAULTS.items() if name != "doubled space"}
_PATTERNS["mark"] = re.compile("[\ue000-\ue005]|<<|=>|^(?:user|assistant|call|result):", re.MULTILINE)


def faults_of(stories):
    for story in stories:
        for turn in (turn for item in story.items for turn in item.turns):
            text = _NOT_PROSE.sub("code", turn.text)
            for name, pattern in _PATTERNS.items():
                # The lower-case voice turns "plan A is" and "an MRI" into what would be faults in anyone else's text.
                excused = story.voice == "lower-case" and turn.speaker == "user" and " before " in name
                if not excused and (found := pattern.search(text)):
                    yield name, text[max(0, found.start() - 25) : found.end() + 20]


@pytest.mark.parametrize("stories", [3, pytest.param(150, marks=pytest.mark.slow)])
def test_stories_print_no_slip_of_grammar_or_markup(stories):
    assert not list(faults_of(stories_of(21, stories, edition=2)))


def test_every_wording_parses():
    for wording in (wording for wordings in OWN.values() for wording in wordings):
        for text in [text for _, text in turns_of(wording)] if wording.text.startswith("user:") else parts_of(wording):
            assert pieces_of(text), (wording.path.name, wording.line)


def test_an_article_suits_every_branch_that_follows_it():
    vowel = re.compile(r"(?i)(?!one|us[aeu]|uni|eu)[aeiou8]|hour|honest")
    wrong = [
        f"{wording.path.name}:{wording.line} {article} {branch}"
        for wordings in OWN.values()
        for wording in wordings
        if wording.path.parent.name in ("clauses", "manners")
        for article, branches in re.findall(r"\b([Aa]n?) \[([^][{]*\|[^][{]*)\]", wording.text)
        for branch in branches.split("|")
        if branch[:2].islower() or branch[:1].isdigit()
        if article.endswith("n") != bool(vowel.match(branch))
    ]
    assert not wrong


def test_every_clause_of_the_first_edition_has_its_own_in_the_second():
    clauses = {name for name, wordings in Bank().sections.items() if "clauses" in wordings[0].path.parts}
    assert not {name for name in clauses if not name.endswith(".reply")} - set(OWN)


def test_every_manner_has_wordings_for_each_attribute_that_it_suits():
    needs = {
        "apart": ("feature", "options", "chosen", "chosen_lately", "chosen_ahead", "stayed"),
        "by_reference": ("copied", "copied_ahead"),
        "conditional": ("condition",),
        "through_another": ("handover",),
        "relative": ("raised", "raised_ahead"),
    }
    of_states = {"apart": ("feature", "listing", "picked_out"), "by_reference": ("shared",)}
    for suited, sections in ((WIDER.change_manners, needs), (WIDER.state_manners, of_states)):
        assert not {f"{name}.{each}" for name in suited for manner in suited[name] for each in sections[manner]} - set(
            OWN
        )


def test_no_stock_word_marks_a_decoy_or_a_standing_fact():
    stock = re.compile(r"(?i)\bfor (?:years|ages)\b|\bnever will\b|\bnearly\b")
    for role in ("stated", "nearly", "hypothetical"):
        clauses = [
            parts_of(each)[0] for name, wordings in OWN.items() if name.endswith(f".{role}") for each in wordings
        ]
        assert sum(bool(stock.search(text)) for text in clauses) < len(clauses) / 20


@pytest.mark.parametrize(
    ("role", "stock"),
    [
        ("nearly", "once|at one (?:point|stage)"),
        ("echo", "any (?:more|longer)"),
        ("hypothetical", r"(?:imagin|pictur|wonder)\w*"),
    ],
)
def test_no_role_leans_on_its_own_stock_words(role, stock):
    clauses = [parts_of(each)[0] for name, wordings in OWN.items() if name.endswith(f".{role}") for each in wordings]
    assert sum(bool(re.search(rf"(?i)\b(?:{stock})\b", text)) for text in clauses) < len(clauses) / 8


def test_there_are_thirty_kinds_of_scene_and_many_storylines():
    assert len({scene.name for scene in (*home.SCENES, *work.SCENES)}) >= 30
    assert len(BANK.storylines) >= 30
    assert all(each.section("meanwhile") in OWN for each in BANK.storylines)


if __name__ == "__main__":
    for (name, text), count in Counter(faults_of(stories_of(int(sys.argv[2]), int(sys.argv[1]), edition=2))).items():
        print(count, name, repr(text))
