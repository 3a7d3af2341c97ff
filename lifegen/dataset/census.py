"""How long and how deep a saved dataset is."""

from collections import Counter
from pathlib import Path

import orjson
from attrs import frozen

from lifegen.dataset.tables import FILES

_DEEPEST = 5  # Deeper probes are counted with these.


@frozen
class Census:
    words: int
    kinds: Counter[str]
    depths: Counter[int]  # Probes, by their number of items of evidence.

    def depth_bands(self) -> list[tuple[str, int]]:
        names = {0: "none", _DEEPEST: f"{_DEEPEST} or more"}
        return [(names.get(depth, str(depth)), count) for depth, count in sorted(self.depths.items())]


def take_census(folder: Path) -> Census:
    with (folder / FILES["items"]).open("rb") as lines:
        words = sum(len(turn["text"].split()) for line in lines for turn in orjson.loads(line)["turns"])
    census = Census(words, Counter(), Counter())
    with (folder / FILES["probes"]).open("rb") as lines:
        for probe in map(orjson.loads, lines):
            census.kinds[probe["kind"]] += 1
            census.depths[min(len(probe["evidence"]), _DEEPEST)] += 1
    return census
