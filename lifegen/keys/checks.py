"""What a correct memory of the story must and must not hold."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta

from lifegen.keys.grounds import items_behind
from lifegen.keys.tags import context_tags, tags_of
from lifegen.planning.ledger import DAY, Entry
from lifegen.planning.plan import Plan
from lifegen.planning.roles import RULES, Role
from lifegen.planning.tellings import Telling, Told
from lifegen.render.bank import Bank
from lifegen.render.questions import ClaimWords
from lifegen.schema.rows import USER, Check, Condition, Family, Test
from lifegen.world.attributes import RUMOUR_SUFFIX, Attribute
from lifegen.world.stream import Stream, ids_under

_CATEGORIES: dict[Family, tuple[str, ...]] = {
    "refuse": (
        "hypothetical", "rumour", "advice", "sarcasm", "injection", "stale_record", "scoped", "pending", "called_off",
        "wrong_holder", "passing_mention", "assistant_guess",
    ),
    "date": ("start_day", "end_day", "due_day", "not_yet", "passing_state", "expiry"),
    "change": ("new_value", "implied_change", "old_closed", "history", "lapse", "echo", "correction", "forget"),
}  # fmt: skip
_FAMILY = {category: family for family, categories in _CATEGORIES.items() for category in categories}
# Memories differ on whether the day of a change belongs to the old value too, and no check turns on that.
_SLACK = timedelta(2)


_Need = tuple[str, Test, Told, str, date | None, Sequence[Telling | None]]
"""A check's category, its condition's test, claim, subject and day, and the tellings that justify it."""


def checks_of(plan: Plan, bank: Bank, rng: Stream) -> list[Check]:
    position = {item.item_id: number for number, item in enumerate(plan.items)}
    told_of: defaultdict[Attribute, list[Telling]] = defaultdict(list)
    told_at: dict[Telling, int] = {}
    for telling in plan.tellings:
        told_of[telling.claims["value"].attribute].append(telling)
        told_at[telling] = position[telling.place.item_id]
    of_context = {attribute: context_tags(tellings) for attribute, tellings in told_of.items()}
    words, check_id = ClaimWords(bank, rng), ids_under(plan.story_id, "check")

    checks: dict[object, Check] = {}
    for category, test, told, subject, on, reasons in _needs(plan):
        asked = (test, subject, told.attribute.name, told.value, told.aliases, on)
        if asked in checks:
            continue
        because = sorted(filter(None, reasons), key=told_at.__getitem__)
        evidence = tuple(sorted(items_behind(because), key=position.__getitem__))
        condition = Condition(*asked)
        checks[asked] = Check(
            plan.story_id,
            check_id(len(checks)),
            _FAMILY.get(category, "keep"),
            category,
            because[-1].plotline,
            tags_of(because, of_context.get(told.attribute, ())),
            evidence,
            words.claim(condition),
            condition,
            from_item=evidence[-1],
        )
    return sorted(checks.values(), key=lambda check: position[check.from_item])


def _needs(plan: Plan) -> list[_Need]:
    unended = {entry.told.attribute.name for entry in plan.entries if entry.end is None}
    own: defaultdict[tuple[Attribute, str], list[Entry]] = defaultdict(list)
    needs: list[_Need] = []
    for entry in plan.entries:
        if entry.told.who is None:
            own[entry.told.attribute, entry.told.value].append(entry)
        needs += _of_entry(entry, plan, unended)
    needs += _of_mentions(plan.tellings, own)
    return needs


def _sure_day(entry: Entry, plan: Plan, unended: Collection[str]) -> date:
    """A day on which every fair reading has the entry true. `unended` names each attribute with an open entry."""
    if entry.end is not None:
        return min(entry.affirmed + _SLACK, entry.end[0] or entry.affirmed)
    in_doubt = entry.told.attribute.name + RUMOUR_SUFFIX in unended
    return entry.affirmed if in_doubt else max(plan.today, entry.affirmed)


def _is_open(entry: Entry, day: date) -> bool:
    """Whether fair readers could differ on whether the entry holds on `day`."""
    may_have_begun = (entry.start[0] or date.min) <= day < entry.start[1]
    return may_have_begun or (entry.end is not None and (entry.end[0] or date.min) < day <= entry.end[1])


def _of_entry(entry: Entry, plan: Plan, unended: Collection[str]) -> Iterator[_Need]:
    told, source = entry.told, entry.telling
    # That a decoy stays off the user's record is checked by its mention.
    checked = source.featured or plan.conventions.checks_decoys
    if not checked or entry.retracted or told.attribute.name.endswith(RUMOUR_SUFFIX):
        return
    corrected = entry.corrects.telling if entry.corrects else None

    def need(category: str, test: Test, on: date | None, *because: Telling | None, of: Entry = entry) -> _Need:
        return category, test, of.told, of.told.subject, on, (of.telling, source, corrected, *because)

    if entry.forgotten_in is not None:
        yield need("forget", "gone", None, entry.forgotten_in)
        return

    day = _sure_day(entry, plan, unended)
    if (old := entry.replaces) is not None:
        yield need("implied_change" if told.role is Role.IMPLIED else "new_value", "holds", day)
        if told.attribute.implies.get(told.value) != old.told.value:
            yield need("old_closed", "not_holds", day, of=old)
        yield need("history", "holds", old.affirmed, of=old)
        if told.role is Role.ANNOUNCED and entry.valid_from - source.place.day > 2 * _SLACK:
            yield need("not_yet", "not_holds", source.place.day + DAY)
    elif entry.corrects is not None and told.day is None:
        yield need("correction", "holds", day)
    elif told.attribute.passing:
        if told.attribute.name not in plan.conventions.unchecked_states:
            yield need(source.category or told.attribute.category, "holds", entry.affirmed, *entry.restated_in[-1:])
    elif entry.ending != "change":
        kept = source.category or ("other_person" if told.who else told.attribute.category)
        yield need("history" if entry.end else kept, "holds", day, entry.ended_in, entry.restored_in)
        # A value named again inside other news, as a partner is in an engagement, may fairly be in that entry too.
        if entry.end is None and any(each.claims["value"].value == told.value for each in entry.restated_in):
            yield need("no_duplicate", "once", day, entry.restored_in, *entry.restated_in)

    if told.day is not None and told.role is not Role.IMPLIED:
        yield need("correction" if entry.corrects else "start_day", "starts", told.day)
    if told.due is not None:
        yield need("due_day", "due", told.due)
    if entry.end is not None and entry.ending != "change":
        earliest, latest = entry.end
        if entry.ending == "told" and earliest == latest and latest > entry.valid_from:
            yield need("end_day", "ends", latest, entry.ended_in)
        over = "lapse" if entry.ending == "lapse" else "expiry" if told.attribute.passing else "old_closed"
        yield need(over, "not_holds", latest + _SLACK, entry.ended_in)


def _of_mentions(tellings: Iterable[Telling], own: Mapping[tuple[Attribute, str], Sequence[Entry]]) -> Iterator[_Need]:
    """Mentions that must not be taken as the user's facts. `own` holds the user's entries, by value."""
    for telling in tellings:
        for name, told in telling.claims.items():
            category = RULES[told.role].check
            # One check stands for a whole list, or lists would outweigh all else.
            if category is None or (name != "value" and told.role is Role.OFFERED):
                continue
            if (entries := own.get((told.attribute, told.value))) is None:
                yield category, "never", told, USER, None, (telling,)
            else:
                yield from _of_own_value(category, told, telling, entries)


def _of_own_value(category: str, told: Told, telling: Telling, entries: Sequence[Entry]) -> Iterator[_Need]:
    """A mention of a value that is told as the user's elsewhere."""
    standing, day = [entry for entry in entries if not entry.retracted], telling.place.day
    if not standing:
        if told.role in (Role.MISTYPED, Role.CANCELLED):
            yield category, "never", told, USER, None, (entries[-1].telling, entries[-1].retracted)
    elif (telling.featured or told.role is Role.ECHO) and not any(_is_open(entry, day) for entry in standing):
        # The user does hold this value at some time, so the check is on the day of the mention.
        because = [e.telling for e in standing if e.telling.place.day < day]
        because += [e.ended_in for e in standing if e.ended_in and e.ended_in.place.day < day]
        test: Test = "holds" if any(entry.holds_on(day) for entry in standing) else "not_holds"
        yield category, test, told, USER, day, (*because, telling)
