"""Reduce a raw reply to the words that its reader is meant to see."""

import re

from lifegen.scoring.jsontext import without_reasoning

_STRUCK_OUT = re.compile(r"~~([^~\n]{1,80})~~")
_MARKUP = re.compile(r"[*`#]|(?<![^\W_])_|_(?![^\W_])|</?[a-z]{1,10} ?/?>")
_BULLET = re.compile(r"^[ \t]{0,8}(?:[-*+•]|\d\d?[.)])[ \t]", re.MULTILINE)
_ARROW = re.compile(r"[→⇒➡⟶]|[-=]>")


def visible_text(reply: str) -> str:
    """Drop reasoning and emphasis. Bullets become "• ", and quoted lines keep their ">"."""
    text = _BULLET.sub("• ", without_reasoning(reply))
    text = _STRUCK_OUT.sub(r"(formerly \1)", text)
    return _ARROW.sub(" → ", _MARKUP.sub("", text)).strip()
