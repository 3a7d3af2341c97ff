"""Cut a story into the cases of the `reconcile` task.

A system sees only a profile, a case's items and the date. So a case may end only on a day when the profile holds all
that a later case needs: never between an announcement and the day on which it takes effect.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from attrs import define

from lifegen.keys.modes import cues_in, mode_of
from lifegen.planning.plan import Plan, PlannedItem
from lifegen.planning.roles import Role
from lifegen.planning.tellings import Telling
from lifegen.render.bank import Bank
from lifegen.schema.cases import PROFILE_FIELDS, Case, Mode
from lifegen.schema.rows import USER, Event, Item
from lifegen.world.stream import Stream, opaque_id

Profile = dict[str, str]
_FIELDS = frozenset(PROFILE_FIELDS)
_DAY = timedelta(1)
_LONGEST_WAIT = 10  # days from a case's last news to its `today`


@define
class _Stop:
    """A day on which a case may end, with the profile then and the cues since the stop before."""

    today: date
    profile: Profile
    cues: set[int]


def cases_of(plan: Plan, bank: Bank, rng: Stream, items: Sequence[Item] = ()) -> list[Case]:
    """`items` are those that were written, if padding has made them more than the plan's."""
    background = {fact.attribute: fact.value for fact in plan.background}
    first = {name: background.get(name, "") for name in PROFILE_FIELDS}
    if plan.conventions.profile_starts_full:
        first |= _standing_values(plan)
    stops = [_Stop(date.min, first, set()), *_stops(plan, first, rng)]
    written: Sequence[Item | PlannedItem] = items or plan.items
    cases, opening, begun = [], stops[0], 0
    for step, (end, mode) in enumerate(_cuts(stops)):
        closing = stops[end]
        ended = bisect_right(written, closing.today, begun, key=lambda item: item.at.date())
        item_ids = tuple([item.item_id for item in written[begun:ended]])
        case_id = opaque_id(plan.story_id, "case", step)
        before, after = dict(opening.profile), dict(closing.profile)
        cases.append(Case(plan.story_id, case_id, mode, step, closing.today, item_ids, before, after))
        opening, begun = closing, ended
    return cases


def _standing_values(plan: Plan) -> Profile:
    """Each field's first value, unless the story tells of its start. A slip counts, since a profile can be wrong."""
    firsts: Profile = {}
    for entry in plan.entries:
        told = entry.told
        if told.who is None and told.attribute.name in _FIELDS:
            firsts.setdefault(told.attribute.name, told.value if entry.valid_from < plan.chapters[0].first else "")
    return firsts


def _cuts(stops: Sequence[_Stop]) -> list[tuple[int, Mode]]:
    """The stop at which each case ends, and its mode. Cases are kept short, so that each tests little else.

    A case with nothing to update needs an earlier one of its mode that has something, so that in any set of stories at
    least half of each mode's cases defeat doing nothing.
    """
    cuts: list[tuple[int, Mode]] = []
    earned: list[int] = []
    credit: dict[Mode, int] = defaultdict(int)

    def cut_at(end: int, cues: set[int]) -> bool:
        before, after = stops[cuts[-1][0] if cuts else 0].profile, stops[end].profile
        overwritten = [old for name, old in before.items() if old != after[name]] if before is not after else []
        mode = mode_of(cues, overwritten)
        if mode is None or not (overwritten or credit[mode]):
            return False
        cuts.append((end, mode))
        earned.append(1 if overwritten else -1)
        credit[mode] += earned[-1]
        return True

    cues: set[int] = set()
    for end in range(1, len(stops)):
        cues |= stops[end].cues
        if cut_at(end, cues):
            cues = set()

    last = len(stops) - 1
    # Items left over join the cases before them.
    while cuts and cuts[-1][0] != last:
        credit[cuts.pop()[1]] -= earned.pop()
        cues = {row for stop in stops[cuts[-1][0] + 1 if cuts else 0 :] for row in stop.cues}
        cut_at(last, cues)
    return cuts or [(last, mode_of(cues, ()) or "temporary_or_permanent")]


