"""The shapes of story that `--preset` names."""

from lifegen.planning.shape import Pick, Shape

_CHANGES = Pick(("move", "job_change", "diet", "reorg", "provider_switch", "budget", "promotion"))
_STAYS = Pick(("vital_record", "goal", "allergy", "hypothetical", "advice", "called_off", "relative_news"))

SHAPES = {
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
        plotlines=(13, 14),
        changes=(3, 4),
        layouts=(0, 0),
        filler_items=4,
        exchanges={1: 1},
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
