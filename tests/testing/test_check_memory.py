"""`check_memory`."""

import pytest

import lifegen
from lifegen.testing import check_memory


class Transcript:
    def __init__(self):
        self.turns = []

    def add(self, item):
        self.turns += item.turns

    def recall(self, question, at):
        return [turn.text for turn in self.turns]


class Batched(Transcript):
    waiting = ()

    async def add(self, item):
        self.waiting += item.turns

    def flush(self):
        self.turns, self.waiting = [*self.turns, *self.waiting], ()


class SkipsDocuments(Transcript):
    def add(self, item):
        if item.channel == "chat":
            super().add(item)


class KeepsTheLastItem(Transcript):
    def add(self, item):
        self.turns = item.turns


class Truncates(Transcript):
    def recall(self, question, at):
        return [text[:40] for text in super().recall(question, at)]


@pytest.mark.slow
def test_a_memory_that_keeps_everything_passes():
    assert check_memory(Transcript) is None


def test_an_async_memory_is_flushed_before_it_is_asked():
    assert check_memory(Batched, examples=2, plotlines="move") is None


@pytest.mark.parametrize("memory", [SkipsDocuments, KeepsTheLastItem, Truncates])
def test_a_lost_answer_is_found_in_a_short_life_in_which_a_run_loses_it_too(memory):
    with pytest.raises(AssertionError, match="should hold") as failure:
        check_memory(memory)
    story = eval(str(failure.value).rpartition("again: ")[2], {"lifegen": lifegen})
    assert len(story.items) <= 6
    assert lifegen.score(story, "ask", lifegen.run([story], "ask", memory=memory).path).score < 1


def test_a_recall_that_is_not_text_is_named():
    class Silent(Transcript):
        def recall(self, question, at):
            return None

    with pytest.raises(AssertionError, match="must return text or a list of texts, not NoneType"):
        check_memory(Silent, plotlines="move")
