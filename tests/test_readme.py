import re
from pathlib import Path

import pytest

import lifegen

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_excerpt_is_real_output():
    excerpt = README.split("<!-- excerpt -->")[1].split("<!-- /excerpt -->")[0]
    quoted = [" ".join(text.split()) for text in re.findall(r"^\S.{9}  (.*(?:\n {12}.*)*)", excerpt, re.MULTILINE)]
    *said, question, answer = quoted
    assert len(said) >= 2
    assert any(
        all(any(text in " ".join(turn.text.split()) for item in story.items for turn in item.turns) for text in said)
        and any((probe.question, probe.answer) == (question, answer) for probe in story.probes)
        for story in lifegen.generate(seed=7, edition=2)
    )


def test_the_python_example_is_the_one_that_the_tests_run():
    example = README.split("```python\n")[1].split("```")[0]
    assert (ROOT / "examples" / "quick_start.py").read_text(encoding="utf-8").endswith(example)


def test_links_lead_to_files():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8"))]
    assert len(links) > 20
    assert not [(page.name, link) for page, link in links if not (page.parent / link).exists()]


@pytest.mark.parametrize(
    "preset", ["default", *(pytest.param(name, marks=pytest.mark.slow) for name in ("hard", "long"))]
)
def test_a_reference_set_has_its_published_digest(preset):
    (row,) = [
        line for line in (ROOT / "docs" / "quality.md").read_text("utf-8").splitlines() if f"--preset {preset}`" in line
    ]
    assert lifegen.generate(seed=7, edition=2, preset=preset).digest in row
