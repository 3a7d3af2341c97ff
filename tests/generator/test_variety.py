"""How varied the chat text is. `python tests/generator/test_variety.py` prints the figures."""

import gzip
import re
from collections import Counter

from making import stories_of

SAMPLE_WORDS = 100_000


def variety(seed):
    chats = (item for story in stories_of(seed, 16) for item in story.items if item.channel == "chat")
    sample, size = [], 0
    for words in (turn.text.split() for chat in chats for turn in chat.turns):
        sample.append(" ".join(words[: SAMPLE_WORDS - size]))
        size += len(words)
        if size >= SAMPLE_WORDS:
            break
    assert size >= SAMPLE_WORDS

    raw = "\n".join(sample).encode()
    tokens = re.findall(r"[a-z\d]+(?:'[a-z\d]+)*", raw.decode().lower())
    triples = Counter(tuple(tokens[start : start + 3]) for start in range(len(tokens) - 2))
    sentences = Counter(each for turn in sample for each in re.split(r"(?<=[.!?]) ", turn) if each.count(" ") >= 4)
    return {
        "distinct trigrams": len(triples) / triples.total(),
        "gzip ratio": len(raw) / len(gzip.compress(raw)),
        "repeated sentences": 1 - len(sentences) / sentences.total(),
    }


def test_chat_text_is_varied():
    figures = variety(7)
    assert figures["distinct trigrams"] >= 0.5
    assert figures["gzip ratio"] <= 4
    assert figures["repeated sentences"] <= 0.35


if __name__ == "__main__":
    for name, figure in variety(7).items():
        print(f"{name:20} {figure:.3f}")
