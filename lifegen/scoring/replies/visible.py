"""Reduce a raw reply to the words that its reader is meant to see, and to the answer among them."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby

from lifegen.scoring.jsontext import Unreadable, extract_json, without_reasoning
from lifegen.scoring.matching import Text, tidy
from lifegen.scoring.replies.cues import CORRECTION

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,30}m")
_STRUCK_OUT = re.compile(r"~~([^~\n]{1,80})~~")
_MARKUP = re.compile(r"[*`#]|(?<![^\W_])_|_(?![^\W_])|</?[a-z_]{1,12} ?/?>|\\(?:text\w*|math\w+|[()\[\],]|(?=[$&% ]))")
_BULLET = re.compile(r"^[ \t]{0,8}(?:[-*+•]|\d\d?[.)])[ \t]", re.MULTILINE)
_ARROW = re.compile(r"[→⇒➡⟶]|[-=]>")
_LABEL = r"(?:(?:my|the|final|short|direct|best)[ _]){0,2}(?:answer|response|reply|result|verdict|conclusion|output)"
_FINAL = re.compile(
    rf"\\(?:boxed|fbox)\{{(?P<boxed>(?:[^{{}}]|\{{[^{{}}]{{0,200}}\}}){{1,500}})\}}|[<\[](?:{_LABEL}|final"
    rf"|solution)[>\]](?P<tagged>.{{0,8000}}?)(?:[<\[]/(?:{_LABEL}|final|solution)[>\]]|\Z)"
    rf"|(?:^(?:[^\w\n]|_){{0,8}}(?:(?:step )?\d\W{{1,5}})?|(?<=[.!?] )\W{{0,3}})(?:{_LABEL}|final|tl;dr"
    rf"|bottom line)[ *_\"]{{0,4}}(?:[:=]|[-\u2013—→] |$)|\bhere is {_LABEL}:"
    rf"|[,{{] ?['\"]{_LABEL}['\"]:|\bfinal answer(?: is\b:?|\W{{0,3}}:)|^#### (?=[^\n]{{1,60}}\Z)",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_REASONS = re.compile(
    r"(?:\n|(?<=[.!?] ))[^\w\n]{0,8}(?:explanation|reason(?:s|ing)?|rationale|evidence|sources?|why|justification"
    r"|workings?|confidence)[ *_]{0,3}(?:[:>]|\n)",
    re.IGNORECASE,
)
_ANSWER_FIELDS = ("finalanswer", "final", "answer", "response", "reply", "result", "prediction", "conclusion", "output")
_ENDS_READ = 8000
_REACH = 200
_MOST_PLACES = 40
# A text is cut where a sentence ends, or else a word, so that no cut makes a new claim.
_PIECE = re.compile(rf".{{0,{_REACH}}}(?:[.!?] |\n)|.{{0,{_REACH}}} |.{{1,{_REACH}}}")


def visible_text(reply: str) -> str:
    """Drop reasoning and emphasis. Bullets become "• ", and quoted lines keep their ">"."""
    text = _BULLET.sub("• ", without_reasoning(_COLOUR_CODE.sub("", reply)))
    text = _STRUCK_OUT.sub(r"(formerly \1)", text)
    return _ARROW.sub(" → ", _MARKUP.sub("", text)).strip()


def final_answer(reply: str, *, with_reasons: bool = False) -> str:
    """The visible text of the answer that a reply marks as such, or of the whole reply if it marks none.

    The mark is a JSON field, or the last label, heading, tag or box. What follows the answer is kept
    `with_reasons`, or if the reply corrects itself.
    """
    text = without_reasoning(reply).strip()
    if (given := _json_answer(text)) is not None:
        return visible_text(given)
    for mark in list(_FINAL.finditer(text))[-1:]:
        enclosed, rest = mark["boxed"] or mark["tagged"], text[mark.end() :]
        # An answer on its label's own line ends with that paragraph.
        bare = rest.partition("\n\n")[0] if re.match(r"[ *_]*\S[^\n]*\w[.*]*\n\n", rest[:500]) else rest
        corrects = any(map(CORRECTION.search, re.split(r"[.!?] |\n", Text(visible_text(text)[-1000:]).folded)))
        answer = f"{enclosed or ''}\n{rest}" if with_reasons or corrects else enclosed or _REASONS.split(bare)[0]
        text = re.sub("[{}]", " ", answer)
    return visible_text(text)


def _json_answer(reply: str) -> str | None:
    """The field that holds the answer, as text, if the reply has JSON with one."""
    with suppress(Unreadable):
        found = extract_json(reply)
        fields = {re.sub(r"\W|_", "", key.lower()): found[key] for key in found} if isinstance(found, dict) else {}
        for given in (fields[name] for name in _ANSWER_FIELDS if name in fields):
            if isinstance(given, dict):
                return final_answer(json.dumps(given, ensure_ascii=False))
            parts = (given or ["none"]) if isinstance(given, list) else [given]
            return "; ".join("unknown" if part is None else str(part) for part in parts)
    return None


def spoken(passage: str, echoes: Iterable[str], values: Iterable[str] = ()) -> Text:
    """The words to be judged: the passage, abridged if it is very long, less each word-for-word copy of `echoes`."""
    text = _abridged(Text(passage), values) if len(passage) > 2 * _ENDS_READ else tidy(passage)
    for words in (re.findall(r"\w+", echo) for echo in echoes):
        # Few replies have all the words, and compiling the pattern is slow.
        if words and set(map(str.lower, words)) <= set(re.findall(r"\w+", text.lower())):
            text = re.sub(r"(?i)\b" + r"\W{1,9}".join(words) + r"\b[?.! ]*", "\n", text)
    return Text(text)


def _abridged(text: Text, values: Iterable[str]) -> str:
    """Its two ends, and the sentences round the first and last places that name each value."""
    places = [text.find(value) for value in values if value]
    named = (span.start // _REACH for spans in places for span in spans[:_MOST_PLACES] + spans[-_MOST_PLACES:])
    near = {place + step for place in named for step in (-2, -1, 0, 1, 2)}
    middle = range(_ENDS_READ, len(text.text) - _ENDS_READ - _REACH)
    runs = groupby(_PIECE.finditer(text.text), lambda at: at.start() not in middle or at.start() // _REACH in near)
    return "\n".join("".join(piece[0] for piece in run) for is_kept, run in runs if is_kept)
