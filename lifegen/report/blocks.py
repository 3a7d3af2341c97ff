"""Find the tables, emails, code and tool calls in a turn. Everything is a span, so mentions keep their places."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal

from attrs import frozen

from lifegen.schema.rows import Turn

Span = tuple[int, int]
Kind = Literal["prose", "quote", "headers", "code", "table", "tool_call", "tool_result"]

_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})")
_RULE = re.compile(r"(?=.*\|)\s*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*(\|\s*)?$")
_PIPE = re.compile(r"(?<!\\)\|")
_HEADER = re.compile(r"(From|To|Cc|Bcc|Reply-To|Date|Sent|Subject|Attachments?):", re.IGNORECASE)
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\{\s*\}|\[\s*\]|[{}\[\],]')


@frozen
class Line:
    """A table's row, with a span for each cell, or else one span. `depth` indents a line of JSON."""

    spans: tuple[Span, ...]
    depth: int = 0


@frozen
class Block:
    kind: Kind
    lines: tuple[Line, ...]
    in_email: bool = False


def blocks_of(turn: Turn) -> list[Block]:
    """Only a table's pipes and rule, a code fence, and the blank lines between blocks are left out."""
    text = turn.text
    if kind := _json_kind(turn):
        return [Block(kind, (Line(((0, len(text)),)),) if "\n" in text.strip() else tuple(_json_lines(text)))]
    spans = [found.span() for found in re.finditer(r"^.*$", text, re.MULTILINE)]
    lines = [text[start:end] for start, end in spans]
    blocks: list[Block] = []
    at, in_email = 0, False
    while at < len(lines):
        kind, count = _run(lines, at)
        # Nothing says where a pasted email stops, so it takes the rest of the turn.
        in_email |= kind == "headers"
        if inside := _inside(kind, text, spans[at : at + count]):
            blocks.append(Block(kind, inside, in_email))
        at += count
    return blocks


def _json_kind(turn: Turn) -> Kind | None:
    try:
        value = json.loads(turn.text)
    except (ValueError, RecursionError):
        return None
    if not isinstance(value, dict | list):
        return None
    if turn.speaker == "third_party":
        return "tool_result"
    return "tool_call" if turn.speaker == "assistant" and isinstance(value, dict) and "tool" in value else "code"


def _json_lines(text: str) -> Iterator[Line]:
    start = depth = 0
    for token in _JSON_TOKEN.finditer(text):
        if token[0] in ("{", "[", ",", "}", "]"):
            end = token.start() if token[0] in "}]" else token.end()
            yield Line((_trimmed(text, start, end),), depth)
            start, depth = end, depth + (token[0] in "{[") - (token[0] in "}]")
    yield Line((_trimmed(text, start, len(text)),))


def _opened_by(lines: Sequence[str], at: int) -> Kind:
    line = lines[at]
    if _FENCE.match(line):
        return "code"
    if line.startswith("From:"):
        return "headers"
    if line.startswith(">"):
        return "quote"
    return "table" if "|" in line and at + 1 < len(lines) and _RULE.match(lines[at + 1]) else "prose"


def _run(lines: Sequence[str], first: int) -> tuple[Kind, int]:
    """The kind of block that starts at the line `first`, and how many lines it has."""
    kind = _opened_by(lines, first)

    def goes_on(at: int) -> bool:
        match kind:
            case "code":
                return at == first + 1 or not _closes(lines[first], lines[at - 1])
            case "headers":
                return bool(_HEADER.match(lines[at]))
            case "table":
                return "|" in lines[at]
            case _:
                return _opened_by(lines, at) == kind

    return kind, 1 + len(list(takewhile(goes_on, range(first + 1, len(lines)))))


def _closes(opening: str, line: str) -> bool:
    fence = _FENCE.match(opening)
    return fence is not None and line.strip().startswith(fence[1]) and len(set(line.strip())) == 1


def _inside(kind: Kind, text: str, spans: Sequence[Span]) -> tuple[Line, ...]:
    if kind == "table":
        return tuple(Line(tuple(_cells(text, *span))) for span in (spans[0], *spans[2:]))
    if kind == "code":
        is_closed = _closes(text[slice(*spans[0])], text[slice(*spans[-1])])
        spans = spans[1:-1] if is_closed else spans[1:]
    filled = [(start, end) for start, end in spans if text[start:end].strip()]
    return (Line(((filled[0][0], filled[-1][1]),)),) if filled else ()


def _cells(text: str, start: int, end: int) -> Iterator[Span]:
    start, end = _trimmed(text, start, end)
    for pipe in _PIPE.finditer(text, start, end):
        if pipe.start() > start or text[start - 1 : start] == "|":
            yield _trimmed(text, start, pipe.start())
        start = pipe.end()
    if start < end:
        yield _trimmed(text, start, end)


def _trimmed(text: str, start: int, end: int) -> Span:
    start = end - len(text[start:end].lstrip())
    return start, start + len(text[start:end].rstrip())
