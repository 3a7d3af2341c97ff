"""Fill one wording: Jinja first, then its alternations."""

import re
from collections.abc import Mapping
from functools import lru_cache

import jinja2
from jinja2.runtime import Context

from lifegen.render.bank import Wording
from lifegen.render.marks import MAY_START_SENTENCE, plain
from lifegen.world.stream import Stream

# An innermost pair of brackets that holds a choice. Other brackets are text.
_ALTERNATION = re.compile(r"\[(~[^\[\]]*|[^\[\]|]*\|[^\[\]]*)\]")
_HALF_OPEN = re.compile(r"\[~|\[[^\[\]]*\||\|[^\[\]]*\]")


@jinja2.pass_context
def _with_article(context: Context, noun: object) -> str:
    articles, text = context["language"]["articles"], str(noun)
    article = articles["other"] if re.match(articles["other_before"], plain(text)) else articles["usual"]
    return f"{MAY_START_SENTENCE}{article} {text}"


_JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined)
_JINJA.filters["a"] = _with_article
# These ignore the seed.
del _JINJA.filters["random"]
_JINJA.globals.clear()


@lru_cache(maxsize=20_000)
def compiled(wording: Wording) -> jinja2.Template:
    """Compiled on first use, since a run meets few of the bank's wordings."""
    try:
        return _JINJA.from_string(wording.text)
    except jinja2.TemplateSyntaxError as error:
        raise wording.error(str(error.message), error.lineno - 1) from error


def expand(wording: Wording, variables: Mapping[str, object], rng: Stream, flourishes: int = 50) -> str:
    """One rendering. `flourishes` is the percentage of `[~ ...]` parts to keep."""
    text = wording.text
    if "{" in text:
        template = compiled(wording)
        try:
            text = template.render(variables)
        except (jinja2.TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise wording.error(str(error)) from error

    def choose(found: re.Match[str]) -> str:
        inside = found[1]
        if inside[0] != "~":
            return rng.pick(inside.split("|"))
        return rng.pick(inside[1:].split("|")) if rng.chance(flourishes) else ""

    changed = True
    while changed and "[" in text:
        text, count = _ALTERNATION.subn(choose, text)
        changed = count > 0
    if ("|" in text or "~" in text) and _HALF_OPEN.search(text):
        raise wording.error("an alternation's brackets do not match")
    return text
