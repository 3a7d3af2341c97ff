"""A user's scenario: facts with fixed values and days, which every story tells in its own words."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from attrs import evolve

from lifegen.planning.beats import Part, Thread, Window
from lifegen.planning.drafts import Draft
from lifegen.planning.layout import Track, finish
from lifegen.planning.manners import MANNERS, Step
from lifegen.planning.roles import Role
from lifegen.planning.script import Script
from lifegen.planning.stage import DoesNotFit, Stage
from lifegen.planning.veiling import add_decoys
from lifegen.schema.errors import ConfigError, unknown
from lifegen.schema.own import Happening, alike, containing
from lifegen.schema.rows import Person, ProbeKind
from lifegen.world.catalogue import Catalogue
from lifegen.world.regions import amount
from lifegen.world.stream import Stream

PLOTLINE = "scenario"
DAYS_AFTER = 50
"""How long a story runs on past its scenario's last day, so that there is time to tell of it."""

_UNTRUE = (Role.HYPOTHETICAL, Role.NEARLY, Role.PASSING, Role.ADVISED, Role.SARCASTIC, Role.RUMOURED)
_ROLES = (Role.STATED, Role.CHANGED, Role.RESTATED, Role.ECHO, Role.FORGOTTEN, *_UNTRUE)
# Each manner's role and wording, and how many days after the change it is told.
_TOLD = {
    "stated": (Role.CHANGED, "changed", 1, 9),
    "implied": (Role.IMPLIED, "implied", 1, 25),
    "told_late": (Role.CHANGED, "late", 10, 45),
    "announced": (Role.ANNOUNCED, "announced", -45, -4),
    "apart": (Role.CHANGED, "changed", 1, 9),
    "by_reference": (Role.CHANGED, "changed", 1, 9),
    "conditional": (Role.ANNOUNCED, "announced", -30, -4),
}
_REQUESTS: tuple[ProbeKind, ...] = ("presupposed", "sound_premise")
_RUMOUR_AHEAD = timedelta(12)
_TAKES = 3
_VALUES = 4

Numbered = tuple[int, Happening]


def _threads(scenario: Sequence[Happening]) -> Iterator[list[Numbered]]:
    """The entries of each person's attribute, by day."""
    threads: dict[tuple[str | None, str], list[Numbered]] = {}
    for number, each in sorted(enumerate(scenario, start=1), key=lambda pair: pair[1].on):
        threads.setdefault((each.subject, each.attribute), []).append((number, each))
    return iter(threads.values())


def check_scenario(scenario: Sequence[Happening], catalogue: Catalogue, start: date) -> None:
    """Refuse a scenario that no story could tell, and name the entry at fault."""
    for entries in _threads(scenario):
        held: list[str] = []  # The last is the current value, unless they add up. A forgotten one is empty.
        for place, (number, each) in enumerate(entries):
            problem = _unknown_in(each, catalogue) or _contradiction(each, held, catalogue)
            values = sorted({other.value for _, other in entries[: place + 1]})
            if each.on < start:
                problem = f"it comes before the stories start on {start}; give an earlier start"
            elif place and entries[place - 1][1].on == each.on and not catalogue.attributes[each.attribute].many:
                problem = f"entry {entries[place - 1][0]} tells of the same fact on the same day"
            elif pair := containing(values):
                problem = f"{pair[0]!r} holds {pair[1]!r}, so a reply cannot tell them apart"
            elif each.attribute != "blood_type" and (pair := alike(values)):  # The grader reads a blood type's sign.
                problem = f"{pair[0]!r} and {pair[1]!r} are the same words, so a reply cannot tell them apart"
            if problem:
                raise ConfigError(
                    f"scenario, entry {number} ({each.attribute} = {each.value!r} on {each.on}): {problem}"
                )
            if each.role == Role.FORGOTTEN and catalogue.attributes[each.attribute].many:
                held.clear()
            elif each.role in (None, Role.STATED, Role.CHANGED, Role.FORGOTTEN):
                held.append("" if each.role == Role.FORGOTTEN else each.value)


