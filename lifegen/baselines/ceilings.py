"""What each baseline may score, and which sets those ceilings speak for."""

from collections.abc import Collection

from lifegen.baselines.registry import Baseline
from lifegen.baselines.write import FLAWS
from lifegen.schema.cases import MODES
from lifegen.schema.reads import READ_KINDS
from lifegen.schema.rows import DIRECT_KINDS

ALL = "all"
DIRECT = "direct"
TOUCHED = "touched"
_FEWEST_PLOTLINES = 12

# A task, and a part of it of which a broad set has at least so many groups.
_BREADTH: dict[str, tuple[tuple[tuple[str, ...], int], ...]] = {
    "ask": ((DIRECT_KINDS, 1), (("presupposed", "sound_premise"), 2)),
    "write": ((("keep", "refuse", "date", "change"), 4),),
    "read": ((READ_KINDS, len(READ_KINDS) // 2 + 1),),
    "reconcile": ((MODES, len(MODES) // 2),),
}


def ceilings_of(baseline: Baseline) -> dict[str, float]:
    """The ceiling on each part of the task. The first is the one that matters most."""
    if baseline.sort == "flawed_key":
        return dict.fromkeys((TOUCHED, *FLAWS[baseline.name].touches), 0.5)
    if baseline.sort == "rule":
        return {DIRECT: 0.4, ALL: 0.6, **dict.fromkeys(DIRECT_KINDS, 0.5)} if baseline.task == "ask" else {ALL: 0.7}
    return {DIRECT: 0.5} if baseline.name == "position_learner" else {}


def narrowness(task: str, groups: Collection[str], plotlines: Collection[str]) -> str | None:
    """Why a task's headline says nothing of shortcuts, if so: storing nothing is right when all is to be refused."""
    if len(plotlines) < _FEWEST_PLOTLINES:
        return f"it needs {_FEWEST_PLOTLINES} plot lines, and the set has {len(plotlines)}"
    for wanted, fewest in _BREADTH[task]:
        if sum(group in groups for group in wanted) < fewest:
            return f"the set lacks {', '.join(group for group in wanted if group not in groups)}"
    return None
