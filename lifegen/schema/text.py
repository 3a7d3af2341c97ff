"""Text from a dataset or a reply: whether there is any, and how to show it without harm."""

import re
from numbers import Real

# Control characters but for tab and newline, the marks that reverse the direction of text, and lone surrogates.
_OBEYED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def is_null(value: object) -> bool:
    """None, or what a data frame holds in its place: NaN, NA or NaT."""
    return value != value if isinstance(value, Real) else type(value).__name__ in ("NoneType", "NAType", "NaTType")


def spelled_out(text: str) -> str:
    """The text with an escape sequence in place of each character that would act and not show."""
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def on_one_line(text: str) -> str:
    """The same for a line of a table, where a name must not start another line or hide in this one."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)
