"""A browser tab that shows pages from files."""

from lifegen.report.page import save

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

# The least contrast of any visible text with what is behind it, as WCAG defines it.
_LEAST_CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
    .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  const ratios = [...document.querySelectorAll("body *")].filter((each) => each.checkVisibility() && each.innerText)
    .flatMap((it) => [null, "::after"].map((part) => light(getComputedStyle(it, part).color) / light(behind(it))));
  return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}"""

# Whether both ends of an element's first line are on the screen, with nothing over them.
_IN_SIGHT = """(element) => {
  const box = element.getClientRects()[0];
  const y = box && box.top + Math.min(8, box.height / 2);
  return Boolean(box) && [box.left + 3, box.right - 3].every((x) => element.contains(document.elementFromPoint(x, y)));
}"""


def in_sight(locator):
    return locator.evaluate(_IN_SIGHT)


def numbers(items):
    return [int(text.lstrip("#")) for text in items.locator(".stamp b").all_text_contents()]


def places(story, item_ids):
    return sorted(story.timeline.position(item_id) + 1 for item_id in item_ids)


class Screen:
    """`troubles` gathers whatever a page logs, and any request for something other than a page."""

    def __init__(self, browser, folder, width, scheme):
        self.page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
        self.width, self.scheme, self.troubles, self._folder = width, scheme, [], folder
        self.page.set_default_timeout(20_000)
        self.page.on("console", lambda message: self.troubles.append(message.text))
        self.page.on("pageerror", lambda error: self.troubles.append(error))
        self.page.on("request", lambda it: it.url.startswith(folder.as_uri()) or self.troubles.append(it.url))

    def __call__(self, selector, **options):
        """What `selector` finds once the page has been drawn."""
        self.page.wait_for_function("() => !document.querySelector('[aria-busy=true]')", polling=10)
        return self.page.locator(selector, **options)

    def open(self, html, fragment=""):
        path = self._folder / f"{hash(html):x}.html"
        if not path.exists():
            save(html, path)
        self.follow(path.as_uri() + fragment)

    def follow(self, url):
        """Loads `url` afresh, as whoever is sent a link does."""
        self.page.goto("about:blank")
        self.page.goto(url)
        self("body")

    def assert_readable(self):
        self("body")
        assert self.page.evaluate(_LEAST_CONTRAST) >= 4.5
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.width
        red = self.page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
        assert (red < 128) == (self.scheme == "dark")

    def assert_markup_is_inert(self):
        assert self.page.evaluate("window.ran") is None
        assert self("img, #bold").count() == 0
        assert self("script:not([type])").count() == self("style").count() == 1
