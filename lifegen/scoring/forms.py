"""Answers as other libraries hand them over or save them."""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from lifegen.schema.text import is_null

_PYTHON_LISTING = re.compile(r"\s*[\[{][\s\[{]*'")


def content_of(reply: Any) -> Any:
    """The text of a chat message or completion, or else the reply itself. None if there is no answer."""
    match reply:
        case {"choices": [{"message": message}, *_]} | object(choices=[object(message=message), *_]):
            return content_of(message)
        case [*_, {"role": "assistant"} as message] if all(isinstance(each, Mapping) for each in reply):
            return content_of(message)
        case {"role": "assistant" | "user"} | {"content": _} if reply.get("role") or len(reply) == 1:
            content = reply.get("content")
        case object(content=content):
            pass
        case _:
            return None if is_null(reply) else reply
    if isinstance(content, list):
        # Parts that are thoughts or tool calls have no `text`.
        content = "".join(filter(None, map(_text_of, content)))
    return None if is_null(content) or content == "" else content


def _text_of(part: object) -> str | None:
    match part:
        case str(text) | {"text": str(text)} | object(text=str(text)):
            return text
    return None


def from_python(answer: Any) -> Any:
    """The list that text such as `[{'value': 'York'}]` stands for, which is how pandas and `csv` save a list."""
    if isinstance(answer, str) and _PYTHON_LISTING.match(answer):
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            return ast.literal_eval(answer.strip())
    return answer
