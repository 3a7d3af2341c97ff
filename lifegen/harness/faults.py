"""Tell a server's faults from a model's mistakes, in a response that looks like any other."""

import os
import re
from collections.abc import Iterable

from lifegen.scoring.jsontext import without_reasoning

ALLOW_CUT_PROMPTS = "LIFEGEN_ALLOW_CUT_PROMPTS"

# Tokenizers split text into about these pieces first, and then spend at least one token on each.
_PIECE = re.compile(r"[^\w\n]?[^\W\d_]+(?:'[a-z]+)?|\d+|[^\w\s]+")
# Whole prompts count 1.1 to 1.8 tokens a piece. Ollama keeps half of its context, so a cut one counts about 0.6.
_FEWEST_TOKENS_A_PIECE = 0.75
# No context is smaller. A lower count is a stand-in, or leaves out what was cached.
_SMALLEST_CONTEXT = 256


def is_blank(reply: str) -> bool:
    """Whether a reply is empty, or all reasoning."""
    return not without_reasoning(reply).strip()


def prompt_cut(sent: Iterable[str], counted: int | None) -> str | None:
    """What to tell the user, if a server counted too few tokens to have read the texts that it was sent."""
    if counted is None or counted < _SMALLEST_CONTEXT or os.environ.get(ALLOW_CUT_PROMPTS) == "1":
        return None
    pieces = sum(len(_PIECE.findall(text)) for text in sent)
    if counted >= pieces * _FEWEST_TOKENS_A_PIECE:
        return None
    return (
        f"the server read {counted:,} tokens of a prompt that has over {pieces:,}, so it cuts prompts to fit its "
        "context. Raise the context length (for Ollama, set OLLAMA_CONTEXT_LENGTH and restart it). "
        f"If the cut is meant, or the server miscounts, set {ALLOW_CUT_PROMPTS}=1"
    )
