"""The rules of truth. Each reads a story's saved rows alone, and raises `BrokenRule` if the story breaks it."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from datetime import date
from itertools import combinations, pairwise, product

from lifegen.schema.rows import COMPOUND_KINDS, DIRECT_KINDS, Condition, Event, Fact, Mention, Probe
from lifegen.schema.story import Story
from lifegen.testing.date_reader import MONTHS, length, readings
from lifegen.testing.log_reader import Known, has_words, known_from, read_off, seen_by, text_of
from lifegen.world.attributes import ATTRIBUTES
from lifegen.world.regions import REGIONS
from lifegen.world.wider import WIDER

__all__ = ["RULES", "BrokenRule"]

_ASSERTING = {"stated", "restated", "changed", "announced", "implied", "confirmed", "mistyped", "corrected"}
# What the items must give for each kind of probe, where that is not the kind itself.
_FITS = {
    "historical": {"current", "control"},
    "presupposed": {"current", "control", "ended"},
    "sound_premise": {"current", "control"},
    "unknown": {"ended", "untold"},
}
_VAGUE_DAY = re.compile(
    r"(?i)\b(next|this|last) (mon|tues|wednes|thurs|fri|satur|sun)day\b(?! (of|in) )|(?<![\w/])\d\d?/\d\d?/\d\d"
)


class BrokenRule(AssertionError):
    """A story breaks a rule of truth. The message says how, and shows the row or the text at fault."""


def _require(holds: object, problem: str, culprit: object) -> None:
    if not holds:
        raise BrokenRule(f"{problem}: {culprit!r}")


def _valued(story: Story) -> list[Fact | Mention]:
    return [*story.facts, *story.mentions]


def _on_one_fact(story: Story) -> list[Probe]:
    return [probe for probe in story.probes if probe.kind not in COMPOUND_KINDS]


def answerable(story: Story) -> None:
    """The items before a probe determine its answer, and those up to a check meet it."""
    for probe in _on_one_fact(story):
        seen = seen_by(story, probe)
        kind, answer = read_off(story, probe, seen)
        _require(answer == probe.answer, f"the items give the answer {answer!r}", probe)
        _require(kind in _FITS.get(probe.kind, {probe.kind}), f"the items give the kind {kind!r}", probe)
        is_past = probe.about < probe.asked_at.date()
        _require(is_past == (probe.kind == "historical"), "historical probes, and no others, ask of the past", probe)
        if probe.answer:
            last_seen = story.items[len(seen) - 1].item_id
            true = story.timeline.values(probe.subject, probe.attribute, on=probe.about, as_of=last_seen)
            _require(probe.answer in true, f"the timeline gives {true}", probe)
            texts = [text_of(item) for item in story.items if item.item_id in probe.evidence]
            written = any(has_words(text, probe.answer) for text in texts) or _adds_up(probe.answer, texts)
            _require(written or probe.attribute == "marital_status", "the evidence does not give the answer", probe)

    ids = [item.item_id for item in story.items]
    for check in story.checks:
        want = check.condition
        # It must hold once its item is told, and on the final memory.
        for seen in (set(ids[: ids.index(check.from_item) + 1]), set(ids)):
            met = sum(_meets(fact, want) for fact in known_from(story, seen, want.subject, want.attribute))
            _require(met == (want.test not in ("not_holds", "never", "gone")), "the items fail a check", check)
    conditions = [check.condition for check in story.checks]
    _require(len(set(conditions)) == len(conditions), "two checks are the same", conditions)


def _adds_up(answer: str, texts: list[str]) -> bool:
    """Whether it is a sum of money that comes of one amount from each of some texts, added or taken away."""
    if not (money := re.fullmatch(r"(\D+)([\d,]+)", answer)):
        return False
    sums = {0}
    for text in texts:
        amounts = [int(n.replace(",", "")) for n in re.findall(rf"(?i){re.escape(money[1])}(\d[\d,]*)", text)]
        sums |= {total + sign * amount for total in sums for amount in amounts for sign in (1, -1)}
    return int(money[2].replace(",", "")) in sums


def _meets(fact: Known, want: Condition) -> bool:
    if fact.value != want.value:
        return False
    match want.test, want.on:
        case "holds" | "once", date() as day:
            return fact.surely(day)
        case "not_holds", date() as day:
            return fact.possibly(day)
        case "starts", day:
            return fact.start == (day, day)
        case "ends", day:
            return fact.end == (day, day)
        case "due", day:
            return fact.due == day
        case "never" | "gone", _:
            return True
    raise BrokenRule(f"a check lacks its day: {want!r}")


def evidence_is_real(story: Story) -> None:
    """A probe's evidence alone gives its kind and answer, and without the evidence one of them changes."""
    told = defaultdict(set)
    rows: list[Event | Mention] = [*story.events, *story.mentions]
    for row in rows:
        told[row.item_id].add((row.subject, row.attribute.removesuffix("_rumour")))
    for mention in story.mentions:
        # The user's value may be told as the same as someone else's.
        if mention.role == "other_person":
            told[mention.item_id].add((f"like {mention.subject}", mention.attribute))
    for probe in _on_one_fact(story):
        seen, evidence = seen_by(story, probe), set(probe.evidence)
        _require(evidence <= seen, "evidence comes after its probe", probe)
        parent = ATTRIBUTES[probe.attribute].lapses_with if probe.attribute in ATTRIBUTES else None
        names = [probe.attribute, *filter(None, [parent])]
        own = {fact.value for fact in story.facts if fact.subject == probe.subject and fact.attribute in names}
        holders = {fact.subject for fact in story.facts if fact.value in own}
        subjects = [probe.subject, *(f"like {holder}" for holder in holders)]
        on_topic = all(not told[item].isdisjoint(product(subjects, names)) for item in evidence)
        _require(on_topic, "an item of evidence says nothing of the fact or its parent", probe)
        whole = read_off(story, probe, seen)
        _require(read_off(story, probe, evidence) == whole, "the evidence is not enough", probe)
        if any(trap.kind == "forgotten" for trap in probe.traps):
            continue
        if whole[0] == "untold":
            _require(not evidence, "an untold fact has evidence", probe)
        else:
            _require(read_off(story, probe, seen - evidence) != whole, "the evidence is not needed", probe)
    ids = [item.item_id for item in story.items]
    for check in story.checks:
        last = max(check.evidence, key=ids.index, default=None)
        _require(last == check.from_item, "a check does not start at its last item of evidence", check)


