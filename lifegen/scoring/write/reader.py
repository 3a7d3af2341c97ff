"""Read one passport entry: which of the story's values it names, as whose, and for which days."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import permutations
from operator import attrgetter

from attrs import evolve, frozen

from lifegen.schema.passport import PassportEntry
from lifegen.schema.story import Story
from lifegen.scoring.matching import Span, Text, fold, tidy
from lifegen.scoring.spellings import Spelling, spellings_of
from lifegen.scoring.stance import lexicon
from lifegen.scoring.stance.clauses import MARK, Context, contexts, mask, split_sentences
from lifegen.scoring.stance.reader import Stance, is_left_behind, is_reported, read_stances
from lifegen.scoring.write.days import Days, days_in, is_shifted_by_a_length, spell_out_ranges, years_in
from lifegen.scoring.write.holders import THE_USER, Cast, Holders
from lifegen.scoring.write.topics import ADDING_UP, BOOKINGS, NAMED, STAYS, is_another_topic, is_topic, speaks_of

MOST_VALUES = 5
MOST_CHARACTERS = 600
_BRIEF = timedelta(31)
_REACH = 200  # Cues further than this from a value are not about it, which also keeps reading linear.
_MOST_PLACES = 8
_SLIGHT_VALUE = 2  # characters
# A memory may hold plans and short stays, and its lists are judged whole.
_PASSED_OVER = frozenset({Stance.PLANNED, Stance.BRIEF, Stance.OPTION, Stance.ASKED, Stance.NEAR_A_DENIAL})
_WISHES = BOOKINGS | {"goal", "allergy", "meeting_time", "font", "visa", "reminder"}
_UNTRUE = (Stance.DENIED, Stance.UNREAL, Stance.WISHED)
_NOT_ALLERGIC = re.compile(r"\b(?:not?|never)(?: \w+)? allerg|\b(?:not|instead of|rather than) $")
_HOUSEHOLD = re.compile(r"\b(?:household|profile|person|personal|general|preferences?|primary|main|default|we|us)\b")


@frozen
class Reading:
    """What one entry says of one value. `is_past` means that it was true once, and the entry does not say when."""

    entry: PassportEntry
    attribute: str
    value: str
    holders: Holders
    is_true: bool
    """It gives the value as true, now or once."""
    is_doubtful: bool
    """A hedge stands near it, and may be about something else: "Leeds (move cancelled)"."""
    is_firm: bool
    """It is true, with no hedge and no word of an end."""
    is_on_topic: bool
    first: date | None
    last: date | None
    is_past: bool
    named_days: tuple[date, ...]
    is_in_list: bool = False

    def holds_on(self, day: date) -> bool:
        return not self.is_past and (self.first or date.min) <= day <= (self.last or date.max)


class Reader:
    """Reads entries against one story."""

    def __init__(self, story: Story) -> None:
        self.cast, self.spellings, self.today = Cast(story.people), spellings_of(story), story.today
        self.day_of = {item.item_id: item.at.date() for item in story.items}
        self.first_told = {mention.value: self.day_of[mention.item_id] for mention in reversed(story.mentions)}
        self._read: dict[PassportEntry, list[Reading]] = {}

    def read(self, entry: PassportEntry) -> list[Reading]:
        if entry not in self._read:
            page = _Page(self, entry)
            attributes = dict.fromkeys(spelling.attribute for _, spelling in page.found)
            readings = [reading for name in attributes for reading in page.readings(name)]
            self._read[entry] = _marked_as_list(readings, len(entry.value))
        return self._read[entry]


class _Page:
    """An entry laid out as one text: its label, which is its subject and attribute, and then its value."""

    def __init__(self, reader: Reader, entry: PassportEntry) -> None:
        subject, attribute = (tidy(_spaced(name[:_REACH])) for name in (entry.subject, entry.attribute))
        label = f"{subject} {attribute} "
        text = Text(label + re.sub("[-=]>", "→", spell_out_ranges(entry.value)))
        self._reader, self._entry, self._cased, self._text = reader, entry, text.text, text.folded
        self._subject_end, self._label_end = len(subject), len(tidy(label))
        self.found = [
            (span, each)
            for each in reader.spellings
            for span in each.find(text)[:_MOST_PLACES]
            # The label "team" does not name a plan called Team, nor "blood_type: A positive" a grade of A.
            if not (len(subject) < span.start < len(label) or len(each.value) <= _SLIGHT_VALUE)
            or not is_another_topic(entry.attribute, each.attribute)
        ]
        self.found.sort(key=lambda each: (each[0].start, -each[0].end))

    def readings(self, attribute: str) -> Iterator[Reading]:
        """Another attribute's value is left as words where it may be a cue: "broke up with @"."""
        marked: dict[Span, Spelling] = {}
        for span, spelling in sorted(self.found, key=lambda each: each[1].attribute != attribute):
            is_free = all(span.end <= other.start or other.end <= span.start for other in marked)
            is_cue = not span.exact or spelling.attribute in ("birthday", "marital_status")
            if is_free and (spelling.attribute == attribute or not is_cue):
                marked[span] = spelling
        plain, spans = self._reader.cast.without_names(self._text), sorted(marked)
        label = mask(plain[: self._label_end], [span for span in spans if span.start < self._label_end])
        # The label bears on every clause, unless the clause speaks for itself: "previous_city: Leeds, now York".
        marks = [
            each if (each.offset == len(each.before) and not each.index) or lexicon.NOW.search(each.before)
            else evolve(each, before=label.replace(MARK, "") + each.before)
            for each in contexts(split_sentences(mask(plain, spans)))
        ]  # fmt: skip
        passed_over = _PASSED_OVER | ({Stance.WISHED} if attribute in _WISHES else set())
        for span, context, stance in zip(spans, marks, read_stances(marks, passed_over), strict=True):
            if marked[span].attribute == attribute:
                opening = plain[: span.start][-_REACH:] if span == spans[0] else context.before
                yield self._reading(span, marked[span], label, opening, context, stance)

    def _reading(
        self, span: Span, spelling: Spelling, label: str, opening: str, context: Context, stance: Stance
    ) -> Reading:
        entry, text, today = self._entry, self._text, self._reader.today
        attribute, value = spelling.attribute, spelling.value
        # "Cannot eat peanuts" and "has not paid the water bill" both affirm.
        affirms = attribute == "reminder" or (attribute == "allergy" and not _NOT_ALLERGIC.search(context.before))
        if stance in _UNTRUE and affirms and (stance is Stance.DENIED or attribute == "reminder"):
            stance = stance if "cancel" in text else Stance.NAMED
        aside = " ".join((opening.removesuffix(context.own_before), context.own_after, *context.remarks))
        is_wish = attribute == "goal" and lexicon.WISHED.search(context.before)
        is_doubtful = bool(is_wish or (attribute not in _WISHES and lexicon.HEDGE.search(aside)))
        is_true = stance not in _UNTRUE and not lexicon.GUESS.search(context.own_before)
        is_over = stance is Stance.ENDED or (stance is Stance.WAS and not is_reported(context) and value != "married")

        is_brief = bool(entry.valid_from and entry.valid_until and entry.valid_until - entry.valid_from <= _BRIEF)
        is_bare = not re.search("[a-z]", text[self._label_end : span.start] + text[span.end :])
        # A figure's own unit may be all that names the topic.
        own = text[span.start : span.end] if attribute.endswith(("hours", "size", "rent", "budget")) else ""
        nearby = text[max(0, span.start - _REACH) : span.end + _REACH]
        is_on_topic = speaks_of(
            attribute, label, f"{context.before} {context.after} {own}", nearby, is_brief=is_brief, is_bare=is_bare
        )

        has_rival = any(each.attribute == attribute and each != spelling for _, each in self.found)
        passage = ", ".join((f"{opening}{MARK}{context.after}", *context.remarks))
        if attribute in STAYS and not has_rival:
            passage = mask(text[: MOST_CHARACTERS + _REACH], [span])
        is_one_day = entry.valid_from is not None and entry.valid_from == entry.valid_until
        if attribute == "birthday" or (is_one_day and attribute in BOOKINGS and is_shifted_by_a_length(passage)):
            passage = ""
        anchor = entry.valid_from or entry.valid_until or self._reader.first_told.get(value, today)
        days = days_in(passage, anchor, is_stay=attribute in STAYS)
        if attribute == "reminder" and days.named:
            days = days._replace(named=(max(days.named),))
        if not (entry.valid_from or entry.valid_until or days.named):
            days = Days(*years_in(passage, over_by=today if is_over else None), ())
        # After "moved from" or "no longer", the entry's own days are those of what came next.
        is_left = is_left_behind(context) or "no longer" in context.before
        is_past = is_over and (is_left or has_rival or entry.valid_until is None)
        period = _period(entry, attribute, days, is_past=is_past)
        belief = (is_true, is_doubtful and not is_over, is_true and not is_doubtful and not is_over)
        return Reading(entry, attribute, value, self._whose(span, spelling), *belief, is_on_topic, *period, days.named)

    def _whose(self, span: Span, spelling: Spelling) -> Holders:
        cast, text = self._reader.cast, self._text
        own_name = spelling.value if spelling.attribute in NAMED else ""
        if span.start < self._subject_end:
            # The value is its own subject, as in "Pepper | owner | my neighbour".
            named = cast.last_named(text[:_REACH], but=own_name)
            owner = cast.owner_in(re.sub(r"^.*\bowner\W+", "belongs to ", text[:_REACH]))
            return next(each for each in (owner, named, THE_USER) if each is not None)
        owner = cast.owner_in(text[span.end : span.end + _REACH])
        if owner is not None and own_name not in owner:
            return owner
        name = fold(lexicon.named_subject(self._cased[self._label_end : span.start]))
        is_known = is_topic(name) or any(name in fold(each.value) for _, each in self.found)
        if not (is_known or cast.last_named(name) is not None or "#" in cast.without_names(text[: span.start])):
            return frozenset()
        if (named := cast.last_named(text[: span.start][-MOST_CHARACTERS:], but=own_name)) is not None:
            return named
        subject = text[: self._subject_end]
        things = (each for place, each in self.found if place.start < self._subject_end)
        is_users_thing = any(each.attribute not in NAMED - {"pet"} for each in things)
        is_users = not subject or is_users_thing or is_topic(subject) or _HOUSEHOLD.search(subject)
        return THE_USER if is_users or (own_name and cast.names_another(subject)) else frozenset()


