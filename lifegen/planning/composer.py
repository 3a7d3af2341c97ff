"""Compose one story: cast its plot lines, place their mentions, and only then draw the truth."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta

from attrs import frozen

from lifegen.planning.background import background
from lifegen.planning.beats import Window
from lifegen.planning.casting import Given, NothingFits, cast
from lifegen.planning.conventions import Conventions
from lifegen.planning.decoys import Decoys
from lifegen.planning.layout import Slot, Track
from lifegen.planning.ledger import Ledger
from lifegen.planning.plan import Plan, PlannedItem, Subject, Upheaval
from lifegen.planning.plotline import PlotLine
from lifegen.planning.rehearsal import Rehearsal
from lifegen.planning.roles import CHANGES, Role
from lifegen.planning.schedule import Booking, schedule
from lifegen.planning.shape import Shape
from lifegen.planning.stage import DoesNotFit, Stage
from lifegen.planning.tellings import Place, Settler, Telling
from lifegen.schema.errors import ConfigError
from lifegen.schema.rows import USER
from lifegen.world.catalogue import Catalogue
from lifegen.world.stream import Stream, ids_under

_ATTEMPTS = 400
_ATTEMPTS_PER_LAYOUT = 8
_QUIET_DAYS = 3  # End each chapter, so that its questions follow every item and every change.
_CHANGES_OR_CALLS_OFF = frozenset([*CHANGES, Role.CANCELLED])

Take = Mapping[Slot, Telling]


@frozen(kw_only=True)
class Commission:
    """Which story to compose. Twins have the same `index` and `rng`, and differ in `twin` alone."""

    story_id: str
    twin_story_id: str | None
    index: int
    twin: int
    start: date
    rng: Stream
    catalogue: Catalogue
    conventions: Conventions
    given: Given


def compose(plotlines: Sequence[PlotLine], shape: Shape, *jobs: Commission) -> list[Plan]:
    """One story, or both twins from one casting."""
    job, crowded = jobs[0], False
    for attempt in range(_ATTEMPTS):
        rng = job.rng.fork("plan", attempt)
        layouts = rng.between(*shape.layouts) - shape.may_drop_layouts * (attempt // _ATTEMPTS_PER_LAYOUT)
        bare = _set_stage(shape, job, layouts, rng)
        try:
            stage, tracks = cast(plotlines, job.given, bare.copy(), shape, job.index, rng.fork("cast"))
            count = rng.between(*shape.items)
            items = schedule(tracks, stage, count, shape, rng.fork("schedule"))
        except DoesNotFit as clash:
            crowded |= not isinstance(clash, NothingFits)
            continue
        plans: list[Plan] = []
        for job in jobs:
            twin = plans[0] if plans else None
            if job.twin and job.conventions.twins_always_differ and all(track.takes == 1 for track in tracks):
                # With no other truth to draw, the second twin has the same plot with other values.
                bare.supply.taken |= stage.supply.taken
                with suppress(DoesNotFit):
                    other, recast = cast(plotlines, job.given, bare, shape, job.index, rng.fork("cast"))
                    items = schedule(recast, other, count, shape, rng.fork("schedule"))
                    stage, tracks, twin = other, recast, None
            plans.append(_draw_truth(stage, tracks, items, job, twin, rng.fork("truth")))
        return plans
    if not crowded:
        raise ConfigError(
            "none of the plot lines suits these options: each needs a channel, manner or value that they lack"
        )
    if job.given.scenario:
        raise ConfigError(
            f"the scenario and the plot lines do not fit in {shape.items[1]} items; ask for more items, or leave each "
            "entry some days in which to be told before the next of its attribute"
        )
    raise ConfigError(f"the plot lines do not fit in {shape.items[1]} items; ask for more items or fewer plot lines")


def _set_stage(shape: Shape, job: Commission, layouts: int, rng: Stream) -> Stage:
    conventions = job.conventions
    supply = conventions.supply(rng.pick(job.catalogue.regions))
    relations = (
        *rng.shuffled(conventions.relations)[: conventions.cast_size],
        *conventions.nearby,
        *conventions.colleagues,
    )
    given = job.given
    names = [word for name in (given.name, *(each.subject for each in given.scenario)) if name for word in name.split()]
    supply.reserve([*names, *(each.value for each in given.scenario)])
    drawn = [supply.named(given.name, "user", rng) if given.name else supply.person("user", rng)]
    drawn += [supply.person(relation, rng) for relation in relations]
    user, *others = [person for person in drawn if person is not None]
    length = rng.between(*shape.days) // shape.chapters
    firsts = [job.start + timedelta(number * length) for number in range(shape.chapters)]
    chapters = tuple(Window(first, first + timedelta(length - _QUIET_DAYS - 1)) for first in firsts)
    return Stage(
        user, tuple(others), chapters, supply, layouts, shape.documents, job.catalogue, conventions, shape.manners
    )


def _draw_truth(
    stage: Stage, tracks: list[Track], items: list[Booking], job: Commission, twin: Plan | None, rng: Stream
) -> Plan:
    """What depends on every take is worked out once, and comes from the `twin` if that was drawn first."""
    ids = list(map(ids_under(job.story_id, "item"), range(len(items))))
    places = {slot: Place(ids[n], item.at.date()) for n, item in enumerate(items) for _, slot in item.slots}
    absences = tuple(absence for track in tracks for absence in track.script.absences)
    checkpoints = tuple(chapter.last + timedelta(_QUIET_DAYS) for chapter in stage.chapters)

    subjects = list(twin.subjects if twin else ())
    upheavals = list(twin.upheavals if twin else ())
    values = set(twin.values if twin else ())
    featured: dict[Slot, Telling] = {}
    decoys: dict[Track, Decoys] = {}
    for number, track in enumerate(tracks):
        drawn = rng.shuffled(range(track.takes))[job.twin % track.takes]
        settler = Settler(track, places, absences, stage.supply.region)
        if twin:
            take = settler.settle(drawn)
        else:
            takes = [settler.settle(each) for each in range(track.takes)]
            subjects += _subjects(track, takes, places, checkpoints, job, rng.fork("asking", number))
            if any(beat.claims["value"].role in CHANGES for beat in track.script.beats):
                upheavals += _upheavals(takes)
            values |= settler.values
            take = takes[drawn]
        featured.update(take)
        if track.thread is not None and track.columns is None:
            own = [track.text(part, drawn) for part in track.thread.parts]
            decoys[track] = Decoys(track.script.plotline, track.thread, own, stage, rng.fork("decoys", number))

    ledger = Ledger(job.story_id, job.start)
    planned = []
    for item_id, item in zip(ids, items, strict=True):
        parts: list[Telling | None] = [None] * item.parts
        for part, seat in enumerate(rng.shuffled(range(item.parts))):
            if seat < len(item.slots):
                track, slot = item.slots[seat]
                telling = parts[part] = featured.get(slot) or decoys[track].fill(slot, places[slot], ledger)
                ledger.record(telling)
        planned.append(PlannedItem(item_id, item.at, item.channel, tuple(parts)))

    supply = stage.supply.copy()  # The background takes from it, and a twin's must find it as it was.
    return Plan(
        story_id=job.story_id,
        twin_story_id=job.twin_story_id,
        people=(stage.user, *stage.cast, *stage.guests),
        cast=stage.cast,
        supply=supply,
        chapters=stage.chapters,
        checkpoints=checkpoints,
        absences=absences,
        plotlines=tuple(sorted({track.script.plotline for track in tracks})),
        items=tuple(planned),
        subjects=tuple(subjects),
        entries=tuple(ledger.entries),
        events=tuple(ledger.events),
        background=tuple(background(job.story_id, stage, supply, job.start, rng.fork("background"))),
        catalogue=job.catalogue,
        conventions=job.conventions,
        upheavals=tuple(upheavals),
        values=frozenset(values),
    )


def _upheavals(takes: Sequence[Take]) -> Iterator[Upheaval]:
    changes: dict[tuple[str, int], list[tuple[date, date]]] = {}
    for take in takes:
        told = [
            (telling, claim)
            for telling in take.values()
            if (claim := telling.claims["value"]).role in _CHANGES_OR_CALLS_OFF and claim.who is None
        ]
        called_off = {claim.value for _, claim in told if claim.role not in CHANGES}
        for turn, (telling, claim) in enumerate([pair for pair in told if pair[1].value not in called_off]):
            days = [claim.day or telling.place.day, telling.place.day]
            if "handle" in telling.details:
                # An offer is news of a change only once it is made, which is after any older source.
                days += [each.place.day for each in take.values() if each.place.item_id in telling.sources[-1:]]
            changes.setdefault((claim.attribute.name, turn), []).append((min(days), max(days)))
    for (name, _), spans in changes.items():
        firsts, lasts = zip(*spans, strict=True)
        yield Upheaval(name, Window(min(firsts), max(lasts)), len(spans) == len(takes))


def _subjects(
    track: Track,
    takes: Sequence[Take],
    places: Mapping[Slot, Place],
    checkpoints: Sequence[date],
    job: Commission,
    rng: Stream,
) -> Iterator[Subject]:
    script = track.script
    for thread in script.threads:
        if thread is not track.thread:
            yield Subject(script.plotline, thread.attribute, thread.requests, thread.details)
            continue
        attribute, candidates = thread.attribute, track.candidates
        told_on = [
            places[slot].day.toordinal() for slot in track.slots if slot.value is not None or track.columns is not None
        ]
        asked_on = [day.toordinal() for day in checkpoints]
        holders = {who.name if who else USER: who for who in track.holders or (None,)}
        rehearsals = [Rehearsal(take.values(), holders, attribute.name, candidates) for take in takes]
        for subject, who in holders.items():
            courses = [each.courses[subject] for each in rehearsals]
            questions = tuple(job.conventions.asker(courses, subject == USER, told_on, asked_on, rng))
            yield Subject(script.plotline, attribute, thread.requests, thread.details, candidates, questions, who)
    for attribute in script.untold:
        yield Subject(script.plotline, attribute)
