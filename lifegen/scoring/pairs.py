"""`pair_accuracy`: the share of twin probes of which both pass."""

from lifegen.schema.story import Story
from lifegen.scoring.diskdict import DiskDict
from lifegen.scoring.intervals import rate
from lifegen.scoring.outcome import StoryOutcome

_STORIES_IN_MEMORY = 256

_Probes = dict[str, tuple[str | None, bool]]
"""For each probe's id, its twin's id and whether it passed."""


class TwinPairs:
    """Counts a story's pairs when its twin has come too, however much later that is."""

    def __init__(self) -> None:
        self._waiting: DiskDict[_Probes] = DiskDict(_STORIES_IN_MEMORY)
        self._has_twin_probes = False
        self._pairs = self._passed = 0

    def add(self, story: Story, judged: StoryOutcome) -> None:
        if not story.twin_story_id:
            return
        self._has_twin_probes |= any(probe.twin_probe_id for probe in story.probes)
        probes = {
            probe.probe_id: (probe.twin_probe_id, outcome.verdict == "pass")
            for probe, outcome in zip(story.probes, judged.outcomes, strict=True)
        }
        earlier = self._waiting.pop(story.twin_story_id, None)
        if earlier is None:
            self._waiting[story.story_id] = probes
            return
        probes |= earlier
        for one, (other, passed) in probes.items():
            if other and one < other and other in probes:
                self._pairs += 1
                self._passed += passed and probes[other][1]

    def extras(self) -> dict[str, object]:
        return {"pair_accuracy": rate(self._passed, self._pairs)} if self._has_twin_probes else {}