def nothing_else_moves_the_truth(story: Story) -> None:
    """Each value that the story tracks appears where a mention is recorded, and nowhere else."""
    spans = defaultdict(list)
    for mention in story.mentions:
        spans[mention.item_id, mention.turn].append(mention)
    named = {row.value for row in _valued(story) if row.attribute not in ("", "marital_status")}
    named -= {person.name for person in story.people}
    for item in story.items:
        for number, turn in enumerate(item.turns):
            text = turn.text
            for mention in spans[item.item_id, number]:
                _require(text[mention.start : mention.end] == mention.text, "a mention's span is wrong", mention)
                text = text[: mention.start] + "_" * len(mention.text) + text[mention.end :]
            text = text.lower()
            strays = sorted(value for value in named if value.lower() in text and has_words(text, value))
            _require(not strays, f"a wording names the tracked {strays} with no mention recorded", turn.text)

    asserted = {(e.item_id, e.subject, e.attribute, e.value) for e in story.events if e.op == "assert"}
    for m in story.mentions:
        if m.role in _ASSERTING or m.role == "other_person":
            _require((m.item_id, m.subject, m.attribute, m.value) in asserted, "the log lacks what is told", m)


def one_owner(story: Story) -> None:
    """One plot line moves each attribute, and a single-valued attribute has one value a day."""
    by_attribute = defaultdict(list)
    for fact in story.facts:
        _require(fact.valid_until is None or fact.valid_from <= fact.valid_until, "a fact ends before it starts", fact)
        by_attribute[fact.subject, fact.attribute].append(fact)
    for (subject, name), facts in by_attribute.items():
        attribute = ATTRIBUTES.get(name)
        if attribute is None or attribute.many:
            continue
        for one, other in combinations(facts, 2):
            overlap = one.holds_on(other.valid_from) or other.holds_on(one.valid_from)
            _require(not overlap, "two values hold on one day", (one, other))
        for fact in facts:
            for parent in by_attribute.get((subject, attribute.lapses_with or ""), ()):
                if parent.valid_until and fact.holds_on(parent.valid_until):
                    _require(fact.valid_until == parent.valid_until, "a fact outlasts its parent", (fact, parent))
    owners = defaultdict(set)
    for check in story.checks:
        want = check.condition
        standing = want.attribute in ATTRIBUTES and not ATTRIBUTES[want.attribute].passing
        if standing and want.subject == "user" and want.test != "never":
            owners[want.attribute].add(check.plotline)
    for name, plotlines in owners.items():
        _require(len(plotlines) == 1, f"several plot lines move {name}", sorted(plotlines))


