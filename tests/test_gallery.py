import runpy
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def test_the_gallery_is_current():
    written = runpy.run_path(str(DOCS / "gallery.py"))["gallery"]()
    assert (DOCS / "gallery.md").read_text(encoding="utf-8") == written, "run: python docs/gallery.py"
