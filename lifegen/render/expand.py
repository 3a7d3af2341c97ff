"""Fill a wording as the first edition does: Jinja first, then its alternations."""

import re
from collections.abc import Mapping
from functools import lru_cache
from math import trunc

import jinja2

from lifegen.render.bank import Bank, Wording
from lifegen.render.compiling import fill
from lifegen.render.expressions import JINJA, Expression, template
from lifegen.world.stream import Stream

# An innermost pair of brackets that holds a choice. Other brackets are text.
_ALTERNATION = re.compile(r"\[((?:~|[^\[\]|]*+\|)[^\[\]]*+)\]")
_HALF_OPEN = re.compile(r"\[~|\[[^\[\]]*\||\|[^\[\]]*\]")
# `{{ name }}` or `{{ name.attribute }}`, unless Jinja gives the name a meaning of its own.
_BLANK = re.compile(r"(?<!\{)\{\{ (?!(?:true|false|none|not|self)\b)([a-z_]+)(?:\.([a-z_]+))? \}\}")
_JINJA_TAG = re.compile(r"\{[{%#]")
_BEYOND_PIECES = re.compile(r"\{#|\{[{%]-|-[%}]\}|%\}\n|\{%(?! *(?:if|elif|else|endif|for|endfor)\b)")


@lru_cache(maxsize=20_000)
def compiled(wording: Wording) -> jinja2.Template:
    """Compiled on first use, since a run meets few of the bank's wordings."""
    try:
        return JINJA.from_string(wording.text)
    except jinja2.TemplateSyntaxError as error:
        raise wording.error(str(error.message), error.lineno - 1) from error


@lru_cache(maxsize=20_000)
def _printer(wording: Wording) -> Expression:
    """What prints the wording as Jinja would. Most wordings have only blanks, which need no parser."""
    parts = _BLANK.split(wording.text)
    if any(_JINJA_TAG.search(text) for text in parts[::3]):
        return template(wording.text) or compiled(wording).render
    opening, blanks = parts[0], list(zip(parts[1::3], parts[2::3], parts[3::3], strict=True))

    def printed(variables: Mapping[str, object]) -> str:
        text = opening
        for name, attribute, following in blanks:
            value = variables[name] if name in variables else JINJA.undefined(name=name)
            text = f"{text}{JINJA.getattr(value, attribute) if attribute else value!s}{following}"
        return text

    return printed


def expand_in(bank: Bank, wording: Wording, variables: Mapping[str, object], rng: Stream, flourishes: int = 50) -> str:
    """One rendering, in which a variable's own brackets stay text if the bank allows for that."""
    if bank.parses_once and not _needs_jinja(wording):
        return fill(wording.text, wording, variables, rng, flourishes)
    return expand(wording, variables, rng, flourishes)


@lru_cache(maxsize=20_000)
def _needs_jinja(wording: Wording) -> bool:
    return _BEYOND_PIECES.search(wording.text) is not None


def expand(wording: Wording, variables: Mapping[str, object], rng: Stream, flourishes: int = 50) -> str:
    """One rendering. `flourishes` is the percentage of `[~ ...]` parts to keep."""
    text: str = wording.text
    if "{" in text:
        try:
            text = _printer(wording)(variables)
        except (jinja2.TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise wording.error(str(error)) from error

    # Splitting afresh is as quick as fetching the pieces from a cache, which would be too large for the processor's.
    while "[" in text and len(parts := _ALTERNATION.split(text)) > 1:
        unit = rng.units()
        for at in range(1, len(parts), 2):
            # `Stream.chance` and `pick`, written out: a story makes thousands of these draws.
            inside = parts[at]
            if inside[0] != "~" or unit() * 100 < flourishes:
                options = inside.removeprefix("~").split("|")
                parts[at] = options[trunc(unit() * len(options))]
            else:
                parts[at] = ""
        text = "".join(parts)
    if ("|" in text or "~" in text) and _HALF_OPEN.search(text):
        raise wording.error("an alternation's brackets do not match")
    return text
