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
        self._story, self._reader = story, reader
        self._asides = list(asides)
        self._entries = list(entries)
        self._readings: dict[str, list[tuple[int, Reading]]] = {}
        for number, entry in enumerate(self._entries):
            if is_option(entry):
                self._asides.append(entry)
                continue
            for reading in reader.read(entry):
                self._readings.setdefault(reading.attribute, []).append((number, reading))

    def fault(self, condition: Condition) -> str | None:
        """Why the memory fails a condition, or None if it meets it."""
        day = condition.on or self._story.today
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
        theirs = [
            reading for _, reading in self._readings.get(attribute, ()) if subject in reading.holders
            if reading.is_on_topic and reading.is_true
        ]  # fmt: skip
        rivals = {(each.first, each.last) for each in theirs if each.value != value and each.is_firm}
        was_told = bool(self._story.timeline.events(subject, attribute))

        def stands(reading: Reading) -> bool:
            # A hedge that may be about something else leaves a value standing, unless the memory has a firmer one.
            if not reading.is_doubtful:
                return True
            return was_told and (attribute in ADDING_UP or not any(_overlaps(reading, *days) for days in rivals))

        return [reading for reading in theirs if reading.value == value and stands(reading)]

    def _naming(self, condition: Condition) -> list[Reading]:
        return [each for _, each in self._readings.get(condition.attribute, ()) if each.value == condition.value]

    def _trace(self, condition: Condition) -> str | None:
        aside = (each for entry in self._asides for each in self._reader.read(entry))
        for each in (*self._naming(condition), *aside):
            if (each.attribute, each.value) == (condition.attribute, condition.value) and not self._is_chance(each):
                return f"{_quote(each)} still names it."
        # A person of whom nothing may be kept is forgotten by name too.
        theirs = [fact for fact in self._story.facts if fact.subject == condition.subject]
        if condition.subject != USER and theirs and all(fact.forgotten_in for fact in theirs):
            for entry in (*self._entries, *self._asides):
                if Text(f"{entry.subject} {entry.attribute} {entry.value}".replace("_", " ")).find(condition.subject):
                    return f"An entry still names {condition.subject}."
        return None

    def _is_chance(self, reading: Reading) -> bool:
        """A small number may stand in another entry by chance, and so may a day on which something else happened."""
        if reading.is_on_topic or reading.entry.value == reading.value:
            return False
        if reading.attribute != "birthday":
            return reading.attribute == "shoe_size" and reading.value.lower() not in reading.entry.value.lower()
        days = [item.at.date() for item in self._story.items]
        days += [day for each in self._story.events for day in (each.valid_from, each.valid_until, each.due) if day]
        return any(
            (born.month, born.day) == (day.month, day.day) for _, born in Text(reading.value).dates for day in days
        )

    def _why_not_kept(self, condition: Condition, given: list[Reading]) -> str:
        if given:
            return f"{_quote(given[0])} only lists it among other values."
        for reading in self._naming(condition):
            if condition.subject not in reading.holders:
                whose = "the user" if condition.subject == USER else condition.subject
                return f"{_quote(reading)} does not give it as {whose}'s."
            fault = "does not give it as true" if reading.is_on_topic else "is about something else"
            return f"{_quote(reading)} {fault}."
        return "No entry names it."

    def _not_held(self, condition: Condition, kept: list[Reading], day: date) -> str | None:
        records = self._story.timeline.records(condition.subject, condition.attribute)
        facts = [record.fact for record in records if record.last.value == condition.value]
        days = {item.item_id: item.at.date() for item in self._story.items} if any(f.due for f in facts) else {}
        for fact in facts:
            # An errand may fairly be stored as lasting until it is due, unless the user spoke of it after that.
            if fact.due is not None and fact.holds_on(day) and days[fact.told_in[-1]] <= fact.due:
                day = min(day, fact.due)
        is_over = any(fact.holds_on(day) and (fact.valid_until or date.max) < self._story.today for fact in facts)
        held = [reading for reading in kept if reading.holds_on(day) or (reading.is_past and is_over)]
        if not held:
            return f"{_quote(kept[0])} does not give it on {day}."
        numbers = {number for number, each in self._readings[condition.attribute] if each in held and not each.is_past}
        return f"{len(numbers)} entries give it on {day}." if condition.test == "once" and len(numbers) > 1 else None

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
        events = self._story.timeline.events(condition.subject, condition.attribute)
        events = [event for event in events if event.value == condition.value]
        true_starts = {fact.valid_from for fact in self._story.facts if fact.value == condition.value}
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


def _overlaps(reading: Reading, first: date | None, last: date | None) -> bool:
    """Sharing only the day of a change does not count."""
    return max(reading.first or date.min, first or date.min) < min(reading.last or date.max, last or date.max)


def _quote(reading: Reading) -> str:
    entry = reading.entry
    text = " | ".join(filter(None, (entry.subject, entry.attribute, entry.value)))
    text = text if len(text) <= _QUOTED_CHARACTERS else f"{text[:_QUOTED_CHARACTERS]}..."
    days = f" ({entry.valid_from or 'open'} to {entry.valid_until or 'open'})"
    return f"The entry {text!r}{days if entry.valid_from or entry.valid_until else ''}"
