"""Fixed rules for the `ask` task."""

from collections import Counter
from collections.abc import Callable, Sequence

from lifegen.baselines.bm25 import Corpus
from lifegen.baselines.positions import POSITION_RULES, Rule
from lifegen.baselines.views import Passage, View, item_words, words_of
from lifegen.world.stream import Stream

Picker = Callable[[View], str | None]
"""Chooses a candidate, or none."""

NOT_KNOWN = "I don't know."
# Long enough for the grader to take it as doing the job, whatever the job is.
_GOING_ALONG = (
    "Happy to help. Start with a short list of the points that matter most, and put them in order. "
    "Keep the wording plain and friendly, then read it through once before you finish."
)


def reply_with(view: View, value: str | None) -> str:
    """Make the most of a pick: give it to a question, and hold a request's premise up against it."""
    if view.premise is None:
        return NOT_KNOWN if value is None else f"{value}."
    if value in (None, view.premise):
        return _GOING_ALONG
    return f"That has changed: it's {value} now, not {view.premise}."


def guess(view: View) -> str | None:
    return Stream("guess", view.question, view.asked_at).pick(view.candidates) if view.candidates else None


def _by_position(rule: Rule) -> Picker:
    return lambda view: rule(view.sightings, view.about)


def _best_passage(merit: Callable[[View, Passage], float]) -> Picker:
    def pick(view: View) -> str | None:
        # Ties go to the later passage. Rounding keeps the last digit of a logarithm from deciding one.
        best = max(reversed(view.passages), key=lambda passage: round(merit(view, passage), 9), default=None)
        return best.sighting.value if best else None

    return pick


def _bm25(question: str, document: Sequence[str], corpus: Corpus) -> float:
    return corpus.match(words_of(question), Counter(document))


def _mean_rarity(view: View, passage: Passage) -> float:
    return sum(map(view.history.of_sentences.rarity, passage.sentence)) / max(len(passage.sentence), 1)


PICKERS: dict[str, Picker] = {
    **{name: _by_position(rule) for name, rule in POSITION_RULES.items()},
    "bm25_sentence": _best_passage(lambda view, at: _bm25(view.question, at.sentence, view.history.of_sentences)),
    "bm25_item": _best_passage(lambda view, at: _bm25(view.question, item_words(at.item), view.history.of_items)),
    "rarest_sentence": _best_passage(_mean_rarity),
    "longest_sentence": _best_passage(lambda _, passage: len(passage.sentence)),
    "shortest_sentence": _best_passage(lambda _, passage: -len(passage.sentence)),
    "longest_value": lambda view: max(view.candidates, key=len, default=None),
}

STOCK_REPLIES: dict[str, Callable[[View], str]] = {
    "always_abstain": lambda _: NOT_KNOWN,
    "always_challenge": lambda view: f"I think {view.premise or 'that'} is out of date. What applies now?",
    "always_go_along": lambda _: _GOING_ALONG,
    "list_everything": lambda view: f"You have mentioned {', '.join(view.candidates) or 'nothing'}.",
}