def _unknown_in(each: Happening, catalogue: Catalogue) -> str | None:
    lasting = [name for name, attribute in catalogue.attributes.items() if not attribute.passing]
    if each.attribute not in lasting:
        passing = each.attribute in catalogue.attributes
        return (
            "a scenario tells of lasting facts, and this one passes"
            if passing
            else unknown("attribute", each.attribute, lasting)
        )
    if each.role not in (None, *_ROLES):
        return unknown("role", str(each.role), _ROLES)
    manners = [
        name for name in _TOLD if name not in MANNERS or name in catalogue.change_manners.get(each.attribute, ())
    ]
    if each.manner not in (None, *manners):
        return f"the manner of a change of {each.attribute} is one of {', '.join(manners)}"
    return None


def _contradiction(each: Happening, held: Sequence[str], catalogue: Catalogue) -> str | None:
    many = catalogue.attributes[each.attribute].many
    is_current, is_true = each.value in (held if many else held[-1:]), each.role in (None, Role.STATED, Role.CHANGED)
    forgets_one = each.role == Role.FORGOTTEN and many and len(held) > 1
    has_none, was_held = not any(held[-1:]), each.value in held and not is_current
    problems = {
        "of another person, a scenario gives values and days alone": each.subject and (each.manner or not is_true),
        "a manner is for a change, and nothing is changed here": each.manner and (many or not is_true),
        "this manner needs an earlier value; add an entry for it": each.manner in ("implied", *MANNERS) and has_none,
        "that is the value already; to mention it again, give role = 'restated'": is_true and is_current,
        f"that is the true value then, so it cannot be {each.role}": each.role in _UNTRUE and is_current,
        "that is not the value then": each.role in (Role.RESTATED, Role.FORGOTTEN) and not is_current,
        "a request to forget names no value, so it cannot pick one of several": forgets_one,
        "only a value that has been replaced can echo": each.role == Role.ECHO and not was_held,
        "a rumour needs an earlier value; add an entry for it": each.role == Role.RUMOURED and has_none,
    }  # fmt: skip
    return next((problem for problem, found in problems.items() if found), None)


def values_drawn(scenario: Sequence[Happening], attribute: str) -> tuple[int, int]:
    """How many values that it does not name a scenario needs for its veiled manners, and how many it takes in all."""
    needed = taken = 0
    for entries in _threads([each for each in scenario if each.attribute == attribute]):
        options = (_TAKES - 1) * sum(each.manner == "apart" for _, each in entries)
        needed += options
        taken += max(options, _VALUES - len({each.value for _, each in entries}))
    return needed, taken


def scenario_tracks(scenario: Sequence[Happening], stage: Stage, rng: Stream) -> Iterator[Track]:
    life = Window(stage.chapters[0].first, stage.chapters[-1].last)
    people: dict[str, Person] = {}
    for entries in _threads(scenario):
        first = entries[0][1]
        attribute, stream = stage.catalogue.attributes[first.attribute], rng.fork(first.subject, first.attribute)
        if first.subject is None:
            stage.claim(attribute, PLOTLINE, changes=True)
        elif first.subject not in people:
            people[first.subject] = stage.supply.named(first.subject, "friend", stream)
            stage.guests.append(people[first.subject])
        who = people.get(first.subject or "")

        script = Script(PLOTLINE, stage, life, stream)
        requests = _REQUESTS if attribute.settled and who is None else ()
        script.threads.append(Thread(attribute, attribute.pool, True, requests, {"species": "pet"}))
        draft = Draft(script, stage, script.threads[0], _TAKES)
        _tell(draft, [each for _, each in entries], who)
        track = finish(
            script, stage.supply, draft.thread, 1, draft.slots, draft.columns, draft.named, (who,) if who else ()
        )
        for slot in track.slots:
            slot.pause = 1
        # A change of its parent would end it, which a question about this thread alone cannot know.
        lapses = any((each.subject, each.attribute) == (first.subject, attribute.lapses_with) for each in scenario)
        forgotten = any(each.role == Role.FORGOTTEN for _, each in entries)
        yield evolve(track, candidates=()) if lapses or forgotten or attribute.many else track

        aside = Draft(Script(PLOTLINE, stage, life, stream.fork("decoys")), stage, draft.thread, 1)
        aside.window, aside.named = life, list(track.candidates)
        add_decoys(aside, _VALUES, spare=True)
        yield evolve(finish(aside.script, stage.supply, aside.thread, 1, aside.slots, {}, ()), thread=None)


