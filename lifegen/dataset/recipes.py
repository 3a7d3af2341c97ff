"""Record everything that decides a maker's stories."""

import inspect
from hashlib import sha256
from pathlib import Path

import attrs
import orjson

from lifegen.dataset.maker import StoryMaker
from lifegen.dataset.manifest import FORMAT, Addition, Recipe, installed_versions
from lifegen.render.bank import template_files


def recipe_of(maker: StoryMaker) -> Recipe:
    options = attrs.asdict(maker.config) | {
        "stories": maker.count,
        "plugins": [plugin.name for plugin in maker.plugins],
        "templates": maker.config.templates is not None,
        "edition": maker.edition.number,
    }
    config = {name: value for name, value in options.items() if name not in maker.edition.lacks_options}
    return Recipe(
        FORMAT,
        maker.edition.number,
        maker.config.seed,
        orjson.loads(orjson.dumps(config)),
        installed_versions(),
        tuple(Addition(plugin.name, _source_hash(plugin)) for plugin in maker.plugins),
        tuple(
            Addition(path.name if path == source else path.relative_to(source).as_posix(), _text_hash(path))
            for source in maker.template_sources
            for path in template_files(source)
        ),
    )


def _source_hash(plugin: type) -> str | None:
    try:
        return _text_hash(Path(inspect.getfile(plugin)))
    except (OSError, TypeError):
        return None


def _text_hash(path: Path) -> str:
    # The same text saved on Windows gives the same stories, so it gets the same hash.
    return sha256(path.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")).hexdigest()
