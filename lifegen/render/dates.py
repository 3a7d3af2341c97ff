"""Phrases for a day, in forms that mean one day to every reader."""

from datetime import date, timedelta

from lifegen.render.marks import MAY_START_SENTENCE, Mark
from lifegen.render.pen import Pen

DATE_ROLE = "date"
_NO_YEAR_NEEDED = 120
_NO_MONTH_NEEDED = 13  # February and March can share "Friday the 12th", 28 days apart.
_BARE_ADVERBS = ("yesterday", "tomorrow", "days_ago", "days_ahead", "weeks_ago", "weeks_ahead")


class DayWords:
    """A template's `day`, `until` or `due`. With no `said_on`, it is always written in full."""

    def __init__(
        self,
        pen: Pen,
        day: date,
        said_on: date | None = None,
        counted_from: date | None = None,
        *,
        by_calendar: bool = False,
    ) -> None:
        self._by_calendar = by_calendar
        self._pen = pen
        self._day = day
        self._said_on = said_on
        self._counted_from = counted_from

    def __str__(self) -> str:
        return MAY_START_SENTENCE + self._phrase(self._pen.rng.weighted(self._forms(adverbial=False)))

    @property
    def on(self) -> str:
        form = self._pen.rng.weighted(self._forms(adverbial=True))
        phrase = self._phrase(form)
        return MAY_START_SENTENCE + (phrase if form in _BARE_ADVERBS else self._pen.phrase("date.on", phrase=phrase))

    @property
    def full(self) -> str:
        return self._phrase("full")

    @property
    def iso(self) -> str:
        return self._marked(self._day.isoformat())

    @property
    def span(self) -> str:
        if self._counted_from is None:
            raise ValueError("this date is not counted from another, so it has no span")
        days = abs((self._day - self._counted_from).days)
        if days % 7 == 0 and days < 30:
            return MAY_START_SENTENCE + self._phrase("span_weeks", days // 7)
        return MAY_START_SENTENCE + self._phrase("span_days", days)

    def _forms(self, *, adverbial: bool) -> dict[str, int]:
        if self._said_on is None or abs(ahead := (self._day - self._said_on).days) > _NO_YEAR_NEEDED:
            return {"full": 1}
        distance, side = abs(ahead), "ahead" if ahead > 0 else "ago"
        if distance == 1 and not self._by_calendar:
            return {"tomorrow" if ahead > 0 else "yesterday": 1}
        month = self._pen.bank.language["months"][self._day.month - 1]
        forms = {"full" if f"{self._day.day} {month}" in self._pen.reserved else "absolute": 10}
        if self._by_calendar:
            return forms
        if distance <= _NO_MONTH_NEEDED:
            forms["weekday"] = 10
        if distance > 7 and (self._day + timedelta(7)).month != self._day.month:
            forms["last_weekday"] = 25 if ahead > 0 else 4
        if adverbial and distance and distance % 7 == 0 and distance <= 56:
            forms[f"weeks_{side}"] = 20
        elif adverbial and 0 < distance <= 20:
            forms[f"days_{side}"] = 16 if distance < 7 else 7
        return forms

    def _phrase(self, form: str, count: int = 0) -> str:
        pen, day, language = self._pen, self._day, self._pen.bank.language
        if self._said_on is not None and not count:
            count = abs((day - self._said_on).days) // (7 if form.startswith("weeks") else 1)
        text = pen.phrase(
            f"date.{form}",
            number=day.day,
            ordinal=pen.phrase("date.ordinal", number=day.day),
            month=language["months"][day.month - 1],
            year=day.year,
            weekday=language["weekdays"][day.weekday()],
            count=language["numbers"][count] if count < len(language["numbers"]) else count,
            one=count == 1,
        )
        return self._marked(text)

    def _marked(self, text: str) -> str:
        return self._pen.marks.wrap(text, Mark("", "", self._day.isoformat(), DATE_ROLE))