def _tell(draft: Draft, entries: Sequence[Happening], who: Person | None) -> None:
    script, attribute = draft.script, draft.attribute
    parts: dict[str, Part] = {}
    old: Part | None = None
    rumoured: Part | None = None
    for each in entries:
        if each.value not in parts:
            parts[each.value] = draft.thread.value()
            draft.columns[parts[each.value]] = [each.value] * _TAKES
        part, role = parts[each.value], Role(each.role or Role.STATED)
        is_true = role in (Role.STATED, Role.CHANGED)
        changes = is_true and not attribute.many and bool(old or each.manner or role is Role.CHANGED)
        if rumoured is not None and (changes or role in (Role.RUMOURED, Role.RESTATED, Role.FORGOTTEN)):
            script.during(script.chapter.first, each.on)
            if rumoured is not part or not changes:
                script.tell(Role.DENIED, rumoured)
                draft.keep(len(script.beats) - 1)
                rumoured = None
        if changes:
            _tell_change(draft, each, part, old, who, confirms=rumoured is part)
            rumoured = None
        else:
            script.during(each.on, each.on)
            if role is Role.FORGOTTEN:
                script.tell(role, part, "forget.fact", silent=True)
            else:
                comes_true = (other.on for other in entries if other.value == each.value and other.on > each.on)
                day = next(comes_true, each.on + _RUMOUR_AHEAD) if role is Role.RUMOURED else None
                script.tell(Role.OTHER_PERSON if who else role, part, who=who, day=day)
            draft.keep(len(script.beats) - 1)
        old = part if is_true else None if role is Role.FORGOTTEN else old
        rumoured = part if role is Role.RUMOURED else rumoured


def _tell_change(
    draft: Draft, each: Happening, part: Part, old: Part | None, who: Person | None, *, confirms: bool
) -> None:
    script, manner = draft.script, each.manner or "stated"
    role, wording, least, most = _TOLD[manner]
    if who or confirms:
        role, wording = (Role.OTHER_PERSON, "other_changed") if who else (Role.CONFIRMED, "confirmed")
        manner, least, most = "stated", 1, 9
    script.during(each.on + timedelta(least), each.on + timedelta(most))
    # A rising attribute's own wordings speak of a rise.
    falls = (
        old
        and draft.attribute.rising
        and draft.attribute.type == "money"
        and amount(each.value) < amount(draft.columns[old][0])
    )
    tags = (f"manner:{manner}",)
    beat = script.tell(role, part, f"any.{wording}" if falls else wording, who=who, day=each.on, tags=tags)
    if manner not in MANNERS:
        draft.keep(len(script.beats) - 1)
        return

    # The manner draws its takes as ever, and the story keeps the one in which the scenario's value wins.
    first = len(draft.slots)
    draft.make_way_for(beat)
    draft.next_value = each.value
    MANNERS[manner](draft, Step(part, beat, old, False, tags))
    if each.value not in draft.columns[part]:
        raise DoesNotFit
    take = draft.columns[part].index(each.value)
    for slot in draft.slots[first:]:
        slot.beats = {0: slot.beats[take]}
    draft.columns[part] = [each.value] * _TAKES
