"""`pair_accuracy`: the share of twin probes of which both pass."""

from lifegen.schema.story import Story
from lifegen.scoring.diskdict import DiskDict
from lifegen.scoring.intervals import rate
from lifegen.scoring.outcome import StoryOutcome

_PROBES_IN_MEMORY = 10_000


class TwinPairs:
    """Counts a pair when its second probe comes, however much later that is."""

    def __init__(self) -> None:
        self._first_passed: DiskDict[bool] = DiskDict(_PROBES_IN_MEMORY)
        self._pairs = self._passed = 0

    def add(self, story: Story, judged: StoryOutcome) -> None:
        for probe, outcome in zip(story.probes, judged.outcomes, strict=True):
            if probe.twin_probe_id and probe.twin_probe_id in self._first_passed:
                self._pairs += 1
                self._passed += self._first_passed.pop(probe.twin_probe_id) and outcome.verdict == "pass"
            elif probe.twin_probe_id:
                self._first_passed[probe.probe_id] = outcome.verdict == "pass"

    def extras(self) -> dict[str, object]:
        return {"pair_accuracy": rate(self._passed, self._pairs)} if self._pairs or self._first_passed else {}
