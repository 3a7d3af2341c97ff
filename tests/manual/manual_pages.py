"""The README and the pages under docs/, with their code blocks and commands."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def blocks(page, language):
    return [text for name, text in FENCED.findall(page.read_text(encoding="utf-8")) if name == language]


def commands(page):
    """Each command as a list of words. In a `console` block, a line with no prompt is output."""
    for language, text in FENCED.findall(page.read_text(encoding="utf-8")):
        lines = text.replace("\\\n", "").splitlines()
        typed = {"sh": lines, "console": [line[2:] for line in lines if line.startswith("$ ")]}.get(language, ())
        for line in typed:
            yield from filter(None, (shlex.split(each, comments=True) for each in line.split(" && ")))
