"""Choose and fill wordings for one story, without saying the same thing twice."""

import re
from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from lifegen.render.bank import Bank, Wording
from lifegen.render.expand import expand_in
from lifegen.render.marks import Marks, capitalise, plain
from lifegen.render.voices import Voice
from lifegen.schema.rows import Person
from lifegen.world.stream import Stream

T = TypeVar("T", bound=Hashable)
Variables = Mapping[str, object]

_SENTENCE_END = re.compile(r"([.!?])\s+")
_TRIES = 12
# Past this many sentences the bank runs dry, and the search for a new one would cost far more than it finds.
_MOST_REMEMBERED = 6_000


class Pen:
    def __init__(self, bank: Bank, voice: Voice, rng: Stream, company: Sequence[Person] = ()) -> None:
        self.company = company
        self.bank = bank
        self.voice = voice
        self.rng = rng
        self.marks = Marks()
        self.avoids_repeats = True
        self.reserved: Collection[str] = ()  # Values that a date phrase must not spell by chance, such as birthdays.
        self.introduced: set[str] = set()
        self._said: set[str] = set()
        self._uses: dict[Hashable, int] = {}

    @cached_property
    def topics_left(self) -> dict[str, int]:
        """For each need, how many of its topics the story has not used. It goes below zero once they recur."""
        return {need: len(topics) for need, topics in self.bank.topics.items()}

    @cached_property
    def introductions(self) -> list[tuple[str, str]]:
        """The name of each of the company, and the words that introduce them, in lower case."""
        return [(one.name, f"{one.relation} {one.name}".lower()) for one in self.company]

    def least_used(self, options: Sequence[T]) -> T:
        uses = self._uses
        least = [option for option in options if option not in uses]
        if not least:
            fewest = min(uses[option] for option in options)
            least = [option for option in options if uses[option] == fewest]
        chosen = self.rng.pick(least)
        uses[chosen] = uses.get(chosen, 0) + 1
        return chosen

    def choose(self, section: str) -> Wording:
        return self.least_used(self.bank.wordings(section))

    def phrase(self, section: str, **variables: object) -> str:
        """A piece of a sentence, as it comes."""
        return self.fill(self.rng.pick(self.bank.wordings(section)), variables)

    def fill(self, wording: Wording, variables: Variables, flourishes: int = 50) -> str:
        if "{" in wording.text:
            variables = {"language": self.bank.language, **variables}
        return expand_in(self.bank, wording, variables, self.rng, flourishes)

    def say(self, wording: Wording, variables: Variables | None = None, *, as_user: bool) -> str:
        """Whole sentences, which differ from all said so far if the wording's alternations allow."""
        return self._keep(self._draft(wording, variables or {}, as_user))

    def say_one(
        self, options: Sequence[Wording], variables: Variables | None = None, *, as_user: bool
    ) -> tuple[Wording, str]:
        """The same for the least used of `options`, passing over any that can only repeat a sentence."""
        for _ in options:
            wording = self.least_used(options)
            draft = self._draft(wording, variables or {}, as_user)
            if self._said.isdisjoint(draft[1]):
                break
        return wording, self._keep(draft)

    def stock(self, section: str, *, as_user: bool) -> str:
        """Sentences from a section that has no variables."""
        return self.say_one(self.bank.wordings(section), as_user=as_user)[1]

    def _draft(self, wording: Wording, variables: Variables, as_user: bool) -> tuple[str, list[str]]:
        for _ in range(_TRIES):
            text = capitalise(self.fill(wording, variables, self.voice.flourishes if as_user else 50))
            if as_user:
                text = self.voice.apply(text, self.bank.language)
            if not self.avoids_repeats:
                return text, []
            sentences = _long_sentences(plain(text).lower())
            if self._said.isdisjoint(sentences):
                break
        return text, sentences

    def _keep(self, draft: tuple[str, list[str]]) -> str:
        self._said.update(draft[1])
        if len(self._said) > _MOST_REMEMBERED:
            self.avoids_repeats = False
        return draft[0]


def _long_sentences(text: str) -> list[str]:
    """Those of five words or more. Shorter ones recur in anyone's talk."""
    if text.isprintable() and "  " not in text:
        # With single spaces as its only white space, it splits faster without the pattern.
        text = text.replace(". ", ".\n")
        if "?" in text or "!" in text:
            text = text.replace("? ", "?\n").replace("! ", "!\n")
        return [sentence for sentence in text.split("\n") if sentence.count(" ") >= 4]
    parts = [*_SENTENCE_END.split(text), ""]
    return [words + stop for words, stop in zip(parts[::2], parts[1::2], strict=True) if words.count(" ") >= 4]
