"""Parse a wording once, into pieces that only join strings. `expressions` evaluates what stands in a blank.

What a variable prints is never parsed again, so a value may hold brackets, braces or a speaker's name.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import trunc
from types import SimpleNamespace
from typing import Any

import jinja2

from lifegen.render.bank import Wording
from lifegen.render.expressions import expression
from lifegen.render.marks import PASTE_END, PASTE_START
from lifegen.world.stream import Stream


class Filling:
    """One rendering under way. `flourishes` is the percentage of `[~ ...]` parts to keep."""

    __slots__ = ("flourishes", "unit", "variables")

    def __init__(self, variables: Mapping[str, Any], rng: Stream, flourishes: int) -> None:
        self.variables, self.unit, self.flourishes = variables, rng.units(), flourishes

    def run(self, pieces: "Pieces") -> str:
        text = ""
        for piece in pieces:
            if type(piece) is tuple:
                # `Stream.pick`, written out: a story makes thousands of these draws.
                text += piece[trunc(self.unit() * len(piece))]
            else:
                text += piece if type(piece) is str else piece(self)  # type: ignore[operator]
        return text


Step = Callable[[Filling], str]
Piece = str | tuple[str, ...] | Step
"""Text, a choice among texts, or anything else."""
Pieces = Sequence[Piece]

# Brackets that hold only text are the commonest kind, and are one token.
_TOKEN = re.compile(r"(\{\{(?!\{).*?\}\}|\{%.*?%\}|\[[^\[\]{]*\]|\[~?|[\]|])", re.DOTALL)
_LONE_TAG = re.compile(r"^[ \t]*(\{%(?:(?!%\}).)*%\})[ \t]*\n", re.MULTILINE)
_PARTS = re.compile(r"\s+=>(?:[ \t]+|$|(?=\n))")
_SPEAKER = re.compile(r"^(user|assistant|call|result):[ \n]?", re.MULTILINE)
# ">> " at the start of a line quotes an email.
_PASTE_END = re.compile(r"(?<!\n)>>|>>(?! )")


@lru_cache(maxsize=20_000)
def _blank(source: str) -> Step:
    def print_name(filling: Filling) -> str:
        variables = filling.variables
        return str(variables[source] if source in variables else expression(source)(variables))

    # Half of all blanks are a variable's name and no more.
    if source.isidentifier() and source.lower() not in ("true", "false", "none"):
        return print_name
    return lambda filling: str(expression(source)(filling.variables))


def _choice(options: Sequence[str | Pieces], optional: bool) -> Step:
    def choose(filling: Filling) -> str:
        if optional and filling.unit() * 100 >= filling.flourishes:
            return ""
        option = options[trunc(filling.unit() * len(options))]
        return option if isinstance(option, str) else filling.run(option)

    return choose


def _condition(cases: Sequence[tuple[str, Pieces]]) -> Step:
    def branch(filling: Filling) -> str:
        for test, body in cases:
            if expression(test)(filling.variables):
                return filling.run(body)
        return ""

    return branch


def _loop(names: Sequence[str], source: str, body: Pieces) -> Step:
    def repeat(filling: Filling) -> str:
        outer, text = filling.variables, ""
        members = list(expression(source)(outer))
        filling.variables = inner = dict(outer)
        for index, member in enumerate(members, start=1):
            inner.update(zip(names, member if len(names) > 1 else [member], strict=True))
            inner["loop"] = SimpleNamespace(index=index, index0=index - 1, first=index == 1, last=index == len(members))
            text += filling.run(body)
        filling.variables = outer
        return text

    return repeat


def _parse(tokens: Iterator[str], ends: Sequence[str] = ()) -> tuple[Pieces, str]:
    """The pieces up to one of `ends`, and the token or tag that ended them."""
    pieces: list[Piece] = []
    for token in tokens:
        if token[0] not in "[]|{":
            pieces.append(token)
        elif token in ends:
            return pieces, token
        elif token in ("[", "[~"):
            pieces += _brackets(tokens, optional=token == "[~")
        elif token[0] == "[":
            options, optional = tuple(token[1:-1].removeprefix("~").split("|")), token[1] == "~"
            pieces.append(_choice(options, optional) if optional else options if len(options) > 1 else token)
        elif token.startswith("{{") and token.endswith("}}"):
            pieces.append(_blank(token[2:-2].strip()))
        elif token.startswith("{%"):
            tag = token[2:-2].strip("- \n")
            if tag.partition(" ")[0] in ends:
                return pieces, tag
            pieces.append(_block(tag, tokens))
        else:
            pieces.append(token)
    if ends:
        raise ValueError(f"it ends where {ends[-1]} is still to come")
    return pieces, ""


def _brackets(tokens: Iterator[str], *, optional: bool) -> Pieces:
    branches, end = [], "|"
    while end == "|":
        branch, end = _parse(tokens, ("|", "]"))
        branches.append(branch)
    if not optional and len(branches) == 1:
        return ["[", *branches[0], "]"]
    # Bare text needs no run of its own.
    return [_choice([each[0] if len(each) == 1 and isinstance(each[0], str) else each for each in branches], optional)]


def _block(tag: str, tokens: Iterator[str]) -> Step:
    word, _, rest = tag.partition(" ")
    if word == "for":
        names, _, source = rest.partition(" in ")
        return _loop(names.replace(",", " ").split(), source.strip(), _parse(tokens, ("endfor",))[0])
    if word != "if":
        raise ValueError(f"{{% {word} %}} has no place here: a wording may use if, elif, else and for")
    cases = []
    while word != "endif":
        body, tag = _parse(tokens, ("elif", "else", "endif"))
        cases.append((rest.strip() or "true", body))
        word, _, rest = tag.partition(" ")
    return _condition(cases)


@lru_cache(maxsize=20_000)
def pieces_of(text: str) -> Pieces:
    return _parse(filter(None, _TOKEN.split(_LONE_TAG.sub(r"\1", text) if "{%" in text else text)))[0]


@lru_cache(maxsize=20_000)
def parts_of(wording: Wording) -> Sequence[str]:
    return [part.strip() for part in _PARTS.split(wording.text)]


@lru_cache(maxsize=20_000)
def turns_of(wording: Wording) -> Sequence[tuple[str, str]]:
    """Each turn of a dialogue, with its speaker's marker."""
    before, *rest = _SPEAKER.split(wording.text)
    if before or rest[0] != "user" or rest[-2] != "assistant":
        raise wording.error("a dialogue starts with 'user:' and ends with a turn of 'assistant:'")
    return [
        (
            speaker,
            _PASTE_END.sub(PASTE_END, text.replace("<<", PASTE_START)) if "<<" in text and speaker == "user" else text,
        )
        for speaker, text in zip(rest[::2], rest[1::2], strict=True)
    ]


def fill(text: str, wording: Wording, variables: Mapping[str, Any], rng: Stream, flourishes: int = 50) -> str:
    """One rendering of `text`, which is `wording` or a part of it."""
    try:
        return Filling(variables, rng, flourishes).run(pieces_of(text))
    except (jinja2.TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise wording.error(str(error)) from error
