"""What a scorer says about one answer."""

from typing import Literal

import attrs

Verdict = Literal["pass", "fail", "undecided"]


@attrs.frozen
class Grade:
    """A verdict, one plain sentence of reason, and the kind of the trap that a failing reply fell for."""

    verdict: Verdict
    reason: str
    trap: str | None = None

    def __bool__(self) -> bool:
        """True only for a pass, so that `assert grade(probe, reply)` can fail."""
        return self.verdict == "pass"
