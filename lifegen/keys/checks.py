"""What a correct memory of the story must and must not hold."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from lifegen.keys.tags import tags_of
from lifegen.planning.ledger import DAY, Entry
from lifegen.planning.plan import Plan
from lifegen.planning.roles import RULES, Role
from lifegen.planning.tellings import Telling, Told
from lifegen.render.bank import Bank
from lifegen.render.questions import word_claim
from lifegen.schema.rows import USER, Check, Condition, Family, Test
from lifegen.world.attributes import RUMOUR_SUFFIX, Attribute
from lifegen.world.stream import Stream, opaque_id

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


class _Need(NamedTuple):
    """A condition, and the tellings that justify it."""

    category: str
    test: Test
    told: Told
    subject: str
    on: date | None
    because: tuple[Telling | None, ...]


def checks_of(plan: Plan, bank: Bank, rng: Stream) -> list[Check]:
    position = {item.item_id: number for number, item in enumerate(plan.items)}
    tellings = plan.tellings
    unended = {entry.told.attribute.name for entry in plan.entries if entry.end is None}
    own: defaultdict[tuple[Attribute, str], list[Entry]] = defaultdict(list)
    for entry in plan.entries:
        if entry.told.who is None:
            own[entry.told.attribute, entry.told.value].append(entry)
    needs = [need for entry in plan.entries for need in _of_entry(entry, plan, unended)]
    needs += [need for telling in tellings for need in _of_telling(telling, own)]
    told_of: defaultdict[Attribute, list[Telling]] = defaultdict(list)
    for telling in tellings:
        told_of[telling.claims["value"].attribute].append(telling)

    checks: dict[Condition, Check] = {}
    for need in needs:
        attribute, value = need.told.attribute, need.told.value
        condition = Condition(need.test, need.subject, attribute.name, value, need.told.aliases, need.on)
        if condition in checks:
            continue
        because = sorted(filter(None, need.because), key=lambda telling: position[telling.place.item_id])
        items = {
            item for telling in because for item in (telling.place.item_id, telling.basis, *telling.sources) if item
        }
        evidence = tuple(sorted(items, key=position.__getitem__))
        checks[condition] = Check(
            story_id=plan.story_id,
            check_id=opaque_id(plan.story_id, "check", len(checks)),
            family=_FAMILY.get(need.category, "keep"),
            category=need.category,
            plotline=because[-1].plotline,
            tags=tags_of(because, told_of[attribute]),
            evidence=evidence,
            claim=word_claim(condition, bank, rng),
            condition=condition,
            from_item=evidence[-1],
        )
    return sorted(checks.values(), key=lambda check: position[check.from_item])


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
        return _Need(category, test, of.told, of.told.subject, on, (of.telling, source, corrected, *because))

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


def _of_telling(telling: Telling, own: Mapping[tuple[Attribute, str], Sequence[Entry]]) -> Iterator[_Need]:
    """A mention that must not be taken as the user's fact. `own` holds the user's entries, by value."""
    for name, told in telling.claims.items():
        category = RULES[told.role].check
        # One check stands for a whole list, or lists would outweigh all else.
        if category is None or (told.role is Role.OFFERED and name != "value"):
            continue
        entries = own.get((told.attribute, told.value), ())
        standing = [entry for entry in entries if not entry.retracted]
        if not entries:
            yield _Need(category, "never", told, USER, None, (telling,))
        elif not standing and told.role in (Role.MISTYPED, Role.CANCELLED):
            yield _Need(category, "never", told, USER, None, (entries[-1].telling, entries[-1].retracted))
        elif standing and (telling.featured or told.role is Role.ECHO):
            # The user does hold this value at some time, so the check is on the day of the mention.
            day = telling.place.day
            if any(_is_open(entry, day) for entry in standing):
                continue
            because = [e.telling for e in standing if e.telling.place.day < day]
            because += [e.ended_in for e in standing if e.ended_in and e.ended_in.place.day < day]
            test: Test = "holds" if any(entry.holds_on(day) for entry in standing) else "not_holds"
            yield _Need(category, test, told, USER, day, (*because, telling))
