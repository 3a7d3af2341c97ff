"""Draws and sums that several scenes of work share."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import TypeVar

from lifegen.scenes.setting import Setting
from lifegen.world.stream import Stream

T = TypeVar("T")


def several(pool: Iterable[T], least: int, most: int, rng: Stream) -> list[T]:
    return rng.shuffled(pool)[: rng.between(least, most)]


def percent(part: int, whole: int) -> int:
    """To the nearest whole number, with halves away from zero, as a spreadsheet rounds."""
    size = (200 * abs(part) + whole) // (2 * whole)
    return -size if part < 0 else size


def working_days(setting: Setting) -> list[date]:
    """Those of the next six days, so that a weekday's name can mean only one of them."""
    days = (setting.at.date() + timedelta(ahead) for ahead in range(1, 7))
    return [day for day in days if day.weekday() < 5 and not setting.region.is_holiday(day)]
