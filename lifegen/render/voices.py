"""The steady way in which one person types."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from attrs import frozen

_compiled = cache(re.compile)  # Quicker than the cache inside `re`.


@frozen
class Voice:
    """The numbers are percentages."""

    name: str
    flourishes: int
    greets: int
    thanks: int

    def apply(self, text: str, language: Mapping[str, Any]) -> str:
        if self.name == "lower-case":
            return text.lower()
        for trigger, pattern, replacement in language["voices"].get(self.name, ()):
            if trigger in text:
                text = _compiled(pattern).sub(replacement, text)
        return text


VOICES = (
    Voice("terse", flourishes=0, greets=0, thanks=0),
    Voice("chatty", flourishes=100, greets=45, thanks=35),
    Voice("formal", flourishes=30, greets=0, thanks=20),
    Voice("lower-case", flourishes=40, greets=15, thanks=12),
)
