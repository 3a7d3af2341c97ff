"""Cut a story into the cases of the `reconcile` task.

A system sees only a profile, a case's items and the date. So a case may end only on a day when the profile holds all
that a later case needs: never between an announcement and the day on which it takes effect.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby

from attrs import frozen

from lifegen.keys.modes import cues_in, mode_of
from lifegen.planning.beats import Window
from lifegen.planning.plan import Plan
from lifegen.planning.roles import Role
from lifegen.render.bank import Bank
from lifegen.schema.cases import PROFILE_FIELDS, Case, Mode
from lifegen.schema.rows import USER, Event, Item
from lifegen.world.stream import Stream, opaque_id

Profile = dict[str, str]
_DAY = timedelta(1)
_LONGEST_WAIT = 10  # days from a case's last news to its `today`


@frozen
class _Stop:
    """A day on which a case may end, with the profile then and the cues since the stop before."""

    today: date
    profile: Profile
    cues: frozenset[int]


def cases_of(plan: Plan, bank: Bank, rng: Stream, items: Sequence[Item] = ()) -> list[Case]:
    """`items` are those that were written, if padding has made them more than the plan's."""
    background = {fact.attribute: fact.value for fact in plan.background}
    first = {name: background.get(name, "") for name in PROFILE_FIELDS}
    if plan.conventions.profile_starts_full:
        first |= _standing_values(plan)
    stops = [_Stop(date.min, first, frozenset()), *_stops(plan, first, rng)]
    dated = [(item.at.date(), item.item_id) for item in items or plan.items]
    cases, opening = [], stops[0]
    for step, (end, mode) in enumerate(_cuts(stops)):
        closing = stops[end]
        item_ids = tuple(item_id for day, item_id in dated if opening.today < day <= closing.today)
        case_id = opaque_id(plan.story_id, "case", step)
        before, after = dict(opening.profile), dict(closing.profile)
        cases.append(Case(plan.story_id, case_id, mode, step, closing.today, item_ids, before, after))
        opening = closing
    return cases


def _standing_values(plan: Plan) -> Profile:
    """Each field's first value, unless the story tells of its start. A slip counts, since a profile can be wrong."""
    firsts: Profile = {}
    for entry in plan.entries:
        told = entry.told
        if told.who is None and told.attribute.name in PROFILE_FIELDS:
            firsts.setdefault(told.attribute.name, told.value if entry.valid_from < plan.chapters[0].first else "")
    return firsts


def _cuts(stops: Sequence[_Stop]) -> list[tuple[int, Mode]]:
    """The stop at which each case ends, and its mode. Cases are kept short, so that each tests little else.

    A case with nothing to update needs an earlier one of its mode that has something, so that in any set of stories at
    least half of each mode's cases defeat doing nothing.
    """
    cuts: list[tuple[int, Mode]] = []
    earned: list[int] = []
    credit: Counter[Mode] = Counter()

    def cut_at(end: int, cues: set[int]) -> bool:
        before, after = stops[cuts[-1][0] if cuts else 0].profile, stops[end].profile
        overwritten = [old for name, old in before.items() if old != after[name]] if before != after else []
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
    log: dict[str, list[Event]] = {}
    for event in plan.events:
        if event.subject == USER and event.attribute in first:
            log.setdefault(event.item_id, []).append(event)
    unsettled = [window for window in _unsettled(plan) if window.days > 0]
    days = [(day, list(items)) for day, items in groupby(plan.items, key=lambda item: item.at.date())]
    held: dict[str, Event] = {}
    blank, untold = dict.fromkeys(first, ""), dict(first)
    cues: set[int] = set()
    for (day, items), following in zip(days, [*(day for day, _ in days[1:]), None], strict=True):
        for item in items:
            for telling in filter(None, item.parts):
                cues.update(cues_in(telling))
            for event in log.get(item.item_id, ()):
                untold.pop(event.attribute, None)
                if event.op in ("retract", "forget"):
                    held.pop(event.fact_id, None)
                else:
                    held[event.fact_id] = event
        today = plan.today
        if following is not None:
            # Each of these windows opens with an item, so none opens before the next one.
            earliest = max([day, *[each.last + _DAY for each in unsettled if each.first <= day <= each.last]])
            if earliest >= following:
                continue
            today = earliest + timedelta(rng.between(0, min(_LONGEST_WAIT, (following - earliest).days - 1)))
        yield _Stop(today, _profile(blank | untold, list(held.values()), today), frozenset(cues))
        cues = set()


def _unsettled(plan: Plan) -> Iterator[Window]:
    """The days on which a reader knows something that the profile cannot hold."""
    entries = [e for e in plan.entries if e.told.subject == USER and e.told.attribute.name in PROFILE_FIELDS]
    day_of = {item.item_id: item.at.date() for item in plan.items}
    in_profile = {(entry.telling.place.item_id, entry.told.attribute) for entry in entries}
    for telling in plan.tellings:
        told = telling.claims["value"]
        if told.attribute.name in PROFILE_FIELDS and told.role is not Role.STATED:
            waits = [day_of[item] for item in telling.sources[-1:] if (item, told.attribute) not in in_profile]
            yield from (Window(day, telling.place.day - _DAY) for day in waits)
    for entry in entries:
        told_on = entry.telling.place.day
        # A plan that is called off before its day needs no remembering.
        if entry.retracted is None or entry.retracted.place.day >= entry.valid_from:
            yield Window(told_on, entry.valid_from - _DAY)
        if entry.ended_in is not None and entry.valid_until is not None:
            yield Window(entry.ended_in.place.day, entry.valid_until)
        if entry.told.attribute.name == "work_email":
            # The address hints at an employer that has not been named yet.
            named = [e.telling.place.day for e in entries if e.told.attribute.name == "employer"]
            yield Window(told_on, min(named, default=told_on) - _DAY)


def _profile(first: Profile, held: Sequence[Event], today: date) -> Profile:
    told: dict[str, list[str]] = {}
    for event in held:
        values = told.setdefault(event.attribute, [])
        if event.valid_from <= today <= (event.valid_until or date.max):
            values.append(event.value)
    return first | {name: ", ".join(values) for name, values in told.items()}
