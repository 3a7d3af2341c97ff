import os
import shutil
from functools import cache
from importlib.util import find_spec

import pytest
from report_screens import FLAGS, Screen

import lifegen

SCREENS = [(1280, "light"), (1280, "dark"), (390, "light"), (390, "dark")]


@pytest.fixture(scope="session")
def paired():
    """Two pairs of twins."""
    return lifegen.generate(seed=7, stories=4, twins=True)


# Playwright keeps an event loop running, which must be gone before the tests of another module start theirs.
@pytest.fixture(scope="module")
def _screens(tmp_path_factory):
    chromium = shutil.which("chromium")
    if not chromium or not find_spec("playwright"):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("needs chromium on PATH, and: pip install -e '.[heavy]'")
    from playwright.sync_api import sync_playwright

    folder = tmp_path_factory.mktemp("pages")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield cache(lambda width, scheme: Screen(browser, folder, width, scheme))


def _watched(screen):
    screen.troubles.clear()
    yield screen
    assert screen.troubles == []


@pytest.fixture(params=SCREENS, ids="{0[0]}-{0[1]}".format)
def screen(_screens, request):
    """Each width, in light and in dark. The test fails if a page logs an error or makes a request."""
    yield from _watched(_screens(*request.param))


@pytest.fixture
def desktop(_screens):
    """One screen, for what neither width nor colour bears on."""
    yield from _watched(_screens(*SCREENS[0]))
