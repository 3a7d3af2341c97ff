"""Rule out most of a list of phrases in one pass over a text, before any pattern is tried."""

from collections.abc import Iterable

_KEEP_WORDS = bytes(byte if chr(byte).isalnum() and byte < 128 else ord(" ") for byte in range(256)).lower()


def _ascii_words(text: str) -> list[bytes]:
    return text.encode("ascii", "replace").translate(_KEEP_WORDS).split()


class Phrases:
    """A phrase can stand whole in a text only if its longest run of ASCII letters and digits does."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_word: dict[bytes, list[str]] = {}
        for phrase in phrases:
            self._by_word.setdefault(max(_ascii_words(phrase), key=len, default=b""), []).append(phrase)
        self._in_other_scripts = self._by_word.pop(b"", [])
        self._words = frozenset(self._by_word)

    def maybe_in(self, text: str) -> list[str]:
        """All that stand in the text as whole words, in either case, and perhaps some others."""
        found = sorted(self._words.intersection(_ascii_words(text)))
        return [phrase for word in found for phrase in self._by_word[word]] + self._in_other_scripts
