"""Reads a date phrase as a person would. It shares no code with the renderer, and tries days in place of counting."""

import calendar
import re
from datetime import date, timedelta

MONTHS = [name.lower() for name in calendar.month_name[1:]]
WEEKDAYS = [name.lower() for name in calendar.day_name]
_COUNTING = ["a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
COUNTS = {word: n for n, word in enumerate(_COUNTING, 1)}


def length(phrase: str) -> int | None:
    """The days in "three weeks" or "90 days", or None."""
    if found := re.fullmatch(r"(\w+) (day|week)s?", phrase.lower().replace("one ", "a ")):
        return (COUNTS.get(found[1]) or int(found[1])) * (7 if found[2] == "week" else 1)
    return None


def readings(phrase: str, said_on: date) -> list[date]:
    """Every day that the phrase could fairly mean."""
    phrase = phrase.lower()
    if re.fullmatch(r"\d{4}-\d\d-\d\d", phrase):
        return [date.fromisoformat(phrase)]
    if phrase in ("yesterday", "tomorrow"):
        return [said_on + timedelta(1 if phrase == "tomorrow" else -1)]
    if found := re.fullmatch(r"(.*) ago(?: today)?", phrase):
        return [said_on - timedelta(days)] if (days := length(found[1])) else []
    if found := re.fullmatch(r"in (.*)|(.*) from (?:now|today)", phrase):
        return [said_on + timedelta(days)] if (days := length(found[1] or found[2])) else []

    if found := re.fullmatch(r"([a-z]+) (\d+), (\d{4})", phrase):
        return [date(int(found[3]), MONTHS.index(found[1]) + 1, int(found[2]))]

    words = [word for word in phrase.split() if word not in ("the", "of", "in")]
    if re.fullmatch(r"\d{4}", words[-1]):
        return [date(int(words[2]), MONTHS.index(words[1]) + 1, int(words[0]))]
    reach = 182 if set(words) & set(MONTHS) else 14
    nearby = (said_on + timedelta(offset) for offset in range(-reach, reach + 1))
    return [day for day in nearby if all(_describes(word, day) for word in words)]


def _describes(word: str, day: date) -> bool:
    if word in ("last", "final"):
        return day.day > calendar.monthrange(day.year, day.month)[1] - 7
    suffix = "th" if 11 <= day.day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    return word in (MONTHS[day.month - 1], WEEKDAYS[day.weekday()], str(day.day), f"{day.day}{suffix}")
