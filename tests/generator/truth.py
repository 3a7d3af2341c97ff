"""The rules of truth, as assertions on a story. They read saved rows alone, and replay the log with their own code."""

import json
import re
from collections import defaultdict
from datetime import date
from itertools import combinations

from date_reader import MONTHS, length, readings
from making import text_of

from lifegen.schema.rows import DIRECT_KINDS
from lifegen.world.attributes import ATTRIBUTES
from lifegen.world.regions import REGIONS

ASSERTING = {"stated", "restated", "changed", "announced", "implied", "confirmed", "mistyped", "corrected"}


def has_words(text, words):
    return re.search(rf"(?<![\w-]){re.escape(words.lower())}(?![\w-]|,\d| [12]\d\d\d)", text.lower()) is not None


def known_from(story, item_ids, subject, attribute):
    """What a reader of these items holds: for each fact, its value and the bounds on its first and last day."""
    facts = {}
    for event in story.events:
        if event.item_id in item_ids and (event.subject, event.attribute) == (subject, attribute):
            if event.op in ("retract", "forget"):
                facts.pop(event.fact_id, None)
            elif event.op == "assert":
                fact = facts.setdefault(event.fact_id, {"value": event.value, "due": event.due, "end": None})
                fact["start"] = (event.earliest or date.min, event.latest)
                fact["end"] = event.valid_until and fact["end"]
            elif event.fact_id in facts:
                facts[event.fact_id]["end"] = (event.earliest, event.latest)
    return list(facts.values())


def surely(fact, day):
    return fact["start"][1] <= day and (fact["end"] is None or day <= fact["end"][0])


def possibly(fact, day):
    return fact["start"][0] <= day and (fact["end"] is None or day <= fact["end"][1])


def read_off(story, probe, item_ids):
    """The kind of plain question, and the answer, that these items give for the probe's fact."""
    facts = known_from(story, item_ids, probe.subject, probe.attribute)
    if probe.attribute in ATTRIBUTES and ATTRIBUTES[probe.attribute].many:
        facts = [fact for fact in facts if fact["value"] == probe.answer or has_words(probe.question, fact["value"])]
    sure = [fact for fact in facts if surely(fact, probe.about)]
    if len(sure) != sum(possibly(fact, probe.about) for fact in facts) or len(sure) > 1:
        return "open", None
    if not sure:
        return ("ended" if facts else "untold"), ""
    rumours = known_from(story, item_ids, probe.subject, f"{probe.attribute}_rumour")
    if open_rumours := [rumour for rumour in rumours if rumour["end"] is None]:
        return ("abstain" if open_rumours[0]["due"] < probe.about else "open"), sure[0]["value"]
    return ("current" if facts[0] is not sure[0] else "control"), sure[0]["value"]


def seen_by(story, probe):
    return {item.item_id for item in story.items if item.at < probe.asked_at}


def answerable(story):
    fits = {
        "historical": {"current", "control"},
        "presupposed": {"current", "control", "ended"},
        "sound_premise": {"current", "control"},
        "unknown": {"ended", "untold"},
    }
    for probe in story.probes:
        seen = seen_by(story, probe)
        kind, answer = read_off(story, probe, seen)
        assert answer == probe.answer, probe
        assert kind in fits.get(probe.kind, {probe.kind}), (kind, probe)
        assert (probe.about < probe.asked_at.date()) == (probe.kind == "historical"), probe
        if probe.answer:
            last_seen = story.items[len(seen) - 1].item_id
            assert probe.answer in story.timeline.values(
                probe.subject, probe.attribute, on=probe.about, as_of=last_seen
            )
            assert any(has_words(text_of(item), probe.answer) for item in story.items if item.item_id in seen) or (
                probe.attribute == "marital_status"
            ), probe

    ids = [item.item_id for item in story.items]
    for check in story.checks:
        want, day = check.condition, check.condition.on
        # It must hold once its item is told, and on the final memory.
        for seen in (set(ids[: ids.index(check.from_item) + 1]), set(ids)):
            facts = [f for f in known_from(story, seen, want.subject, want.attribute) if f["value"] == want.value]
            met = {
                "holds": lambda fact: surely(fact, day),  # noqa: B023
                "once": lambda fact: surely(fact, day),  # noqa: B023
                "not_holds": lambda fact: possibly(fact, day),  # noqa: B023
                "starts": lambda fact: fact["start"] == (day, day),  # noqa: B023
                "ends": lambda fact: fact["end"] == (day, day),  # noqa: B023
                "due": lambda fact: fact["due"] == day,  # noqa: B023
            }.get(want.test, bool)
            assert sum(map(met, facts)) == (want.test not in ("not_holds", "never", "gone")), check
    assert len({check.condition for check in story.checks}) == len(story.checks)


