"""A track in the making, whose takes differ in their beats while the values stay where they are."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta

from lifegen.planning.beats import Beat, Claim, Detail, Known, Near, Part, Thread, Window
from lifegen.planning.layout import Slot
from lifegen.planning.offers import Offer
from lifegen.planning.roles import Role
from lifegen.planning.script import Script
from lifegen.planning.stage import DoesNotFit, Stage
from lifegen.schema.rows import Channel, Person, Speaker

_LEAD = timedelta(30)  # How long before a verdict's own days its options may come.
_LONGEST_WAIT = 45  # days from the options to the verdict
_LATELY = Near(0, -1, 1, 9)
_SHARE_EMAILED = 45  # per cent of other people's news


class Draft:
    def __init__(self, script: Script, stage: Stage, thread: Thread, takes: int) -> None:
        self.script, self.stage, self.thread, self.takes = script, stage, thread, takes
        self.attribute, self.rng = thread.attribute, script.rng
        self.slots: list[Slot] = []
        self.columns: dict[Part, list[str]] = {}  # Each part's value, by take.
        self.named: list[str] = []  # Every value drawn for the thread.
        self.window = stage.chapters[0]  # The days on which the next beats may be told.
        self.next_value: str | None = None  # One that must be drawn next, whatever the pool offers.
        self.offer: Offer | None = None  # The latest.
        self.stays = False  # In some take, the last verdict left things as they were.
        self._told_by: dict[Part, Sequence[Beat]] = {}
        # One run through the pool, so that a rising one keeps rising.
        self._pool = iter(thread.pool(stage.supply.region, self.rng.fork("values")))

    def values(self, count: int) -> list[str]:
        found, self.next_value = [self.next_value] if self.next_value else [], None
        while len(found) < count:
            found.append(self._take_first(self._pool))
        self.named += found
        return found

    def reserve(self, value: str) -> str:
        """Keep a value that is worked out, and never written, from everything else in the story."""
        return self._take_first([value])

    def _take_first(self, values: Iterable[str]) -> str:
        value = self.stage.supply.take_first(values, self.rng)
        if value is None:
            raise DoesNotFit
        return value

    def make_way_for(self, beat: Beat) -> None:
        """Tell the next beats shortly before this one's days, or within them."""
        chapter = next((each for each in self.stage.chapters if beat.window.last in each), beat.window)
        self.window = Window(max(chapter.first, beat.window.first - _LEAD), beat.window.last)

    def keep(self, number: int) -> None:
        """Give a beat of the plot line's a slot in every take."""
        beat = self.script.beats[number]
        self.slots.append(Slot(beat.channel, beat.window, None, dict.fromkeys(range(self.takes), number)))
        if isinstance(part := beat.claims["value"].value, Part):
            self._told_by.setdefault(part, [beat] * self.takes)

    def beat(self, wording: str, claims: Mapping[str, Claim], channel: Channel, **details: Detail) -> Beat:
        speaker: Speaker = "user" if channel == "chat" else "third_party"
        section, known = f"{self.attribute.name}.{wording}", {**self.thread.details, **details}
        return Beat(section, claims, known, channel, speaker, self.window, 0, False, (), None, None)

    def lead(self, wording: str, claims: Mapping[str, Claim], channel: Channel, **details: Detail) -> Beat:
        """Add a beat that is the same in every take."""
        return self._place_in_all(self.beat(wording, claims, channel, **details))

    def news_of(self, who: Person, value: str, channel: Channel, *, changed: bool) -> Beat:
        day = _LATELY if changed else None
        claim = Claim(Role.OTHER_PERSON, Known(self.attribute, value), who=who, day=day)
        return self.beat("other_changed" if changed else "other", {"value": claim}, channel)

    def news_channel(self) -> Channel:
        return "email" if self.stage.documents and self.rng.chance(_SHARE_EMAILED) else "chat"

    def tell_of(self, who: Person, value: str, *, changed: bool = False) -> Beat:
        return self._place_in_all(self.news_of(who, value, self.news_channel(), changed=changed))

    def verdict(
        self,
        original: Beat,
        wording: str,
        claim: Claim,
        sources: Sequence[Beat],
        details: Mapping[str, Detail] | None = None,
        channel: Channel = "chat",
        named: Mapping[str, Claim] | None = None,
    ) -> Beat:
        """One take's stand-in for the plot line's beat. It acts on the value without naming it."""
        beat = self.beat(wording, {"value": claim, **(named or {})}, channel, **(details or {}))
        beat.window, beat.pause = original.window, min(original.pause, _LEAD.days // 2)
        beat.silent, beat.category, beat.sources = True, original.category, tuple(sources)
        return beat

    def settle(
        self,
        part: Part,
        values: Sequence[str],
        verdicts: Sequence[Beat],
        tags: tuple[str, ...],
        old: Part | None = None,
        within: int | None = _LONGEST_WAIT,
    ) -> None:
        """Give each take its value and its verdict. In one whose value is empty, `old` stays."""
        before = self.columns[old] if old else values
        self.columns[part] = [value or stays for value, stays in zip(values, before, strict=True)]
        for verdict in verdicts:
            verdict.tags = tags
        self.place(verdicts)
        self._told_by[part] = verdicts
        self.slots[-1].within = within
        self.stays = "" in values

    def sources_of(self, part: Part, take: int) -> list[Beat]:
        """All that a reader needs to know a part's value."""
        beat = self._told_by[part][take]
        return [*beat.sources, beat]

    def place(self, by_take: Sequence[Beat]) -> None:
        """Add one slot, with a new beat for each take."""
        numbers = dict(enumerate(map(self._add, by_take)))
        self.slots.append(Slot(by_take[0].channel, by_take[0].window, None, numbers))

    def _place_in_all(self, beat: Beat) -> Beat:
        self.slots.append(Slot(beat.channel, beat.window, None, dict.fromkeys(range(self.takes), self._add(beat))))
        return beat

    def _add(self, beat: Beat) -> int:
        """Put a new beat in the script, and count its day from there. Returns its number."""
        number, claim = len(self.script.beats), beat.claims["value"]
        if isinstance(near := claim.day, Near):
            day = Near(number, near.sign, near.least, near.most)
            dated = Claim(claim.role, claim.value, who=claim.who, day=day, until=claim.until, due=claim.due)
            beat.claims = {**beat.claims, "value": dated}
        self.script.beats.append(beat)
        return number
