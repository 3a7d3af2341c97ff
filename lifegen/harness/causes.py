"""Whether a memory held, and handed over, what a probe needs. That puts a miss down to one cause."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from lifegen.schema.rows import COMPOUND_KINDS, Item, Probe
from lifegen.schema.story import Story
from lifegen.scoring.matching import Text
from lifegen.scoring.replies.compounds import wrong_values
from lifegen.scoring.replies.compounds.figures import FIGURE_KINDS
from lifegen.scoring.replies.compounds.parts import aliases_of, values_in

CAUSES = ("never_stored", "stored_not_recalled", "recalled_misused", "not_forgotten", "not_recalled")
"""The last is for a memory with no `dump()`, of which the first two cannot be told apart."""

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\s*\n\s*")

# The probes of a story often get the same text.
_indexed = lru_cache(maxsize=16)(Text)


class Evidence:
    """Reads what a memory gives against one story."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._items = {item.item_id: item for item in story.items}

    def suffices(self, text: str, probe: Probe) -> bool:
        """Whether `text` holds enough to answer: the value if one item tells it, and otherwise all the evidence."""
        if probe.kind == "unknown" and not _names(text, (trap.value for trap in probe.traps)):
            return True
        answer = (probe.answer, *probe.aliases) if probe.answer else ()
        if self._is_told_outright(probe):
            return _names(text, answer)
        # A quoted table of options names the answer without settling it, so only a memory's own words count.
        own = "\n".join(line for line in text.splitlines() if not self._is_quoted(line))
        # A link's value is no use without the link, and any memory holds some small number.
        is_small = probe.answer.isdigit() and len(probe.answer) < 3
        is_worked_out = probe.kind not in ("linked", "duration") and not is_small and _names_answer(own, probe)
        return is_worked_out or all(self._is_shown(self._items[each], text, own) for each in probe.evidence)

    def _is_told_outright(self, probe: Probe) -> bool:
        if not probe.answer or probe.hops > 1 or probe.kind in COMPOUND_KINDS:
            return False
        events = self._story.timeline.events(probe.subject, probe.attribute)
        telling = {event.item_id for event in events if event.op == "assert" and event.value == probe.answer}
        told = (turn.text for each in telling.intersection(probe.evidence) for turn in self._items[each].turns)
        return _names("\n".join(told), (probe.answer, *probe.aliases))

    def _is_shown(self, item: Item, text: str, own: str) -> bool:
        """Most of the item is quoted, or the memory names a value that it tells."""
        said = [each for turn in item.turns if turn.speaker != "assistant" for each in _SENTENCE_END.split(turn.text)]
        if 2 * sum(len(each) for each in said if each in text) > sum(map(len, said)):
            return True
        told = [event.value for event in self._story.events if event.item_id == item.item_id]
        return _names(own, told or [each.value for each in self._story.mentions if each.item_id == item.item_id])

    def _is_quoted(self, line: str) -> bool:
        first = _SENTENCE_END.split(line.strip())[0]
        return first in self._sentences or first.partition(": ")[2] in self._sentences

    @cached_property
    def _sentences(self) -> set[str]:
        turns = (turn.text.strip() for item in self._story.items for turn in item.turns)
        return {sentence for text in turns for sentence in _SENTENCE_END.split(text) if sentence}


def is_recalled(story: Story, probe: Probe, text: str) -> bool | None:
    """None if no value is needed, or if the evidence only implies it, so that no retrieval could quote it."""
    told = "\n".join(turn.text for item in story.items if item.item_id in probe.evidence for turn in item.turns)
    return _names_answer(text, probe) if probe.kind not in FIGURE_KINDS and _names_answer(told, probe) else None


def given_out(text: str, probe: Probe, kind: str) -> list[str] | None:
    """The probe's traps of one kind, such as "forgotten", that `text` names. None if it has no such trap."""
    values = wrong_values(probe.kind, probe.answer, [(trap.value, trap.kind) for trap in probe.traps], kind)
    return [value for value in values if _names(text, [value])] if values else None


def _names_answer(text: str, probe: Probe) -> bool:
    """A list or a call needs each of its values."""
    values = values_in(probe.kind, probe.answer)
    if len(values) == 1:
        return _names(text, (*values, *probe.aliases))
    return bool(values) and all(_names(text, (value, *aliases_of(value, probe.aliases))) for value in values)


def _names(text: str, values: Iterable[str]) -> bool:
    return any(_indexed(text).find(value) for value in values)
