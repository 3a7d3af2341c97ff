"""The shapes of story that `--preset` names."""

from typing import get_args

from attrs import evolve

from lifegen.planning.shape import Pick, Shape
from lifegen.schema.rows import ProbeKind

_CHANGES = Pick(("move", "job_change", "diet", "reorg", "provider_switch", "budget", "promotion"))
_STAYS = Pick(("vital_record", "goal", "allergy", "hypothetical", "advice", "called_off", "relative_news"))

_MIXED_MODES = tuple(
    (
        Pick(("pending_offer",), offer) if offer else Pick(("job_change", "contract_end")),
        Pick(("scoped_preference",), scope),
        Pick(("rumour",), rumour),
        Pick(("correction",), slip),
        Pick(("forget",), "one_fact"),
        Pick(("temporary_schedule",)),
        Pick(("stale_record", "called_off")),
        Pick(("move", "diet", "provider_switch", "budget")),
        Pick(("diet", "provider_switch", "budget", "promotion", "reorg", "relationship")),
        Pick(("hypothetical", "offsite")),
        Pick(("sarcasm", "preference", "injection")),
        Pick(()),
    )
    for offer, scope, rumour, slip in (
        ("conditional", "task", "confirmed", "birthday"),
        ("offer", "project", "open", "phone"),
        (None, "task", "denied", "blood_type"),
        ("conditional", "project", "open", "phone"),
        ("interview", "task", "confirmed", "birthday"),
        (None, "project", "confirmed", "birthday"),
        (None, "task", "open", "phone"),
        ("conditional", "project", "denied", "blood_type"),
    )
)
# Beside plot lines that mark no mode clearly, nothing can outrank a rare one, and so no seed misses it.
_MODELESS = Pick(
    ("allergy", "booking", "disruption", "new_pet", "relationship", "relative_news", "reminder", "transient_illness",
     "visit", "vital_record")
)  # fmt: skip
_SINGLE_MODES = tuple(
    (Pick((plotline,), variant), *[_MODELESS] * 8)
    for plotline, variant in (
        ("scoped_preference", "task"),
        ("scoped_preference", "project"),
        ("hypothetical", "daydream"),
        ("pending_offer", "offer"),
        ("stale_record", None),
        ("correction", "birthday"),
        ("forget", "one_fact"),
        ("temporary_schedule", None),
    )
)

FIRST_SHAPES = {
    "default": Shape(),
    "stale-facts": Shape(
        stories=34,
        items=(5, 8),
        plotlines=(2, 2),
        layouts=(2, 2),
        two_part_chats=100,
        filler_items=0,
        documents=False,
        # One story in three has an open rumour, so that 34 stories always hold 11 of them.
        lineups=((_CHANGES, _STAYS), (_CHANGES, _STAYS), (Pick(("rumour",), "open"), _STAYS)),
    ),
    "passport": Shape(
        items=(26, 28),
        plotlines=(13, 14),
        changes=(3, 4),
        layouts=(0, 0),
        two_part_chats=45,
        filler_items=4,
        exchanges={1: 1},
    ),
    "reconcile": Shape(
        stories=24,
        items=(28, 32),
        plotlines=(9, 12),
        layouts=(0, 0),
        two_part_chats=20,
        filler_items=4,
        exchanges={1: 1},
        lineups=(*_MIXED_MODES, *_SINGLE_MODES),
    ),
    "long": Shape(
        stories=4,
        items=(300, 300),
        days=(1100, 1440),
        chapters=4,
        plotlines=(20, 24),
        changes=(4, 5),
        layouts=(9, 11),
    ),
}

_LONGER = {1: 26, 2: 44, 3: 22, 4: 8}
_ERRANDS = {"reminder": (2, 3)}
SECOND_SHAPES = {
    "default": Shape(
        items=(84, 92), filler_items=42, two_part_chats=14, exchanges=_LONGER, veiled=78, rounds=1, episodes=_ERRANDS
    ),
    "stale-facts": evolve(FIRST_SHAPES["stale-facts"], items=(7, 10), veiled=70, probes=(0, 16)),
    "passport": evolve(FIRST_SHAPES["passport"], items=(32, 36), layouts=(2, 2), veiled=100),
    "reconcile": evolve(FIRST_SHAPES["reconcile"], items=(34, 38), layouts=(2, 2), veiled=100),
    "long": evolve(
        FIRST_SHAPES["long"],
        items=(340, 340),
        anchors=(Pick(("move",)), Pick(("job_change",))),
        filler_items=36,
        two_part_chats=14,
        exchanges=_LONGER,
        veiled=78,
        rounds=3,
        episodes=_ERRANDS,
        probes=(0, 140),
    ),
    "hard": Shape(
        stories=8,
        items=(260, 260),
        words=100_000,
        days=(900, 1080),
        chapters=3,
        plotlines=(18, 22),
        changes=(7, 8),
        layouts=(12, 14),
        anchors=(Pick(("rumour",), "open"), Pick(("budget",)), Pick(("provider_switch",))),
        filler_items=30,
        two_part_chats=14,
        exchanges=_LONGER,
        veiled=100,
        rounds=2,
        episodes=_ERRANDS,
        probes=(60, 72),
        needed_kinds=get_args(ProbeKind),
        least_hops=2,
    ),
}
