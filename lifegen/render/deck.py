"""The second edition's bank, and how one story draws on it."""

import tomllib
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from math import gcd
from pathlib import Path
from typing import TypeVar

from lifegen.render.bank import SECOND_EDITION, Bank, Topic, Wording, built_in_folder, read_language, read_sections
from lifegen.scenes.scene import Place, Props
from lifegen.scenes.staging import Storyline
from lifegen.world.stream import opaque_id

T = TypeVar("T")
_PLACES: tuple[Place, ...] = ("anywhere", "home", "work")
_GOLDEN = 0x9E3779B1  # Its multiples spread evenly round a circle of 2**32.


@cache
def _own() -> tuple[dict[str, tuple[Wording, ...]], dict[str, object]]:
    folder = built_in_folder() / SECOND_EDITION
    return read_sections(folder), read_language(folder)


@cache
def props_of(scene: str) -> Props:
    path = built_in_folder() / SECOND_EDITION / "props" / f"{scene}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


def _hash(*path: object) -> int:
    return int(opaque_id(*path), 16)


class SecondBank(Bank):
    """Its sections replace the first edition's of the same name. A wording's split comes from its own hash."""

    parses_once = True

    def __init__(self, split: str = "all", extra: Sequence[Path] = ()) -> None:
        super().__init__(split, extra, _own())
        self._side = {"train": 0, "test": 1}.get(split)

    def _share(self, wordings: Sequence[Wording]) -> Sequence[Wording]:
        if self._side is None or len(wordings) == 1:
            return wordings
        hashes = {wording: _hash(wording.text) for wording in wordings}
        sides = {wording: number % 2 for wording, number in hashes.items()}
        if len(set(sides.values())) == 1:
            sides[min(wordings, key=hashes.__getitem__)] ^= 1
        return [wording for wording in wordings if sides[wording] == self._side]

    def is_second(self, section: str) -> bool:
        """Whether its wordings have parts or turns. Others are written for the first edition, as a plug-in's may be."""
        text = self.sections[section][0].text if section in self.sections else ""
        return "=>" in text or "user:" in text

    @cached_property
    def all_topics(self) -> Sequence[tuple[str, Topic]]:
        return [(need, topic) for need, topics in self.topics.items() for topic in topics]

    @cached_property
    def storylines(self) -> Sequence[Storyline]:
        """This split's storylines. Each goes to one split whole."""
        steps: dict[tuple[str, str], int] = {}
        for section in self.sections:
            kind, *path = section.split(".")
            if kind == "storyline" and len(path) == 3 and path[2].isdigit():
                steps[path[0], path[1]] = steps.get((path[0], path[1]), 0) + 1
        every = [Storyline(place, name, n) for (at, name), n in steps.items() for place in _PLACES if place == at]
        return [each for each in every if self._side in (None, _hash(each.name) % 2)]


class Deck:
    """Deals each pile in an order set by the seed, from a place set by the story's number.

    So a story repeats nothing until a pile runs out, and neighbouring stories share as little as they can. What is
    dealt depends on how often a pile was drawn on, and never on anyone's words.
    """

    def __init__(self, seed: int, number: int) -> None:
        self._seed = seed
        self._start = number * _GOLDEN % 2**32
        self._dealt: dict[str, int] = {}

    def deal(self, pile: str, cards: Sequence[T], fits: Callable[[T], object] = lambda _: True) -> T:
        """The next card that fits, or any if none does."""
        count = len(cards)
        shift, stride = _order(self._seed, pile, count)
        for _ in cards:
            dealt = self._dealt[pile] = self._dealt.get(pile, 0) + 1
            card = cards[(shift + (self._start * count >> 32) + dealt) * stride % count]
            if fits(card):
                break
        return card


@lru_cache(maxsize=10_000)
def _order(seed: int, pile: str, count: int) -> tuple[int, int]:
    shift, stride = divmod(_hash(seed, pile), 2**32)
    while gcd(stride, count) != 1:
        stride += 1
    return shift, stride
