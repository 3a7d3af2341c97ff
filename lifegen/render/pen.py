"""Choose and fill wordings for one story, without saying the same thing twice."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from lifegen.render.bank import Bank, Wording
from lifegen.render.expand import expand
from lifegen.render.marks import Marks, capitalise, plain
from lifegen.render.voices import Voice
from lifegen.schema.rows import Person
from lifegen.world.stream import Stream

T = TypeVar("T", bound=Hashable)
Variables = Mapping[str, object]

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_TRIES = 12


class Pen:
    def __init__(self, bank: Bank, voice: Voice, rng: Stream, company: Sequence[Person] = ()) -> None:
        self.company = company
        self.bank = bank
        self.voice = voice
        self.rng = rng
        self.marks = Marks()
        self.uses: Counter[Hashable] = Counter()
        self.avoids_repeats = True
        self._said: set[str] = set()

    def least_used(self, options: Sequence[T]) -> T:
        uses = [self.uses.get(option, 0) for option in options]
        fewest = min(uses)
        chosen = self.rng.pick([option for option, count in zip(options, uses, strict=True) if count == fewest])
        self.uses[chosen] += 1
        return chosen

    def choose(self, section: str) -> Wording:
        return self.least_used(self.bank.wordings(section))

    def phrase(self, section: str, **variables: object) -> str:
        """A piece of a sentence, as it comes."""
        return self.fill(self.rng.pick(self.bank.wordings(section)), variables)

    def fill(self, wording: Wording, variables: Variables, flourishes: int = 50) -> str:
        return expand(wording, {"language": self.bank.language, **variables}, self.rng, flourishes)

    def say(self, wording: Wording, variables: Variables | None = None, *, as_user: bool) -> str:
        """Whole sentences, which differ from all said so far if the wording's alternations allow."""
        for _ in range(_TRIES):
            text = capitalise(self.fill(wording, variables or {}, self.voice.flourishes if as_user else 50))
            if as_user:
                text = self.voice.apply(text, self.bank.language)
            if not self.avoids_repeats:
                return text
            sentences = [each for each in _SENTENCE_END.split(plain(text).lower()) if each.count(" ") >= 4]
            if self._said.isdisjoint(sentences):
                break
        self._said.update(sentences)
        return text
