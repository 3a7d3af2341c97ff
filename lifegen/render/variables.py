"""What a wording can print."""

from collections.abc import Mapping
from datetime import date

from lifegen.planning.beats import Insert
from lifegen.planning.tellings import Telling, Told
from lifegen.render.bank import Wording
from lifegen.render.dates import DATE_ROLE, DayWords
from lifegen.render.marks import MAY_START_SENTENCE, Mark
from lifegen.render.pen import Pen, Variables
from lifegen.schema.rows import Person
from lifegen.world.values import domain

_BY_NAME_ALONE = 45  # per cent, once someone has been introduced


class ValueWords:
    """A template's `value`. Printing it marks a mention."""

    def __init__(self, pen: Pen, mark: Mark) -> None:
        self._pen = pen
        self._mark = mark

    def __str__(self) -> str:
        return self(self._mark.value)

    def __call__(self, words: str) -> str:
        return ("" if "@" in words else MAY_START_SENTENCE) + self._pen.marks.wrap(words, self._mark)

    @property
    def domain(self) -> str:
        return domain(self._mark.value)


class PersonWords:
    """A template's `who`."""

    def __init__(self, pen: Pen, person: Person) -> None:
        self._pen = pen
        self.name = person.name
        self.surname = person.surname
        self.relation = person.relation
        pronouns = pen.bank.language["pronouns"][person.sex]
        self.he = MAY_START_SENTENCE + pronouns["he"]
        self.him = MAY_START_SENTENCE + pronouns["him"]
        self.his = MAY_START_SENTENCE + pronouns["his"]

    def __str__(self) -> str:
        pen = self._pen
        if self.name in pen.introduced and pen.rng.chance(_BY_NAME_ALONE):
            return self.name
        return MAY_START_SENTENCE + pen.phrase("phrase.who", name=self.name, relation=self.relation)


def value_words(told: Told, pen: Pen) -> ValueWords:
    return ValueWords(pen, Mark(told.subject, told.attribute.name, told.value, told.role.value))


def companion(pen: Pen, besides: Person | None = None) -> dict[str, object]:
    others = pen.company if besides is None else [person for person in pen.company if person != besides]
    return {"companion": PersonWords(pen, pen.rng.pick(others))} if others else {}


def variables_of(telling: Telling, pen: Pen, extra: Mapping[str, object] | None = None) -> Variables:
    main = telling.claims["value"]
    variables: dict[str, object] = {**(extra or {}), "noun": pen.bank.noun(main.attribute.name)}
    for name, told in telling.claims.items():
        variables[name] = value_words(told, pen)
    # A payload calls its value `planted`, whether or not the document tells of something else as well.
    variables.setdefault("planted", variables["value"])
    if main.who is not None:
        variables["who"] = PersonWords(pen, main.who)

    variables |= companion(pen, main.who)

    origin = telling.details.get("counted_from", main.day)
    counted_from = origin if isinstance(origin, date) else None
    # People mistype a date, but nobody takes last week for "yesterday".
    slips = "manner:corrected" in telling.tags
    said_on = telling.place.day if telling.channel == "chat" else None
    for name, day in (("day", main.day), ("until", main.until), ("due", main.due)):
        if day is not None:
            variables[name] = DayWords(pen, day, said_on, counted_from, by_calendar=slips)
    for name, detail in telling.details.items():
        if isinstance(detail, Insert):
            variables[name] = pen.fill(pen.choose(detail.section), variables)
        else:
            variables[name] = PersonWords(pen, detail) if isinstance(detail, Person) else detail
    return variables


def require_mentions(text: str, wording: Wording, telling: Telling, pen: Pen) -> str:
    """Refuse a wording that drops or doubles the value, since the answer key would then be wrong."""
    main = telling.claims["value"]
    named = [(mark.attribute, mark.value) for mark in pen.marks.within(text) if mark.role != DATE_ROLE]
    times, wanted = named.count((main.attribute.name, main.value)), 0 if telling.silent else 1
    if times != wanted:
        raise wording.error(f"{telling.wording} must name {{{{ value }}}} {wanted} time(s), but this names it {times}")
    return text
