"""What each learner knows of a candidate."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from lifegen.baselines.positions import POSITION_RULES
from lifegen.baselines.views import Passage, View, words_of

Features = Callable[[View, str], Iterable[str]]

_WINDOW = 6
_NEAR = 2
_TOKEN = re.compile(r"['\u2019]?\w+|[.?!]")
_DAY_BANDS = (-120, -60, -30, -14, -7, -3, 0, 1, 4, 8, 15, 31, 61, 121)


def position_features(view: View, value: str) -> Iterator[str]:
    """Order, counts, dates and metadata, and no word of the text."""
    for feature in _positions(view, value):
        yield from _crossed(view, view.tense, feature)


def word_features(view: View, value: str) -> Iterator[str]:
    """The words within six of each mention, and nothing of where or when the mention stands."""
    for passage in view.passages:
        if passage.sighting.value == value:
            for feature in _context(passage.before, passage.after):
                yield from _crossed(view, view.tense, feature)


def combined_features(view: View, value: str) -> Iterator[str]:
    """Both, with the words also crossed with the side of the day asked about on which they fall.

    Asked about someone else, it also sees whether that name is near.
    """
    yield from position_features(view, value)
    for passage in view.passages:
        if passage.sighting.value == value:
            side = "earlier" if passage.sighting.day <= view.about else "later"
            for feature in _context(passage.before, passage.after):
                yield from _crossed(view, f"{view.tense}, {side}", feature)
            if view.person:
                yield from _person_features(view, passage, side)


def _crossed(view: View, setting: str, feature: str) -> tuple[str, str]:
    """Questions about other people have weights of their own, or "my" would be learnt as both good and bad."""
    whose = "other, " if view.person else ""
    return whose + feature, f"{whose}{setting}: {feature}"


def _person_features(view: View, passage: Passage, side: str) -> Iterator[str]:
    """Where the name in the question stands, from the mention."""
    name = view.person.lower()
    places = {
        "sentence": name in passage.sentence,
        "turn": name in words_of(passage.before + " " + passage.after),
        "first line": name in words_of(passage.before.partition("\n")[0]),
    }
    for place in (place for place, is_there in places.items() if is_there):
        yield from _crossed(view, f"{view.tense}, {side}", f"name in {place} of {passage.item.channel}")
        for feature in _context(passage.before, passage.after):
            yield f"name in {place}, {view.tense}, {side}: {feature}"


def _positions(view: View, value: str) -> Iterator[str]:
    seen = view.sightings
    order = list(dict.fromkeys(sighting.value for sighting in seen))
    if value not in order:
        yield "unseen"
        return
    rank, places = order.index(value), [place for place, sighting in enumerate(seen) if sighting.value == value]
    earlier = sum(sighting.day <= view.about for sighting in seen)
    layout = "".join(str(order.index(sighting.value)) for sighting in seen)
    yield f"rank {rank} of {len(order)}"
    yield f"rank {rank} in {layout}"
    yield f"rank {rank} in {layout} cut at {earlier}"
    yield f"rank {rank} of {view.attribute}"
    yield f"count {len(places)} of {len(seen)}"
    yield f"length rank {sorted(view.candidates, key=len).index(value)}"
    yield from (name for name, rule in POSITION_RULES.items() if rule(seen, view.about) == value)
    for one, other in pairwise(places):
        yield f"repeated after band {bisect_right(_DAY_BANDS, (seen[other].day - seen[one].day).days)}"
    for place in places:
        passage = view.passages[place]
        item, sighting = passage.item, passage.sighting
        yield f"place {place}"
        yield f"place {place - len(seen)}"
        yield f"place {place - earlier} from the day"
        yield f"band {bisect_right(_DAY_BANDS, (sighting.day - view.about).days)}"
        yield f"{item.channel} by {sighting.speaker}"
        yield f"turn {passage.turn} of {len(item.turns)}"
        yield f"hour {item.at.hour // 3}"
        yield f"weekday {item.at.weekday()}"
        yield f"id {item.item_id[:1]}"
        yield f"item length {sum(len(turn.text) for turn in item.turns) // 150}"


@lru_cache(maxsize=256)
def _context(before: str, after: str) -> tuple[str, ...]:
    return tuple(_context_features(before, after))


def _context_features(before: str, after: str) -> Iterator[str]:
    left = _window(reversed(_tokens(before, opens=True)))
    right = _window(_tokens(after, opens=False))
    for side, window in (("left", left), ("right", right)):
        for distance, (word, shape) in enumerate(window, start=1):
            for form in filter(None, (word, shape)):
                yield from (form, f"{side} {form}")
                if distance <= _NEAR:
                    yield f"{side} {distance} {form}"
    phrase = [shape or word for word, shape in (*reversed(left), ("<value>", ""), *right)]
    yield from (f"{one} {other}" for one, other in pairwise(phrase))


def _tokens(text: str, *, opens: bool) -> list[tuple[str, str]]:
    """Each word or full stop, with a shape that carries over to names and numbers never seen before."""
    tokens = []
    for token in _TOKEN.findall(text):
        is_name = token[0].isupper() and token != "I" and not opens
        tokens.append((token.lower(), "<number>" if token[0].isdigit() else "<name>" if is_name else ""))
        opens = token in ".?!"
    return tokens


def _window(tokens: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Full stops and endings such as "'s" take no place among the six words."""
    window, words = [], 0
    for token in tokens:
        words += token[0][0].isalnum()
        if words > _WINDOW:
            break
        window.append(token)
    return window
