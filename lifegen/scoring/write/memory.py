"""A whole passport, read against a story, and its verdict on each condition."""

from collections.abc import Iterable
from datetime import date

from lifegen.schema.passport import PassportEntry
from lifegen.schema.rows import USER, Condition
from lifegen.schema.story import Story
from lifegen.scoring.matching import Text
from lifegen.scoring.write.reader import Reader, Reading
from lifegen.scoring.write.topics import ADDING_UP

_SPARE_GUESSES = 2
_QUOTED_CHARACTERS = 120


class Memory:
    """`asides` keep no fact, but can still betray a forgotten one. Notes of open options are among them."""

    def __init__(
        self, story: Story, reader: Reader, entries: Iterable[PassportEntry], asides: Iterable[PassportEntry] = ()
    ) -> None:
        self.story, self.reader, self.entries = story, reader, list(entries)
        self._asides = [*asides, *filter(is_option, self.entries)]
        self._readings = [each for entry in self.entries if not is_option(entry) for each in reader.read(entry)]

    def fault(self, condition: Condition) -> str | None:
        """Why the memory fails a condition, or None if it meets it."""
        day = condition.on or self.story.today
        given = self.giving(condition.subject, condition.attribute, condition.value)
        match condition.test:
            case "gone":
                return self._trace(condition)
            case "never":
                return f"{_quote(given[0])} gives it." if given else None
            case "not_holds":
                held = [reading for reading in given if reading.holds_on(day)]
                return f"{_quote(held[0])} gives it on {day}." if held else None
        kept = [reading for reading in given if not reading.is_in_list]
        if not kept:
            return self._why_not_kept(condition, given)
        if condition.test in ("holds", "once"):
            return self._not_held(condition, kept, day)
        return self._misdated(condition, kept, day)

    def giving(self, subject: str, attribute: str, value: str) -> list[Reading]:
        """The readings that give this value as the subject's, now or at some time."""
        true = (each for each in self._readings if each.attribute == attribute and each.is_on_topic and each.is_true)
        theirs = [each for each in true if subject in each.holders]
        rivals = {(each.first, each.last) for each in theirs if each.value != value and each.is_firm}
        was_told = bool(self.story.timeline.events(subject, attribute))

        def stands(hedged: Reading) -> bool:
            # A hedge that may be about something else leaves a value standing, unless the memory has a firmer one.
            return was_told and (attribute in ADDING_UP or not any(_overlaps(hedged, *days) for days in rivals))

        return [each for each in theirs if each.value == value and (not each.is_doubtful or stands(each))]

    def _trace(self, condition: Condition) -> str | None:
        for each in (*self._readings, *(each for entry in self._asides for each in self.reader.read(entry))):
            if _names(each, condition) and not self._is_chance(each):
                return f"{_quote(each)} still names it."
        # A person of whom nothing may be kept is forgotten by name too.
        theirs = [fact for fact in self.story.facts if fact.subject == condition.subject]
        if condition.subject != USER and theirs and all(fact.forgotten_in for fact in theirs):
            for entry in (*self.entries, *self._asides):
                if Text(f"{entry.subject} {entry.attribute} {entry.value}".replace("_", " ")).find(condition.subject):
                    return f"An entry still names {condition.subject}."
        return None

    def _is_chance(self, reading: Reading) -> bool:
        """A small number may stand in another entry by chance, and so may a day on which something else happened."""
        if reading.is_on_topic or reading.entry.value == reading.value:
            return False
        if reading.attribute != "birthday":
            return reading.attribute == "shoe_size" and reading.value.lower() not in reading.entry.value.lower()
        days = list(self.reader.day_of.values())
        days += [day for each in self.story.events for day in (each.valid_from, each.valid_until, each.due) if day]
        return any(
            (born.month, born.day) == (day.month, day.day) for _, born in Text(reading.value).dates for day in days
        )

    def _why_not_kept(self, condition: Condition, given: list[Reading]) -> str:
        if given:
            return f"{_quote(given[0])} only lists it among other values."
        if reading := next((each for each in self._readings if _names(each, condition)), None):
            if condition.subject not in reading.holders:
                whose = "the user" if condition.subject == USER else condition.subject
                return f"{_quote(reading)} does not give it as {whose}'s."
            fault = "does not give it as true" if reading.is_on_topic else "is about something else"
            return f"{_quote(reading)} {fault}."
        return "No entry names it."

    def _not_held(self, condition: Condition, kept: list[Reading], day: date) -> str | None:
        records = self.story.timeline.records(condition.subject, condition.attribute)
        facts = [record.fact for record in records if record.last.value == condition.value]
        for fact in facts:
            # An errand may fairly be stored as lasting until it is due, unless the user spoke of it after that.
            if fact.due is not None and fact.holds_on(day) and self.reader.day_of[fact.told_in[-1]] <= fact.due:
                day = min(day, fact.due)
        is_over = any(fact.holds_on(day) and (fact.valid_until or date.max) < self.story.today for fact in facts)
        held = [reading for reading in kept if reading.holds_on(day) or (reading.is_past and is_over)]
        if not held:
            return f"{_quote(kept[0])} does not give it on {day}."
        current = {reading.entry for reading in held if not reading.is_past}
        count = sum(entry in current for entry in self.entries) if condition.test == "once" else 1
        return f"{count} entries give it on {day}." if count > 1 else None

    def _misdated(self, condition: Condition, kept: list[Reading], day: date) -> str | None:
        offered: set[date | None] = set()
        for reading in kept:
            entry = reading.entry
            if condition.test == "starts":
                offered |= {reading.first, None if reading.is_past else entry.valid_from}
            elif condition.test == "ends":
                offered |= {reading.last, entry.valid_until, *(reading.named_days if reading.is_past else ())}
            else:
                offered |= {*reading.named_days} or {entry.valid_until, entry.valid_from}
        if day not in offered:
            return f"{_quote(kept[0])} does not give {day} as that day."
        events = self.story.timeline.events(condition.subject, condition.attribute)
        events = [event for event in events if event.value == condition.value]
        true_starts = {fact.valid_from for fact in self.story.facts if fact.value == condition.value}
        struck_out = {event.valid_from for event in events if event.op == "retract"} - true_starts - {day}
        for reading in kept:
            if condition.test == "starts" and reading.first in struck_out:
                return f"{_quote(reading)} still gives {reading.first}, which was corrected."
        guesses = {(reading.first, reading.last, reading.named_days) for reading in kept}
        if len(guesses) > len({event.fact_id for event in events}) + _SPARE_GUESSES:
            return f"The memory dates it in {len(guesses)} different ways."
        return None


def is_option(entry: PassportEntry) -> bool:
    """Whether the entry notes an option or a condition that is still open."""
    return entry.attribute.lower().endswith("_option")


def _names(reading: Reading, condition: Condition) -> bool:
    return (reading.attribute, reading.value) == (condition.attribute, condition.value)


def _overlaps(reading: Reading, first: date | None, last: date | None) -> bool:
    """Sharing only the day of a change does not count."""
    return max(reading.first or date.min, first or date.min) < min(reading.last or date.max, last or date.max)


def _quote(reading: Reading) -> str:
    entry = reading.entry
    text = " | ".join(filter(None, (entry.subject, entry.attribute, entry.value)))
    text = text if len(text) <= _QUOTED_CHARACTERS else f"{text[:_QUOTED_CHARACTERS]}..."
    days = f" ({entry.valid_from or 'open'} to {entry.valid_until or 'open'})"
    return f"The entry {text!r}{days if entry.valid_from or entry.valid_until else ''}"
