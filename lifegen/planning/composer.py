"""Compose one story: cast its plot lines, place their mentions, and only then draw the truth."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta

from attrs import frozen

from lifegen.planning.asking import Rehearsal, fair_questions
from lifegen.planning.background import background
from lifegen.planning.beats import Window
from lifegen.planning.casting import cast
from lifegen.planning.decoys import Decoys
from lifegen.planning.layout import Slot, Track
from lifegen.planning.ledger import Ledger
from lifegen.planning.plan import Plan, PlannedItem, Subject
from lifegen.planning.plotline import PlotLine
from lifegen.planning.schedule import Booking, schedule
from lifegen.planning.shape import Shape
from lifegen.planning.stage import DoesNotFit, Stage
from lifegen.planning.tellings import Place, Telling, settle
from lifegen.schema.errors import ConfigError
from lifegen.world.regions import REGIONS
from lifegen.world.stream import Stream, opaque_id
from lifegen.world.values import Supply

_ATTEMPTS = 400
_ATTEMPTS_PER_LAYOUT = 8
_QUIET_DAYS = 3  # End each chapter, so that its questions follow every item and every change.
_RELATIONS = ("sister", "brother", "cousin", "cousin", "aunt", "uncle", "friend", "friend", "old friend")
_CAST_SIZE = 6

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


def compose(plotlines: Sequence[PlotLine], shape: Shape, job: Commission) -> Plan:
    for attempt in range(_ATTEMPTS):
        rng = job.rng.fork("plan", attempt)
        layouts = rng.between(*shape.layouts) - shape.may_drop_layouts * (attempt // _ATTEMPTS_PER_LAYOUT)
        try:
            stage, tracks = cast(plotlines, _set_stage(shape, job, layouts, rng), shape, job.index, rng.fork("cast"))
            items = schedule(tracks, stage.chapters, rng.between(*shape.items), shape, rng.fork("schedule"))
        except DoesNotFit:
            continue
        return _draw_truth(stage, tracks, items, job, rng.fork("truth"))
    raise ConfigError(f"the plot lines do not fit in {shape.items[1]} items; ask for more items or fewer plot lines")


def _set_stage(shape: Shape, job: Commission, layouts: int, rng: Stream) -> Stage:
    supply = Supply(rng.pick(REGIONS))
    drawn = [supply.person(relation, rng) for relation in ("user", *rng.shuffled(_RELATIONS)[:_CAST_SIZE])]
    user, *others = [person for person in drawn if person is not None]
    length = rng.between(*shape.days) // shape.chapters
    firsts = [job.start + timedelta(number * length) for number in range(shape.chapters)]
    chapters = tuple(Window(first, first + timedelta(length - _QUIET_DAYS - 1)) for first in firsts)
    return Stage(user, tuple(others), chapters, supply, layouts, shape.documents)


def _draw_truth(stage: Stage, tracks: list[Track], items: list[Booking], job: Commission, rng: Stream) -> Plan:
    ids = [opaque_id(job.story_id, "item", number) for number in range(len(items))]
    places = {slot: Place(ids[n], item.at.date()) for n, item in enumerate(items) for _, slot in item.slots}
    absences = tuple(absence for track in tracks for absence in track.script.absences)
    checkpoints = tuple(chapter.last + timedelta(_QUIET_DAYS) for chapter in stage.chapters)

    subjects: list[Subject] = []
    featured: dict[Slot, Telling] = {}
    decoys: dict[Track, Decoys] = {}
    for number, track in enumerate(tracks):
        takes = [settle(track, take, places, absences) for take in range(track.takes)]
        subjects += _subjects(track, takes, places, checkpoints, job, rng.fork("asking", number))
        drawn = rng.shuffled(range(track.takes))[job.twin % track.takes]
        featured.update(takes[drawn])
        if track.thread is not None:
            own = [track.text(part, drawn) for part in track.thread.parts]
            decoys[track] = Decoys(track.script.plotline, track.thread, own, stage.cast, rng.fork("decoys", number))

    ledger = Ledger(job.story_id, job.start)
    planned = []
    for item_id, item in zip(ids, items, strict=True):
        parts: list[Telling | None] = []
        for seat in rng.shuffled([*item.slots, *[None] * (item.parts - len(item.slots))]):
            telling = seat and (featured.get(seat[1]) or decoys[seat[0]].fill(seat[1], places[seat[1]], ledger))
            if telling is not None:
                ledger.record(telling)
            parts.append(telling)
        planned.append(PlannedItem(item_id, item.at, item.channel, tuple(parts)))

    return Plan(
        story_id=job.story_id,
        twin_story_id=job.twin_story_id,
        people=(stage.user, *stage.cast, *stage.guests),
        cast=stage.cast,
        supply=stage.supply,
        chapters=stage.chapters,
        checkpoints=checkpoints,
        absences=absences,
        plotlines=tuple(sorted({track.script.plotline for track in tracks})),
        items=tuple(planned),
        subjects=tuple(subjects),
        entries=tuple(ledger.entries),
        events=tuple(ledger.events),
        background=tuple(background(job.story_id, stage, job.start, rng.fork("background"))),
    )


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
        candidates = tuple(track.values[thread])
        told_on = [places[slot].day for slot in track.slots if slot.value is not None]
        rehearsals = [_rehearse(take, job) for take in takes]
        questions = fair_questions(thread.attribute.name, candidates, rehearsals, told_on, checkpoints, rng)
        yield Subject(script.plotline, thread.attribute, thread.requests, thread.details, candidates, tuple(questions))
    yield from (Subject(script.plotline, attribute) for attribute in script.untold)


def _rehearse(take: Take, job: Commission) -> Rehearsal:
    ledger = Ledger(job.story_id, job.start)
    for telling in take.values():
        ledger.record(telling)
    day_of = {telling.place.item_id: telling.place.day for telling in take.values()}
    return Rehearsal([(day_of[event.item_id], event) for event in ledger.events])
