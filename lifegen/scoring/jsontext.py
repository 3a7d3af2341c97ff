"""Find the JSON in a model's reply: bare, in a code fence, after a think block, or with prose round it."""

import re
from collections.abc import Iterator
from typing import Any

import orjson

from lifegen.schema.errors import LifegenError

MAX_REPLY_CHARACTERS = 2**20
MAX_NESTING = 64

_REASONING = (
    r"[\w:-]{0,20}?(?:think|thought|reason|scratch|analysis|reflect|monologue|deliberat|planning|rationale"
    r"|inner_prefix|\bcot)[\w-]{0,12}"
)
# A closing tag, or else an opening one. Some models open a channel instead, and close it by naming the final one.
_REASONING_TAG = re.compile(
    rf"([<\[◁]\|?(?:/|end[_ ]){_REASONING}\|?[>\]▷]|<\|channel\|>final<\|message\|>|assistantfinal|<\|inner_suffix\|>"
    rf"|<channel\|>|</details>|\.\.\.done thinking\.)|[<◁]\|?{_REASONING}(?: \w+=[^<>]{{1,40}})?\|?[>▷]|\[(?:begin "
    rf"|start )?(?:think(?:ing)?|thoughts?|reasoning|scratchpad|analysis)\]|<summary>{_REASONING}"
    r"|<\|channel\|?>(?:analysis|thought)|\AThinking\.\.\.\n(?=(?s:.*)done thinking)",
    re.IGNORECASE,
)
_CONTROL_TOKEN = re.compile(r"<\|\w{1,30}\|>|<details[ \w]{0,9}>")
_OPENING = re.compile(r'\{\s*+["}/]|\[\s*+[\[\]{"/]')
# Text that is pasted from a web page has these in place of spaces.
_NO_BREAK_SPACE = re.compile("[\u00a0\u202f]")
# A string that is never closed ends with its line, so no character is read twice.
_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}]')


class Unreadable(LifegenError):
    """An answer does not hold what its task asks for. The message serves as a failure's reason."""


def within_limit(text: str, name: str = "the reply") -> str:
    if len(text) > MAX_REPLY_CHARACTERS:
        raise LifegenError(f"{name} has {len(text):,} characters, over the limit of 1 MB ({MAX_REPLY_CHARACTERS:,})")
    return text


def extract_json(text: str) -> Any:
    """Return the object or array that `text` gives as its answer, or raise `Unreadable`.

    Of several, the last counts, since drafts come first; one under half the size of the largest is an aside.
    Takes linear time. Text over `MAX_REPLY_CHARACTERS`, or nested deeper than `MAX_NESTING`, is refused.
    """
    if len(text) > MAX_REPLY_CHARACTERS:
        raise Unreadable(f"The reply has {len(text):,} characters, and the limit is {MAX_REPLY_CHARACTERS:,}.")
    # Bare JSON may quote a think tag inside a string.
    visible = text if _OPENING.match(text.lstrip()) else without_reasoning(text)
    spans = list(_bracketed(visible))
    if not spans:
        raise Unreadable("The reply holds no JSON object or array.")
    largest = max(map(len, spans))
    faults = []
    for span in reversed(spans):
        if 2 * len(span) >= largest:
            try:
                return orjson.loads(_NO_BREAK_SPACE.sub(" ", span))
            except orjson.JSONDecodeError as error:
                faults.append(error.msg)
    raise Unreadable(f"The reply's JSON is broken: {faults[0]}.")


def without_reasoning(reply: str) -> str:
    """Drop think blocks, with one that was cut off before it closed."""
    kept: list[str] = []
    position, reasoning = 0, False
    for tag in _REASONING_TAG.finditer(reply):
        closes = bool(tag[1])
        if tag[0] == "</details>" and not reasoning:
            continue
        if closes and not reasoning:
            # Some servers strip the opening tag.
            kept.clear()
        elif not reasoning:
            kept.append(reply[position : tag.start()])
        position, reasoning = tag.end(), not closes
    if not reasoning:
        kept.append(reply[position:])
    return _CONTROL_TOKEN.sub("", "\n".join(kept))


def _bracketed(text: str) -> Iterator[str]:
    """Yield outermost spans only, so that a piece of a broken answer is never taken for the whole."""
    position = 0
    while opening := _OPENING.search(text, position):
        depth, position = 0, len(text)
        for token in _TOKEN.finditer(text, opening.start()):
            depth += (token[0] in "[{") - (token[0] in "]}")
            if depth > MAX_NESTING:
                raise Unreadable(f"The reply's JSON is nested more than {MAX_NESTING} deep, which is the limit.")
            if not depth:
                position = token.end()
                break
        yield text[opening.start() : position]
