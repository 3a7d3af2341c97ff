import re
from pathlib import Path

import lifegen

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_page_lists_every_public_name_and_no_other():
    assert sorted(re.findall(r"`lifegen\.([A-Za-z]\w+)", PAGE)) == lifegen.__all__


def test_every_public_name_has_a_docstring():
    assert [name for name in lifegen.__all__ if not getattr(lifegen, name).__doc__] == []
