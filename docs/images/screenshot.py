"""Remake view.png: `python docs/images/screenshot.py`. It needs Playwright, Pillow, and `chromium` on PATH."""

import shutil
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

import lifegen
from lifegen.report.page import save
from lifegen.report.view import choose, view_page

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-lcd-text"]


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    data = lifegen.generate(seed=7, stories=16, twins=True)
    probes = [probe for story in data[::2] for probe in story.probes if probe.twin_probe_id and probe.kind == "current"]
    probe = min(probes, key=lambda probe: (probe.attribute != "city", len(probe.question)))
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "view.html")
        save(view_page(data, choose(data, len(data))), path)
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(f"{path.as_uri()}#{probe.probe_id}")
        page.check("#brief")
        page.wait_for_selector("main[aria-busy=false]")
        picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    # A palette makes the file a third of the size.
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(Path(__file__).with_name("view.png"), optimize=True)


if __name__ == "__main__":
    main()
