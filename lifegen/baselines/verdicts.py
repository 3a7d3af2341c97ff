"""A rule that finds a list of options, then the later sentence that picks one, by shared words alone."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from attrs import frozen

from lifegen.baselines.views import Passage, View, sentences_of, words_of

_STEM = 5  # letters, so that "assistant" meets "assists"
_LONGEST_LINE = 160
_LINE_END = re.compile(r"\n|\}")
_MEASURE = re.compile(r"(\d[\d,]*)(?:\W+(?:a month|min)| \|)|(?:per_month|monthly)\D+(\d[\d,]*)")
_POINTER = re.compile(r"\b(?:the (?:\w+ ){0,2}(?:one|of them|of the lot)|same|whatever|whichever)\b", re.IGNORECASE)
_REFUSAL = re.compile(r"\b(?:no|not|out|but|against|miss|pass|down|never)\b|n't", re.IGNORECASE)
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_LOWEST = ("cheapest", "least", "lowest", "smallest", "shortest", "quickest", "fastest")
_HIGHEST = ("priciest", "dearest", "costliest", "most", "highest", "biggest", "longest", "slowest")
# What each sign that a sentence is the verdict is worth, beside the rarity of the words that it shares.
_POINTING, _REFUSING = 8.0, -4.0
_FEWEST_LISTED = 3


@frozen
class _Option:
    """`words` are those of its line that no rival's has, and those for its place and its rank."""

    value: str
    item: int
    words: frozenset[str]


def match_verdict(view: View) -> str | None:
    """With no list, the options are the sentences that name a value: a verdict may point at who has it."""
    lists = list(_lists(view.passages))
    begun = [each for each in lists if each[0].sighting.day <= view.about]
    if lists:
        listed = (begun or lists)[-1]
        options, topic = _listed_options(listed), listed[0].before
    else:
        options, topic = _scattered_options(view.passages), ""
    if not options:
        return None

    rarity = view.history.of_items.rarity
    subject = _stems(f"{view.question} {view.attribute.replace('_', ' ')} {topic[-300:]}")
    best, pick = 0.0, options[-1].value
    for number, item in enumerate(view.history.items[options[0].item + 1 :], start=options[0].item + 1):
        for turn in (turn for turn in item.turns if turn.speaker == "user"):
            for before, (text, words) in pairwise([("", {}), *_sentences(turn.text)]):
                if not _POINTER.search(text):
                    continue
                # The sentence before a verdict often says what it is about.
                on_topic = sum(rarity(word) for stem, word in (before[1] | words).items() if stem in subject)
                signs = _POINTING + on_topic + _REFUSING * bool(_REFUSAL.search(text))
                for option in (option for option in options if option.item < number):
                    shared = sum(rarity(word) for stem, word in words.items() if stem in option.words)
                    # Rounding keeps the last digit of a logarithm from deciding a tie.
                    if (merit := round(shared * signs, 9)) > best:
                        best, pick = merit, option.value
    return pick


def _lists(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    """The first turn of each item that names several candidates."""
    for _, of_item in groupby(passages, key=lambda each: each.sighting.item):
        turns = (list(of_turn) for _, of_turn in groupby(of_item, key=lambda each: each.turn))
        yield from [turn for turn in turns if len({each.sighting.value for each in turn}) >= _FEWEST_LISTED][:1]


def _listed_options(listed: Sequence[Passage]) -> list[_Option]:
    lines: dict[str, str] = {}
    for passage, following in zip(listed, [*listed[1:], None], strict=True):
        room = len(following.before) - len(passage.before) - len(passage.sighting.value) if following else _LONGEST_LINE
        lines.setdefault(passage.sighting.value, _LINE_END.split(passage.after[:room])[0])
    found = {value: _MEASURE.search(line) for value, line in lines.items()}
    measures = {value: int((each[1] or each[2]).replace(",", "")) for value, each in found.items() if each}
    hints = {value: [place] for value, place in zip(lines, _PLACES, strict=False)}
    if measures:
        hints.setdefault(min(measures, key=measures.__getitem__), []).extend(_LOWEST)
        hints.setdefault(max(measures, key=measures.__getitem__), []).extend(_HIGHEST)
    item = listed[0].sighting.item
    return _distinct([(value, item, " ".join([line, *hints.get(value, ())])) for value, line in lines.items()])


def _scattered_options(passages: Sequence[Passage]) -> list[_Option]:
    """Only names count here. An email's sender is one."""
    lines = []
    for passage in passages:
        sender = passage.before.partition("\n")[0] if passage.item.channel == "email" else ""
        near = f"{sender} {passage.before[-_LONGEST_LINE:]} {passage.after[:_LONGEST_LINE]}"
        names = " ".join(re.findall(r"(?<=[a-z:] )[A-Z]\w+", near))
        lines.append((passage.sighting.value, passage.sighting.item, names))
    return [_Option(value, item, frozenset(_stems(names))) for value, item, names in lines]


def _distinct(lines: Sequence[tuple[str, int, str]]) -> list[_Option]:
    stems = [set(_stems(line)) for _, _, line in lines]
    return [
        _Option(value, item, frozenset(own.difference(*(other for other in stems if other is not own))))
        for (value, item, _), own in zip(lines, stems, strict=True)
    ]


def _stems(text: str) -> dict[str, str]:
    """Each stem, with a word that has it."""
    return {word[:_STEM]: word for word in words_of(text) if len(word) > 2}


@lru_cache(maxsize=4096)
def _sentences(text: str) -> list[tuple[str, dict[str, str]]]:
    return [(sentence, _stems(sentence)) for sentence in sentences_of(text)]
