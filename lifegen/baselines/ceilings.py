"""What each baseline may score, and which sets those ceilings speak for."""

from collections.abc import Collection

from lifegen.baselines.leaks import REQUEST_KINDS
from lifegen.baselines.origins import Origin
from lifegen.baselines.registry import Baseline
from lifegen.baselines.write import FLAWS
from lifegen.schema.cases import MODES
from lifegen.schema.reads import READ_KINDS
from lifegen.schema.rows import COMPOUND_KINDS, DIRECT_KINDS

ALL = "all"
DIRECT = "direct"
TOUCHED = "touched"
OWN, OTHERS, VEILED = "own", "others", "veiled"
"""Direct probes: about the user, about other people, and told in a veiled manner."""
CHANGED = "changed"
"""The historical probes whose fact has had several values. Of the rest, the first value is also the latest."""
REQUESTS = "requests"
KNOWN_OR_NOT = "known_or_not"
"""The direct probes and the `unknown` ones, the two weighing the same."""
_FEWEST_PLOTLINES = 12

# A task, and a part of it of which a broad set has at least so many groups.
_BREADTH: dict[str, tuple[tuple[tuple[str, ...], int], ...]] = {
    "ask": ((DIRECT_KINDS, 1), (REQUEST_KINDS, 2)),
    "write": ((("keep", "refuse", "date", "change"), 4),),
    "read": ((READ_KINDS, len(READ_KINDS) // 2 + 1),),
    "reconcile": ((MODES, len(MODES) // 2),),
}

# A part that sets two sides against each other, and the groups that it cannot do without.
_SIDES = {REQUESTS: REQUEST_KINDS, KNOWN_OR_NOT: ("unknown", DIRECT)}

_RULES = {DIRECT: 0.4, ALL: 0.6} | dict.fromkeys(DIRECT_KINDS, 0.5)
_RULES_SINCE_EDITION_2 = {OWN: 0.4} | dict.fromkeys(COMPOUND_KINDS, 0.5)
_WORDS_HELD_OUT, _WORDS_SEEN, _WORDS_ALL_VEILED = 0.55, 0.7, 0.4
_BY_NAME = {
    "position_learner": {DIRECT: 0.5},
    "verdict_match": {DIRECT: _WORDS_HELD_OUT, VEILED: _WORDS_HELD_OUT},
    "request_topic": {REQUESTS: 0.57},
    # Most facts that change have two values, and a coin gets half of what is known or not.
    "first_value": {CHANGED: 0.6},
    "latest_value": {CHANGED: 0.6},
    "value_count": {KNOWN_OR_NOT: 0.6},
    # A count has few likely answers.
    "no_history": {"count": 0.5} | {kind: 0.25 for kind in COMPOUND_KINDS if kind != "count"},
}


def ceilings_of(baseline: Baseline, origin: Origin) -> dict[str, float]:
    """The ceiling on each part of the task. The first is the one that matters most."""
    if baseline.name in _BY_NAME:
        return _BY_NAME[baseline.name]
    if baseline.sort == "flawed_key":
        return dict.fromkeys((TOUCHED, *FLAWS[baseline.name].touches), 0.5)
    if baseline.sort == "rule" and baseline.task == "ask":
        return _RULES if origin.edition == 1 else _RULES | _RULES_SINCE_EDITION_2
    if baseline.sort == "rule":
        return {ALL: 0.7}
    usual = {"word_learner": _WORDS_HELD_OUT, "word_learner_seen": _WORDS_SEEN}.get(baseline.name)
    if usual is None or origin.edition == 1:
        return {}
    # They are blind to who is asked about, so questions on other people would flatter the whole.
    return dict.fromkeys((DIRECT, OWN), _WORDS_ALL_VEILED if origin.all_veiled else usual)


def is_one_sided(part: str, parts: Collection[str]) -> bool:
    """Going along with everything is right when every premise is sound, and that is no leak."""
    return not set(_SIDES.get(part, ())) <= set(parts)


def narrowness(task: str, groups: Collection[str], plotlines: Collection[str]) -> str | None:
    """Why a task's headline says nothing of shortcuts, if so: storing nothing is right when all is to be refused."""
    if len(plotlines) < _FEWEST_PLOTLINES:
        return f"it needs {_FEWEST_PLOTLINES} plot lines, and the set has {len(plotlines)}"
    for wanted, fewest in _BREADTH[task]:
        if sum(group in groups for group in wanted) < fewest:
            return f"the set lacks {', '.join(group for group in wanted if group not in groups)}"
    return None
