"""Reduce a raw reply to the words that its reader is meant to see."""

import re
from collections.abc import Iterable

from lifegen.scoring.jsontext import without_reasoning
from lifegen.scoring.matching import Text

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,30}m")
_STRUCK_OUT = re.compile(r"~~([^~\n]{1,80})~~")
_MARKUP = re.compile(r"[*`#]|(?<![^\W_])_|_(?![^\W_])|</?[a-z]{1,10} ?/?>")
_BULLET = re.compile(r"^[ \t]{0,8}(?:[-*+•]|\d\d?[.)])[ \t]", re.MULTILINE)
_ENDS_READ = 8000
_REACH = 200
_MOST_PLACES = 40
_ARROW = re.compile(r"[→⇒➡⟶]|[-=]>")


def visible_text(reply: str) -> str:
    """Drop reasoning and emphasis. Bullets become "• ", and quoted lines keep their ">"."""
    text = _BULLET.sub("• ", without_reasoning(_COLOUR_CODE.sub("", reply)))
    text = _STRUCK_OUT.sub(r"(formerly \1)", text)
    return _ARROW.sub(" → ", _MARKUP.sub("", text)).strip()


def abridged(text: Text, values: Iterable[str]) -> Text:
    """Of a very long reply, its two ends and the passages round the first and last places that name each value."""
    size = len(text.text)
    if size <= 2 * _ENDS_READ:
        return text
    passages = [(0, _ENDS_READ), (size - _ENDS_READ, size)]
    for value in filter(None, values):
        spans = text.find(value)
        passages += [(span.start - _REACH, span.end + _REACH) for span in spans[:_MOST_PLACES] + spans[-_MOST_PLACES:]]
    kept: list[str] = []
    position = 0
    for start, end in sorted(passages):
        if start > position:
            kept.append("\n")
            position = _next_break(text.text, start - _REACH, position)
        end = _next_break(text.text, end, position)
        kept.append(text.text[position:end])
        position = end
    return Text("".join(kept))


def _next_break(text: str, index: int, least: int) -> int:
    """The end of a sentence soon after `index`, or else of a word, so that no cut makes a new claim."""
    index = max(index, least)
    ahead = text[index : index + _REACH]
    found = re.search(r"[.!?] |\n", ahead) or re.search(" ", ahead)
    return index + found.end() if found else index