def _stops(plan: Plan, first: Profile, rng: Stream) -> Iterator[_Stop]:
    """The last stop, and each other that brings a cue or a change. No case would end on the rest."""
    log: dict[str, list[Event]] = {}
    for event in plan.events:
        if event.subject == USER and event.attribute in first:
            log.setdefault(event.item_id, []).append(event)
    days = [item.at.date() for item in plan.items]
    unsettled, settled_from = sorted(_unsettled(plan), reverse=True), date.min
    fields, profile = _Fields(first), first
    tellings: list[Telling | None] = []
    for item, day, following in zip(plan.items, days, [*days[1:], None], strict=True):
        tellings += item.parts
        for event in log.get(item.item_id, ()):
            fields.learn(event)
        today = plan.today
        if following is not None:
            # Each of these windows opens with an item, so none opens before the next one.
            while unsettled and unsettled[-1][0] <= day:
                settled_from = max(settled_from, unsettled.pop()[1])
            earliest = max(day, settled_from)
            if earliest >= following:
                continue
            today = earliest + _DAY * rng.between(0, min(_LONGEST_WAIT, (following - earliest).days - 1))
        before, profile, cues = profile, fields.on(today), cues_in(tellings)
        if cues or profile is not before or following is None:
            yield _Stop(today, profile, cues)
        tellings = []


def _unsettled(plan: Plan) -> Iterator[tuple[date, date]]:
    """Each day from which a reader knows something that the profile cannot hold, and the day on which that is over."""
    entries = [e for e in plan.entries if e.told.attribute.name in _FIELDS and e.told.subject == USER]
    if veiled := [telling for telling in plan.tellings if telling.sources]:
        day_of = {item.item_id: item.at.date() for item in plan.items}
        in_profile = {(entry.telling.place.item_id, entry.told.attribute) for entry in entries}
        for telling in veiled:
            told, source = telling.claims["value"], telling.sources[-1]
            is_news = told.attribute.name in _FIELDS and told.role is not Role.STATED
            if is_news and (source, told.attribute) not in in_profile:
                yield day_of[source], telling.place.day
    for entry in entries:
        told_on = entry.telling.place.day
        # A plan that is called off before its day needs no remembering.
        if told_on < entry.valid_from and (entry.retracted is None or entry.retracted.place.day >= entry.valid_from):
            yield told_on, entry.valid_from
        if entry.ended_in is not None and entry.valid_until is not None:
            yield entry.ended_in.place.day, entry.valid_until + _DAY
        if entry.told.attribute.name == "work_email":
            # The address hints at an employer that has not been named yet.
            named = [e.telling.place.day for e in entries if e.told.attribute.name == "employer"]
            yield told_on, min(named, default=told_on)


class _Fields:
    """The profile as the log is read, and as the days pass."""

    def __init__(self, first: Profile) -> None:
        self._profile = first
        self._held: dict[str, dict[str, Event]] = defaultdict(dict)
        self._moving: set[str] = set()  # The fields with news, or with a first or last day still to come.

    def learn(self, event: Event) -> None:
        self._moving.add(event.attribute)
        if event.op in ("retract", "forget"):
            self._held[event.attribute].pop(event.fact_id, None)
        else:
            self._held[event.attribute][event.fact_id] = event

    def on(self, today: date) -> Profile:
        """The same object as before, unless a value has changed. `today` never goes back."""
        moving, self._moving = self._moving, set()
        for name in moving:
            values = []
            for event in self._held[name].values():
                if event.valid_from <= today <= (event.valid_until or today):
                    values.append(event.value)
                if today < event.valid_from or today <= (event.valid_until or date.min):
                    self._moving.add(name)
            if (value := ", ".join(values)) != self._profile[name]:
                self._profile = self._profile | {name: value}
        return self._profile