def _spaced(name: str) -> str:
    is_camel_case = name[:1].islower()
    return (re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name) if is_camel_case else name).replace("_", " ").strip()


def _period(
    entry: PassportEntry, attribute: str, days: Days, *, is_past: bool
) -> tuple[date | None, date | None, bool]:
    """The value's first and last day, and whether it is only known to be past. Its text outranks its fields."""
    if attribute == "reminder":
        return entry.valid_from, entry.valid_until, is_past and entry.valid_until is None
    if is_past:
        # The one day in "moved from A to B on 14 March" is B's.
        return (None, None, True) if days.last is None else (days.first, days.last, False)
    # In a closed entry, "moved out on 14 March" dates the end.
    is_ending = attribute not in STAYS and (days.first or date.min) >= (entry.valid_until or date.max)
    first = entry.valid_from if is_ending else days.first or entry.valid_from
    last = min(filter(None, (days.last, entry.valid_until)), default=None)
    return first, last or (days.first if attribute in BOOKINGS else None), False


def _marked_as_list(readings: list[Reading], length: int) -> list[Reading]:
    """An entry that heaps values together, or gives two at once where one can be true, commits to none."""
    is_heap = length > MOST_CHARACTERS or len({each.value for each in readings if each.is_on_topic}) > MOST_VALUES
    firm = [each for each in readings if each.is_firm and each.is_on_topic and each.attribute not in ADDING_UP]
    slot = attrgetter("attribute", "holders", "first", "last")
    rivals = {one for one, other in permutations(firm, 2) if one.value != other.value and slot(one) == slot(other)}
    return [evolve(each, is_in_list=True) if is_heap or each in rivals else each for each in readings]
