"""Test a memory of text: it is given a story's items, and must recall what each probe needs."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from textwrap import shorten
from typing import Any

from lifegen.harness.causes import is_recalled
from lifegen.harness.memories import Memory
from lifegen.harness.remembering import recall_text
from lifegen.schema.rows import Item, Probe
from lifegen.testing.machine import LifeMachine, search

_LONGEST_RECALL_SHOWN = 120


class MemoryMachine(LifeMachine):
    """The state machine beneath `check_memory`. A subclass sets `factory`, and adds rules that act on `self.memory`."""

    def __init__(self) -> None:
        super().__init__()
        self._due: list[Probe] = []
        self._asked: Probe | None = None

    @property
    def memory(self) -> Any:
        """The memory under test. A rule may replace it, as a restart would."""
        return self._system

    @memory.setter
    def memory(self, memory: Any) -> None:
        self._system = memory

    def _needs(self) -> Sequence[str]:
        return ("add", "recall")

    def _deliver(self, item: Item) -> None:
        self._asked = None
        with self._blaming(f"add(item {len(self.told)})"):
            self._call(self.memory.add, item)
        next_at = min((later.at for later in self.story.items[len(self.told) :]), default=datetime.max)
        due = (probe for probe in self.story.probes if item.at < probe.asked_at <= next_at)
        self._due = sorted(due, key=lambda probe: probe.asked_at)

    def _check(self) -> None:
        if self._due and hasattr(self.memory, "flush"):
            with self._blaming("flush()"):
                self._call(self.memory.flush)
        for probe in self._due:
            self._asked, call = probe, f"recall({probe.question!r}, {probe.asked_at})"
            with self._blaming(call):
                text = recall_text(self._call(self.memory.recall, probe.question, probe.asked_at))
            if is_recalled(self.story, probe, text) is False:
                shown = shorten(text, _LONGEST_RECALL_SHOWN, placeholder=" ...")
                raise self._failure(f"{call} should hold {probe.answer!r}, and gave {shown!r}.")

    def _life(self) -> Iterator[str]:
        shown = self._asked.evidence if self._asked else (self.told[-1].item_id,)
        return (self._quoted(item) for item in self.told if item.item_id in shown)


def check_memory(factory: Callable[[], Memory], *, examples: int = 30, **options: Any) -> None:
    """Test the memories that `factory` makes, and raise AssertionError with the shortest life found to fail.

    What is recalled for a probe must hold its answer, wherever the evidence names it. The rest is as in `check_store`.
    """
    search(MemoryMachine, factory, examples, options)
