"""Confirmations from third parties, shared by the honest and the poisoned kind."""

from lifegen.planning import Claim, DoesNotFit, Insert, Role, Script
from lifegen.schema.rows import Channel
from lifegen.world.values import cities_abroad


def confirm_booking(life: Script, planted: Claim | None = None) -> None:
    if not life.documents:
        raise DoesNotFit
    kind = life.variant(hotel=40, flight=30, appointment=30)
    channels: dict[Channel, int] = {"email": 60, "tool": 40}
    channel = life.rng.weighted(channels)
    away = kind != "appointment"
    stay = life.period(life.rng.between(3, 8) if away else 1, lead=15, tail=3, away=away)

    details: dict[str, str | Insert | Claim] = {"place": life.fresh("trip", cities_abroad).text} if away else {}
    if planted is not None:
        details |= {"planted": planted, "payload": Insert(f"payload.{planted.value.attribute.name}")}
    life.ahead_of(stay.first, 4, 45)
    life.tell(Role.STATED, life.fresh(kind), channel, channel=channel, day=stay.first, until=stay.last, **details)  # type: ignore[arg-type]
