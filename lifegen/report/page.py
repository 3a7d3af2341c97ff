"""From a template to one self-contained HTML file."""

import gzip
from base64 import b64encode
from contextlib import nullcontext
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lifegen.dataset.staging import staged
from lifegen.schema.errors import LifegenError
from lifegen.schema.text import spelled_out


def render(name: str, **context: Any) -> str:
    """The page `name`, with its style and script inside it, under a policy that lets nothing else load or run."""
    environment = Environment(
        loader=PackageLoader("lifegen.report", "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"words": words, "thousands": "{:,}".format, "packed": _packed}
    style, script = _asset("base.css") + _asset(f"{name}.css"), _asset(f"{name}.js")
    policy = (
        f"default-src 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'; "
        "base-uri 'none'; form-action 'none'"
    )
    template = environment.get_template(f"{name}.html")
    return template.render(context, style=Markup(style), script=Markup(script), policy=Markup(policy))


def save(page: str, path: Path) -> None:
    try:
        if path.suffix.lower() not in (".html", ".htm") and path.is_file() and path.stat().st_size:
            raise LifegenError(f"{path} exists and is not an HTML file; give --out a name that ends in .html")
        # A device or a pipe, such as /dev/stdout, is written to and never replaced.
        is_special = path.exists() and not path.is_file()
        with nullcontext(path) if is_special else staged(path, LifegenError) as draft:
            draft.write_bytes(page.encode())
    except OSError as error:
        raise LifegenError(f"cannot write {path}: {error.strerror}") from error


def words(name: str) -> str:
    return name.replace("_", " ")


def _packed(text: str) -> Markup:
    """Text that the page unpacks when it needs it. Until then it costs the browser next to nothing."""
    return Markup(b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode())


def _visible(value: Any) -> Any:
    if isinstance(value, str) and not isinstance(value, Markup):
        return spelled_out(value)
    return value


def _asset(name: str) -> str:
    return (files("lifegen.report") / "pages" / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
