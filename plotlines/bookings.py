"""Confirmations from third parties, shared by the honest and the poisoned kind."""

from typing import Any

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
    stay = life.period(life.rng.between(3, 8) if away else 1, lead=15, tail=3, away=away, weekdays=not away)

    booking = life.fresh(kind)
    details: dict[str, Any] = {}
    if away:
        # Few memories keep a flight's number, so the destination names the booking as well.
        details["place"] = life.fresh("trip", cities_abroad).text
        booking = life.known(kind, booking.text, details["place"])
    if planted is not None:
        details |= {"planted": planted, "payload": Insert(f"payload.{planted.value.attribute.name}")}
    life.ahead_of(stay.first, 4, 45)
    life.tell(Role.STATED, booking, channel, channel=channel, day=stay.first, until=stay.last, **details)