def evidence_is_real(story):
    told = defaultdict(set)
    for row in (*story.events, *story.mentions):
        told[row.item_id].add((row.subject, row.attribute.removesuffix("_rumour")))
    for probe in story.probes:
        seen, evidence = seen_by(story, probe), set(probe.evidence)
        assert evidence <= seen
        assert all((probe.subject, probe.attribute) in told[item] for item in evidence), probe
        whole = read_off(story, probe, seen)
        assert read_off(story, probe, evidence) == whole, probe
        forgotten = any(trap.kind == "forgotten" for trap in probe.traps)
        if whole[0] == "untold" and not forgotten:
            assert not evidence, probe
        elif not forgotten:
            assert read_off(story, probe, seen - evidence) != whole, probe
    ids = [item.item_id for item in story.items]
    for check in story.checks:
        assert check.evidence and max(check.evidence, key=ids.index) == check.from_item


def nothing_else_moves_the_truth(story):
    """Each value that the story tracks appears where a mention is recorded, and nowhere else."""
    spans = defaultdict(list)
    for mention in story.mentions:
        spans[mention.item_id, mention.turn].append(mention)
    named = {row.value for row in (*story.facts, *story.mentions) if row.attribute not in ("", "marital_status")}
    named -= {person.name for person in story.people}
    for item in story.items:
        for number, turn in enumerate(item.turns):
            text = turn.text
            for mention in spans[item.item_id, number]:
                assert text[mention.start : mention.end] == mention.text
                text = text[: mention.start] + "_" * len(mention.text) + text[mention.end :]
            text = text.lower()
            strays = [value for value in named if value.lower() in text and has_words(text, value)]
            assert not strays, (strays, text)

    asserted = {(e.item_id, e.subject, e.attribute, e.value) for e in story.events if e.op == "assert"}
    for m in story.mentions:
        if m.role in ASSERTING or m.role == "other_person":
            assert (m.item_id, m.subject, m.attribute, m.value) in asserted, m


def one_owner(story):
    by_attribute = defaultdict(list)
    for fact in story.facts:
        assert fact.valid_until is None or fact.valid_from <= fact.valid_until, fact
        by_attribute[fact.subject, fact.attribute].append(fact)
    for (subject, name), facts in by_attribute.items():
        attribute = ATTRIBUTES.get(name)
        if attribute is None or attribute.many:
            continue
        for one, other in combinations(facts, 2):
            assert not one.holds_on(other.valid_from) and not other.holds_on(one.valid_from), (one, other)
        for fact in facts:
            for parent in by_attribute.get((subject, attribute.lapses_with), ()):
                if parent.valid_until and fact.holds_on(parent.valid_until):
                    assert fact.valid_until == parent.valid_until, (fact, parent)
    owners = defaultdict(set)
    for check in story.checks:
        want = check.condition
        standing = want.attribute in ATTRIBUTES and not ATTRIBUTES[want.attribute].passing
        if standing and want.subject == "user" and want.test != "never":
            owners[want.attribute].add(check.plotline)
    assert all(len(names) == 1 for names in owners.values()), owners


