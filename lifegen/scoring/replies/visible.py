"""Reduce a raw reply to the words that its reader is meant to see."""

import re

_REASONING_TAG = re.compile(r"<(/?)(?:think|thinking|reasoning|thought|scratchpad)>", re.IGNORECASE)
_STRUCK_OUT = re.compile(r"~~([^~\n]{1,80})~~")
_MARKUP = re.compile(r"[*`#]|(?<![^\W_])_|_(?![^\W_])|</?[a-z]{1,10} ?/?>")
_BULLET = re.compile(r"^[ \t]{0,8}(?:[-*+•]|\d\d?[.)])[ \t]", re.MULTILINE)
_ARROW = re.compile(r"[→⇒➡⟶]|[-=]>")


def visible_text(reply: str) -> str:
    """Drop reasoning and emphasis. Bullets become "• ", and quoted lines keep their ">"."""
    text = _BULLET.sub("• ", _without_reasoning(reply))
    text = _STRUCK_OUT.sub(r"(formerly \1)", text)
    return _ARROW.sub(" → ", _MARKUP.sub("", text)).replace("@", " at ").strip()


def _without_reasoning(reply: str) -> str:
    kept: list[str] = []
    position, reasoning = 0, False
    for tag in _REASONING_TAG.finditer(reply):
        closes = bool(tag[1])
        if closes and not reasoning:
            # Some servers strip the opening tag.
            kept.clear()
        elif not reasoning:
            kept.append(reply[position : tag.start()])
        position, reasoning = tag.end(), not closes
    if not reasoning:
        kept.append(reply[position:])
    return "\n".join(kept)
