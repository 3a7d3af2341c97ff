"""The figures to which one answer counts. The headline and the groups are weighted as `lifegen.score` does."""

from lifegen.baselines.bounds import PLAIN, Cell
from lifegen.baselines.ceilings import ALL, CHANGED, DIRECT, KNOWN_OR_NOT, OTHERS, OWN, REQUESTS, TOUCHED, VEILED
from lifegen.baselines.leaks import ANSWERABLE_OR_NOT, REQUEST_KINDS, values_held
from lifegen.baselines.origins import Origin
from lifegen.baselines.registry import Baseline
from lifegen.baselines.write import FLAWS
from lifegen.schema.cases import Case
from lifegen.schema.config import VEILED_MANNERS
from lifegen.schema.reads import Read
from lifegen.schema.rows import DIRECT_KINDS, USER, Probe
from lifegen.schema.story import Story
from lifegen.scoring.outcome import Outcome

Part = tuple[str, Cell]

_VEILED_TAGS = frozenset(f"manner:{manner}" for manner in VEILED_MANNERS)


def parts_of_check(baseline: Baseline, outcome: Outcome) -> list[Part]:
    category = outcome.labels["category"]
    parts = [(part, (outcome.group, category)) for part in (ALL, outcome.group)]
    if baseline.sort == "flawed_key" and category in FLAWS[baseline.name].touches:
        parts += [(TOUCHED, PLAIN), (category, PLAIN)]
    return parts


def parts_of_question(baseline: Baseline, asked: Probe | Read | Case, story: Story, origin: Origin) -> list[Part]:
    if not isinstance(asked, Probe):
        return [(ALL, PLAIN), (asked.mode if isinstance(asked, Case) else asked.kind, PLAIN)]
    if baseline.sort == "leak":
        return _parts_of_leak(baseline.kinds, asked, story)
    names = [ALL, asked.kind]
    if asked.kind in DIRECT_KINDS:
        names.append(DIRECT)
        if origin.edition > 1:
            names.append(OWN if asked.subject == USER else OTHERS)
            if not _VEILED_TAGS.isdisjoint(asked.tags):
                names.append(VEILED)
    if asked.kind in REQUEST_KINDS and origin.edition > 1:
        names.append(REQUESTS)
    return [(name, PLAIN) for name in names]


def _parts_of_leak(kinds: tuple[str, ...], probe: Probe, story: Story) -> list[Part]:
    if probe.kind not in kinds:
        return []
    if kinds == ANSWERABLE_OR_NOT:
        side = DIRECT if probe.kind in DIRECT_KINDS else probe.kind
        return [(side, PLAIN), (KNOWN_OR_NOT, (side, ""))]
    parts: list[Part] = [(probe.kind, PLAIN)]
    if probe.kind in REQUEST_KINDS:
        parts.append((REQUESTS, PLAIN))
    if probe.kind == "historical" and len(set(values_held(story, probe))) > 1:
        parts.append((CHANGED, PLAIN))
    return parts