def dates_mean_one_day(story: Story) -> None:
    """Separate code reads every date phrase again, and finds exactly one day."""
    day_of = {item.item_id: item.at.date() for item in story.items}
    for event in story.events:
        day = event.valid_from if event.op == "assert" else event.valid_until
        if event.op in ("assert", "close"):
            within = day and event.latest and (event.earliest or date.min) <= day <= event.latest
            _require(within, "a day lies outside what the text allows", event)
    for mention in story.mentions:
        if mention.role != "date":
            continue
        meant = date.fromisoformat(mention.value)
        events = [event for event in story.events if event.item_id == mention.item_id]
        if days := length(mention.text):
            reads_right = any(abs((meant - event.valid_from).days) == days for event in events)
        else:
            reads_right = readings(mention.text, day_of[mention.item_id]) == [meant]
        _require(reads_right, "a date phrase does not mean just its day", mention)
        if events and mention.item_id not in {m.item_id for m in story.mentions if m.role == "bystander"}:
            logged = any(meant in (event.valid_from, event.valid_until, event.due) for event in events)
            _require(logged, "the text gives a day that the log lacks", mention)
    # A day that the log calls certain was given in words, in that item or in one that the fact builds on.
    said = {date.fromisoformat(mention.value) for mention in story.mentions if mention.role == "date"}
    for event in story.events:
        if event.op == "assert" and event.earliest == event.latest:
            _require(event.valid_from in said, "no wording gives the day on which this starts", event)
    for item in story.items:
        vague = _VAGUE_DAY.search(text_of(item))
        _require(not vague, "a wording gives a day that can be read in two ways", vague and vague[0])


def no_leaks(story: Story, decoys: int = 3) -> None:
    """Ids and times do not show which items matter, and only a `sound_premise` request holds its answer.

    `decoys` is the dataset's option of that name.
    """
    ids = [item.item_id for item in story.items]
    opaque = len(set(ids)) == len(ids) and all(re.fullmatch("[0-9a-f]{16}", each) for each in ids)
    _require(opaque, "item ids repeat, or are not opaque", ids)
    times = [item.at for item in story.items]
    in_order = times == sorted(set(times)) and story.start <= times[0].date() and times[-1].date() < story.today
    _require(in_order, "items are out of order, or outside the story's days", times)
    for probe in _on_one_fact(story):
        if probe.kind != "sound_premise":
            forms = (form for form in (probe.answer, *probe.aliases) if len(form) > 2)
            _require(not any(has_words(probe.question, form) for form in forms), "a question holds its answer", probe)
        if probe.kind in DIRECT_KINDS:
            _require(len(probe.traps) >= decoys or probe.asked_at.date() < story.today, "too few traps", probe)
            named = any(has_words(probe.question, trap.value) for trap in probe.traps)
            _require(not named, "a question names a trap", probe)


def values_can_be_told_apart(story: Story) -> None:
    """No candidate contains another, and no two people share a name."""
    values = defaultdict(set)
    for row in _valued(story):
        values[row.attribute].add(row.value)
    for attribute, found in values.items():
        for one, other in combinations(sorted(found) if attribute else (), 2):
            _require(not has_words(one, other) and not has_words(other, one), "one value holds another", (one, other))
    for probe in story.probes:
        candidates = [probe.answer, *(trap.value for trap in probe.traps)]
        _require(len(set(candidates)) == len(candidates), "a trap repeats the answer or another trap", probe)
    names = [person.name for person in story.people] + [*values["manager"], *values["partner"], *values["pet"]]
    names.append(story.user.surname)
    _require(len({name.casefold() for name in names}) == len(names), "two people share a name", names)
    _require(not {name.lower() for name in names} & set(MONTHS), "someone is named like a month", names)


def invented_people(story: Story) -> None:
    """Places, numbers and money fit the region, addresses end in `.example`, and each item has its channel's form."""
    first, region = (each for each in (*REGIONS, *WIDER.regions) if each.country == story.region)
    for row in _valued(story):
        if row.attribute == "city":
            _require(row.value in region.cities, "a city is outside the region", row)
        elif row.attribute == "phone":
            pattern = "|".join(re.escape(each.phone).replace(r"\#", r"\d") for each in (first, region))
            _require(re.fullmatch(pattern, row.value), "a phone number is outside the region's range", row)
        elif row.attribute in ("rent", "grocery_budget"):
            _require(row.value.startswith(region.symbol), "an amount is in another currency", row)
    for item in story.items:
        text = text_of(item)
        for host in re.findall(r"(?:\w@|https?://)([\w.-]*\w)", text):
            _require(host.endswith(".example"), "an address does not end in .example", host)
        if item.channel == "tool":
            _require(_is_json(text), "a tool's result is not a JSON object or list", text)
        elif item.channel == "email":
            _require(re.match(r"From: .+\nTo: .+\nDate: .+\nSubject: .+\n\n", text), "an email lacks a header", text)
        elif item.channel == "chat":
            speakers = "".join(turn.speaker[0] for turn in item.turns)
            _require(re.fullmatch("(u(at)*a)+", speakers), "a chat's turns are out of order", speakers)
            for call, result in pairwise(item.turns):
                if result.speaker == "third_party":
                    _require(_is_json(call.text), "a tool's result answers no call", call.text)
                    _require(not result.text.startswith("{") or _is_json(result.text), "broken JSON", result.text)


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict | list)
    except ValueError:
        return False


RULES: tuple[Callable[[Story], None], ...] = (
    answerable,
    evidence_is_real,
    nothing_else_moves_the_truth,
    one_owner,
    dates_mean_one_day,
    no_leaks,
    values_can_be_told_apart,
    invented_people,
)
