"""The pen that a plot line writes with."""

from calendar import FRIDAY
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import cache

from lifegen.planning.beats import Beat, Claim, Detail, Known, Near, Part, Thread, Value, When, Window
from lifegen.planning.roles import CHANGES, RULES, Role
from lifegen.planning.stage import DoesNotFit, Stage
from lifegen.schema.errors import ConfigError, unknown, warn
from lifegen.schema.rows import Channel, Person, ProbeKind, Speaker
from lifegen.world.attributes import ATTRIBUTES, Attribute
from lifegen.world.stream import Stream
from lifegen.world.values import Pool, as_pool

_ROOM_BETWEEN_PERIODS = timedelta(3)
_DAY = timedelta(1)


@cache
def _warn_of_free_beat(plotline: str) -> None:
    warn(
        f"The plot line {plotline} gives a change a fixed day, and edition 1 may tell of it on the wrong side of that "
        "day. Call life.during or life.ahead_of first, or use edition 2."
    )


class Script:
    """One plot line's beats, in the order in which they are told.

    A plot line works with placeholders for its values and days. The composer fills them in several ways on one
    layout and only then draws the truth, so nothing that a plot line does can give the answer away.
    """

    def __init__(self, plotline: str, stage: Stage, chapter: Window, rng: Stream, variant: str | None = None) -> None:
        self.plotline = plotline
        self.rng = rng
        self.user = stage.user
        self.documents = stage.documents
        self.conventions = stage.conventions
        self.chapter = chapter
        self.beats: list[Beat] = []
        self.threads: list[Thread] = []
        self.untold: list[Attribute] = []
        self.absences: list[Window] = []
        self.tags: list[str] = []
        self._stage = stage
        self._variant = variant
        self._window = chapter
        self._pause = 0

    def _attribute(self, choice: str | Attribute) -> Attribute:
        known = self._stage.catalogue.attributes
        if isinstance(choice, Attribute):
            # A built-in attribute stands for this edition's one of its name.
            return known[choice.name] if ATTRIBUTES.get(choice.name) is choice else choice
        if choice not in known:
            raise ConfigError(unknown("attribute", choice, known))
        return known[choice]

    def manner(self, weights: Mapping[str, int]) -> str:
        """Draw a way to tell a change, out of those that the dataset allows if it can."""
        allowed = {name: weight for name, weight in weights.items() if weight and name in self._stage.manners}
        return self.rng.weighted(allowed or weights)

    def working_day(self, day: date) -> date:
        """The day itself, or the first weekday after it if it is a public holiday."""
        while self._stage.supply.region.is_holiday(day):
            day += timedelta(3 if day.weekday() == FRIDAY else 1)
        return day

    def variant(self, **weights: int) -> str:
        """Draw one way for the plot line to go. Its probes and checks are tagged with it."""
        chosen = self._variant if self._variant in weights else self.rng.weighted(weights)
        self.tags.append(f"variant:{chosen}")
        return str(chosen)

    def thread(
        self,
        *choices: str | Attribute,
        changes: bool = False,
        asked: bool = True,
        requests: tuple[ProbeKind, ...] = ("presupposed", "sound_premise"),
        pool: Pool | Sequence[str] | None = None,
        **details: str,
    ) -> Thread:
        """Take the first free one of `choices`, in random order. No other plot line will move it.

        The script's first `asked` thread gets decoys and direct questions, if the story has room for them.
        `requests` are the kinds of request that may lean on it. `details` reach all its wordings, the decoys' too.
        """
        for attribute in self.rng.shuffled(map(self._attribute, choices)):
            if self._stage.claim(attribute, self.plotline, changes=changes):
                laid_out = asked and self._stage.layouts_left > 0 and not any(t.laid_out for t in self.threads)
                self._stage.layouts_left -= laid_out
                self.threads.append(Thread(attribute, as_pool(pool or attribute.pool), laid_out, requests, details))
                return self.threads[-1]
        raise DoesNotFit

    def is_free(self, attribute: str) -> bool:
        """Whether no plot line has taken the attribute yet."""
        return attribute not in self._stage.owners

    def never_told(self, *choices: str) -> Attribute | None:
        """Keep one free attribute out of the story, so that a probe can ask for what nobody said."""
        for attribute in self.rng.shuffled(map(self._attribute, choices)):
            if self.is_free(attribute.name):
                self._stage.claim(attribute, self.plotline, changes=False)
                self.untold.append(attribute)
                return attribute
        return None

    def fresh(self, attribute: str | Attribute, pool: Pool | Sequence[str] | None = None) -> Known:
        """A value that nothing else in the story has."""
        found = self._attribute(attribute)
        for text in self._stage.supply.take(as_pool(pool or found.pool), self.rng):
            return Known(found, text)
        raise DoesNotFit

    def known(self, attribute: str | Attribute, text: str, *aliases: str) -> Known:
        """Exactly this value, and what else a memory may fairly call it."""
        return Known(self._attribute(attribute), text, aliases)

    def person(self, *relations: str) -> Person:
        """Someone new, of whom only this plot line speaks."""
        person = self._stage.supply.person(self.rng.pick(relations), self.rng)
        if person is None:
            raise DoesNotFit
        self._stage.guests.append(person)
        return person

    def assume(self, circumstance: str, holds: bool = True) -> bool:
        """Fix a circumstance for the whole story, unless another plot line has fixed it the other way."""
        return self._stage.assumed.setdefault(circumstance, holds) == holds

    def period(self, days: int, *, lead: int = 0, tail: int = 0, away: bool = False, weekdays: bool = False) -> Window:
        """Reserve days that no other episode uses, with `lead` days of the chapter before them and `tail` after.

        While the user is `away`, only this plot line's items appear. `weekdays` keeps both ends on working days.
        """
        for _ in range(20):
            first = self.chapter.first + timedelta(self.rng.between(lead, max(lead, self.chapter.days - days - tail)))
            period = Window(first, first + timedelta(days - 1))
            if weekdays and max(period.first.weekday(), period.last.weekday()) > FRIDAY:
                continue
            if weekdays and any(map(self._stage.supply.region.is_holiday, (period.first, period.last))):
                continue
            if all(
                period.last + _ROOM_BETWEEN_PERIODS < other.first or other.last + _ROOM_BETWEEN_PERIODS < first
                for other in self._stage.periods
            ):
                self._stage.periods.append(period)
                if away:
                    self.absences.append(period)
                return period
        raise DoesNotFit

    def during(self, first: date, last: date) -> None:
        """Tell the next beats within these days."""
        self._window = Window(max(first, self.chapter.first), min(last, self.chapter.last))

    def ahead_of(self, day: date, least: int, most: int) -> None:
        """Tell the next beats `least` to `most` days before `day`."""
        self.during(day - timedelta(most), day - timedelta(least))

    def pause(self, days: int) -> None:
        """Leave at least this long before the next beat."""
        self._pause = days

    def turns(self) -> Iterator[int]:
        """Count the changes of a chain: one in a short life, and one in most chapters of a long one."""
        yield 0
        later = [chapter for chapter in self._stage.chapters if chapter.first > self.chapter.last]
        limits = [self._stage.catalogue.most_changes.get(thread.attribute.name) for thread in self.threads]
        most = min(filter(None, limits), default=len(later) + 1)
        chosen = [chapter for chapter in later if self.rng.chance(70)]
        for turn, chapter in enumerate(chosen[max(0, len(chosen) - most + 1) :], start=1):
            self.chapter = self._window = chapter
            yield turn

    def days_before(self, least: int, most: int, *, beats_on: int = 0) -> Near:
        """A day shortly before the next beat is told, or the one `beats_on` after that."""
        return Near(len(self.beats) + beats_on, -1, least, most)

    def days_after(self, least: int, most: int, *, beats_on: int = 0) -> Near:
        """A day shortly after the next beat is told, or the one `beats_on` after that."""
        return Near(len(self.beats) + beats_on, 1, least, most)

    def _window_for(self, role: Role, day: When | None) -> Window:
        """A change on a fixed day is announced before it, and reported after it."""
        window = self._window
        if not isinstance(day, date) or role not in (*CHANGES, Role.CONFIRMED):
            return window
        ahead = role is Role.ANNOUNCED
        first, last = (
            (window.first, min(window.last, day - _DAY)) if ahead else (max(window.first, day + _DAY), window.last)
        )
        if self.conventions.days_bind_beats:
            return Window(first, last)
        if Window(first, last) != window:
            _warn_of_free_beat(self.plotline)
        return window

    def tell(
        self,
        role: Role,
        value: Value,
        wording: str | None = None,
        *,
        who: Person | None = None,
        day: When | None = None,
        until: When | None = None,
        due: When | None = None,
        channel: Channel = "chat",
        silent: bool = False,
        tags: Sequence[str] = (),
        category: str | None = None,
        basis: Beat | None = None,
        **details: Detail | Claim,
    ) -> Beat:
        """Add a beat.

        `wording` names a section, under the value's attribute unless it holds a dot. A `silent` beat acts on the
        value without naming it. `category` labels the check that the fact is kept, and `basis` is an earlier beat
        that the reader needs as well. `details` become the wording's variables, and may be further claims.
        """
        section = wording or RULES[role].wording
        speaker: Speaker = "third_party" if channel != "chat" else "assistant" if role is Role.GUESSED else "user"
        claims = {"value": Claim(role, value, who=who, day=day, until=until, due=due)}
        variables: dict[str, Detail] = {**value.thread.details} if isinstance(value, Part) else {}
        for name, detail in details.items():
            if isinstance(detail, Claim):
                claims[name] = detail
            else:
                variables[name] = detail
        section = section if "." in section else f"{value.attribute.name}.{section}"
        window, pause = self._window_for(role, day), self._pause
        beat = Beat(section, claims, variables, channel, speaker, window, pause, silent, tuple(tags), category, basis)
        self._pause = 0
        self.beats.append(beat)
        return beat