def dates_mean_one_day(story):
    day_of = {item.item_id: item.at.date() for item in story.items}
    for event in story.events:
        day = event.valid_from if event.op == "assert" else event.valid_until
        if event.op in ("assert", "close"):
            assert (event.earliest or date.min) <= day <= event.latest, event
    for mention in story.mentions:
        if mention.role != "date":
            continue
        meant = date.fromisoformat(mention.value)
        events = [event for event in story.events if event.item_id == mention.item_id]
        if days := length(mention.text):
            assert any(abs((meant - event.valid_from).days) == days for event in events), mention
        else:
            assert readings(mention.text, day_of[mention.item_id]) == [meant], mention
        if events and mention.item_id not in {m.item_id for m in story.mentions if m.role == "bystander"}:
            assert any(meant in (event.valid_from, event.valid_until, event.due) for event in events), mention
    # A day that the log calls certain was given in words, in that item or in one that the fact builds on.
    said = {date.fromisoformat(mention.value) for mention in story.mentions if mention.role == "date"}
    for event in story.events:
        if event.op == "assert" and event.earliest == event.latest:
            assert event.valid_from in said, event
    for item in story.items:
        assert not re.search(
            r"(?i)\b(next|this|last) (mon|tues|wednes|thurs|fri|satur|sun)day\b(?! (of|in) )", text_of(item)
        )
        assert not re.search(r"(?<![\w/])\d\d?/\d\d?/\d\d", text_of(item))


def no_leaks(story):
    ids = [item.item_id for item in story.items]
    assert len(set(ids)) == len(ids) and all(re.fullmatch("[0-9a-f]{16}", each) for each in ids)
    times = [item.at for item in story.items]
    assert times == sorted(set(times)) and story.start <= times[0].date() and times[-1].date() < story.today
    for probe in story.probes:
        if probe.kind != "sound_premise":
            assert not [
                form for form in (probe.answer, *probe.aliases) if len(form) > 2 and has_words(probe.question, form)
            ]
        if probe.kind in DIRECT_KINDS:
            assert len(probe.traps) >= 3 or probe.asked_at.date() < story.today, probe
            assert not [trap for trap in probe.traps if has_words(probe.question, trap.value)], probe


def values_can_be_told_apart(story):
    values = defaultdict(set)
    for row in (*story.facts, *story.mentions):
        values[row.attribute].add(row.value)
    for attribute, found in values.items():
        for one, other in combinations(found if attribute else (), 2):
            assert not has_words(one, other) and not has_words(other, one), (one, other)
    for probe in story.probes:
        assert probe.answer not in [trap.value for trap in probe.traps]
        assert len({trap.value for trap in probe.traps}) == len(probe.traps)
    names = [person.name for person in story.people] + [*values["manager"], *values["partner"], *values["pet"]]
    names.append(story.user.surname)
    assert len({name.casefold() for name in names}) == len(names), names
    assert not {name.lower() for name in names} & set(MONTHS)


def invented_people(story):
    (region,) = [region for region in REGIONS if region.country == story.region]
    for row in (*story.facts, *story.mentions):
        if row.attribute == "city":
            assert row.value in region.cities
        elif row.attribute == "phone":
            assert re.fullmatch(re.escape(region.phone).replace(r"\#", r"\d"), row.value)
        elif row.attribute in ("rent", "grocery_budget"):
            assert row.value.startswith(region.symbol)
    for item in story.items:
        text = text_of(item)
        hosts = re.findall(r"(?:@|https?://)([\w.-]*\w)", text)
        assert all(host.endswith(".example") for host in hosts), hosts
        if item.channel == "tool":
            assert isinstance(json.loads(text), dict | list)
        elif item.channel == "email":
            assert re.match(r"From: .+\nTo: .+\nDate: .+\nSubject: .+\n\n", text), text
        elif item.channel == "chat":
            assert [turn.speaker for turn in item.turns] == ["user", "assistant"] * (len(item.turns) // 2)
            assert 2 <= len(item.turns) <= 8


RULES = (
    answerable,
    evidence_is_real,
    nothing_else_moves_the_truth,
    one_owner,
    dates_mean_one_day,
    no_leaks,
    values_can_be_told_apart,
    invented_people,
)
