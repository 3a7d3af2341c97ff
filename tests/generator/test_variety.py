"""How varied and lifelike the text is. `python tests/generator/test_variety.py SEED` prints the figures."""

import gzip
import re
import sys
from collections import Counter, defaultdict
from functools import cache
from statistics import mean

import pytest
from making import stories_of

SAMPLE_WORDS = 100_000
LONG_REPLY = 25  # words


@cache
def default_set(seed, edition):
    return stories_of(seed, 16, edition=edition)


def said(stories, *speakers):
    return [(s, turn.text) for s in stories for item in s.items for turn in item.turns if turn.speaker in speakers]


def repeated(texts):
    """Of the sentences of five words or more, the share that came before."""
    sentences = Counter(each for text in texts for each in re.split(r"(?<=[.!?])\s+", text) if len(each.split()) > 4)
    return 1 - len(sentences) / sentences.total()


def triples(text):
    words = re.findall(r"[a-z\d]+(?:'[a-z\d]+)*", text.lower())
    return [tuple(words[start : start + 3]) for start in range(len(words) - 2)]


def variety(stories):
    chats = (item for story in stories for item in story.items if item.channel == "chat")
    sample, size = [], 0
    for words in (turn.text.split() for chat in chats for turn in chat.turns):
        sample.append(" ".join(words[: SAMPLE_WORDS - size]))
        size += len(words)
        if size >= SAMPLE_WORDS:
            break
    assert size >= SAMPLE_WORDS
    text = "\n".join(sample)
    return {
        "distinct trigrams": len(set(triples(text))) / len(triples(text)),
        "gzip ratio": len(text.encode()) / len(gzip.compress(text.encode())),
        "repeated sentences": repeated(sample),
    }


def replies_seen_elsewhere(stories):
    """Of long replies, the share with half their trigrams in one reply of another story."""
    replies = [(story, set(triples(text))) for story, text in said(stories, "assistant")]
    replies = [(story, own) for story, own in replies if len(own) + 2 >= LONG_REPLY]
    found_in = defaultdict(list)
    for number, (_, own) in enumerate(replies):
        for triple in own:
            found_in[triple].append(number)
    overlaps = (
        (own, Counter(n for triple in own for n in found_in[triple] if replies[n][0] is not story))
        for story, own in replies
    )
    return mean(max(overlap.values(), default=0) >= len(own) / 2 for own, overlap in overlaps)


def lifelikeness(stories):
    turns = {(item.item_id, n): turn for story in stories for item in story.items for n, turn in enumerate(item.turns)}
    values = [(turns[m.item_id, m.turn], m.start) for story in stories for m in story.mentions if m.attribute]
    senders = [(s, i.turns[0].text.partition("\n")[0]) for s in stories for i in s.items if i.channel == "email"]
    lengths = [len(text.split()) for _, text in said(stories, "user")]
    leads = [turn.text[:start] for turn, start in values if turn.speaker == "user"]
    return {
        "replies seen in another life": replies_seen_elsewhere(stories),
        "values in documents": mean(turn.speaker == "third_party" for turn, _ in values),
        "emails from the cast": mean(any(one.name in line for one in story.people[1:]) for story, line in senders),
        "values in a first sentence": mean(re.search(r"[.!?]\s|\n", lead) is None for lead in leads),
        "short turns": mean(length <= 6 for length in lengths),
        "long turns": mean(length >= 100 for length in lengths),
    }


def repeats_in_a_long_life(seed, edition):
    life = stories_of(seed, 1, edition=edition, filler=500_000)
    return repeated(text for _, text in said(life, "user", "assistant"))


@pytest.mark.parametrize(("edition", "distinct", "repeats"), [(1, 0.5, 0.35), (2, 0.68, 0.08)])
def test_chat_text_is_varied(edition, distinct, repeats):
    figures = variety(default_set(7, edition))
    assert figures["distinct trigrams"] >= distinct
    assert figures["gzip ratio"] <= 4
    assert figures["repeated sentences"] <= repeats


def test_the_second_edition_has_the_shape_of_real_histories():
    figures = lifelikeness(default_set(7, 2))
    at_most = {"replies seen in another life": 0.35, "values in a first sentence": 0.4}
    at_least = {"values in documents": 0.15, "emails from the cast": 0.3, "short turns": 0.15, "long turns": 0.08}
    assert not [name for name, most in at_most.items() if figures[name] > most]
    assert not [name for name, least in at_least.items() if figures[name] < least]


@pytest.mark.slow
def test_a_life_of_half_a_million_words_seldom_repeats_a_sentence():
    assert repeats_in_a_long_life(7, 2) <= 0.2


if __name__ == "__main__":
    seed = int(sys.argv[1])
    for edition in (1, 2):
        stories = default_set(seed, edition)
        figures = (
            variety(stories) | lifelikeness(stories) | {"repeats in a long life": repeats_in_a_long_life(seed, edition)}
        )
        print(f"Edition {edition}", *(f"  {name:30} {figure:.3f}" for name, figure in figures.items()), sep="\n")
