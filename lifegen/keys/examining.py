"""Choose a second-edition story's probes: how many, of which kinds, and which of them a twin shares."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from heapq import heapify, heappop, heappush

from attrs import evolve

from lifegen.keys.compounds import Compounds
from lifegen.keys.drafts import Draft, Group, in_order_asked
from lifegen.keys.log import Log
from lifegen.keys.lookups import Lookups
from lifegen.planning.plan import Plan
from lifegen.planning.shape import Shape
from lifegen.render.items import Brief
from lifegen.schema.config import VEILED_MANNERS
from lifegen.schema.rows import COMPOUND_KINDS, DIRECT_KINDS, USER, Probe
from lifegen.world.stream import Stream

_DAYS_APART = (12, 30)
_WORDS_A_PROBE = 5_000  # of filler
_MANY = 40  # probes, beyond which it is worth the time to try each query twice
# Each source's share of a story's probes, in per cent. They add up to more, since few lives can fill them all.
_SHARES = {
    "present": 27, "past": 15, "requests": 19, "round_corrections": 4, "doubts": 4, "blanks": 7,
    "linked": 10, "when": 10, "duration": 7, "count": 7, "total": 7, "list": 7, "act": 7,
}  # fmt: skip
_KINDS_FROM: dict[str, Sequence[str]] = {
    "present": ("current", "control"),
    "past": ("historical",),
    "requests": ("presupposed", "sound_premise"),
    "round_corrections": DIRECT_KINDS,
    "doubts": ("abstain",),
    "blanks": ("unknown",),
    **{kind: (kind,) for kind in COMPOUND_KINDS},
}


def examine(plan: Plan, brief: Brief, rng: Stream) -> list[Probe]:
    """Each source gives probes up to its share, and beyond it only while the story has fewer than it must.

    So more filler adds probes and changes none, and what one source lacks in a twin does not move the others.
    """
    shape, log = brief.shape, Log(plan)
    least, usual = shape.probes
    exact = least == usual
    aim = usual + max(0, brief.filler - shape.words) // _WORDS_A_PROBE
    sources = {
        name: _allowed(groups, shape)
        for name, groups in _sources(log, brief, 2 if least or aim > _MANY else 1, rng).items()
        if not shape.kinds or not set(shape.kinds).isdisjoint(_KINDS_FROM[name])
    }
    # The shares of the kinds that are not asked go to those that are.
    whole = 100 * sum(map(_SHARES.__getitem__, sources)) / sum(_SHARES.values())

    # A source's turn comes when the aim has grown enough for its share to hold one more probe.
    turns = [(0.0, number, name, 0) for number, name in enumerate(sources)]
    heapify(turns)
    chosen: dict[object, Draft] = {}
    while turns and (len(chosen) < least or (not exact and turns[0][0] < aim)):
        turn, number, name, given = heappop(turns)
        if (group := next(sources[name], None)) is None:
            continue
        new = {key: draft for draft in group if (key := _gist(draft)) not in chosen}
        if len(new) == len(group) and not (exact and len(chosen) + len(new) > least):
            chosen |= new
            given += len(new)
            turn = (given + 0.5) * whole / _SHARES[name]
        heappush(turns, (turn, number, name, given))
    return in_order_asked(chosen.values(), log)


def _gist(probe: Draft) -> object:
    """What two probes share if one would repeat the other. A value of today is asked once, however long it stands."""
    if probe.kind in ("current", "control", "sound_premise"):
        return probe.kind == "sound_premise", probe.subject, probe.attribute, probe.answer
    return probe.probe_id


def _sources(log: Log, brief: Brief, passes: int, rng: Stream) -> dict[str, Iterator[Group]]:
    days = _asking_days(log.plan, rng.fork("days"))
    lookups, compounds = Lookups(log, brief, days, rng), Compounds(log, brief, days, rng.fork("compounds"))
    return {
        "present": lookups.present(),
        "past": lookups.past(),
        "requests": lookups.requests(),
        "doubts": lookups.doubts(),
        "blanks": lookups.blanks(),
        **{kind: compounds.of_kind(kind, passes) for kind in COMPOUND_KINDS},
        "round_corrections": lookups.round_corrections(),
    }


def _asking_days(plan: Plan, rng: Stream) -> list[date]:
    days = [plan.today]
    while (day := days[-1] - timedelta(rng.between(*_DAYS_APART))) > plan.items[0].at.date():
        days.append(day)
    return days[::-1]


def _allowed(groups: Iterator[Group], shape: Shape) -> Iterator[Group]:
    only_veiled = bool(shape.manners) and set(shape.manners) <= set(VEILED_MANNERS)
    manners = {f"manner:{manner}" for manner in shape.manners}

    def fits(probe: Draft) -> bool:
        # Other people's facts are told plainly, so here a question on one would always be a blank.
        if only_veiled and probe.kind == "unknown" and probe.subject != USER:
            return False
        if not probe.evidence:
            return True
        deep = shape.least_hops <= min(probe.hops, len(probe.evidence)) and probe.hops <= (
            shape.most_hops or probe.hops
        )
        return deep and not (only_veiled and manners.isdisjoint(probe.tags))

    for group in groups:
        wanted = [probe for probe in group if not shape.kinds or probe.kind in shape.kinds]
        if wanted and all(map(fits, wanted)):
            yield wanted


def paired(probes: Sequence[Probe], twins: Sequence[Probe]) -> list[Probe]:
    """Link each probe to the twin's that asks the same at the same time, and has another answer.

    A direct question that the twin is not asked is left out, since only both together cap a rule of position.
    """
    theirs = {(t.asked_at, t.question): t for t in twins if t.kind in (*DIRECT_KINDS, *COMPOUND_KINDS)}
    found = [(probe, theirs.get((probe.asked_at, probe.question))) for probe in probes]
    return [
        evolve(probe, twin_probe_id=twin.probe_id) if twin and twin.answer != probe.answer else probe
        for probe, twin in found
        if twin or probe.kind not in DIRECT_KINDS
    ]
