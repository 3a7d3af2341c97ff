"""Pick plot lines that fit together, and have each write its script."""

from collections.abc import Sequence
from itertools import islice

from attrs import frozen

from lifegen.planning import rounds
from lifegen.planning.layout import Track
from lifegen.planning.plotline import PlotLine
from lifegen.planning.scenarios import scenario_tracks
from lifegen.planning.script import Script
from lifegen.planning.shape import Pick, Shape
from lifegen.planning.stage import DoesNotFit, Stage
from lifegen.planning.unknowns import decoys_for_unknowns
from lifegen.planning.veiling import tell_in_manners
from lifegen.schema.own import Happening
from lifegen.world.stream import Stream


class NothingFits(DoesNotFit):
    """No plot line could be written at all, so more items would not help."""


@frozen
class Given:
    """What the user wants in every story. Of each tuple of plot lines, it tells one."""

    name: str | None = None
    scenario: tuple[Happening, ...] = ()
    plotlines: tuple[tuple[PlotLine, ...], ...] = ()


def cast(
    plotlines: Sequence[PlotLine], given: Given, stage: Stage, shape: Shape, index: int, rng: Stream
) -> tuple[Stage, list[Track]]:
    """The tracks of one story, and the stage as they leave it."""
    # Each holds as many tickets as its weight, and queues by the lowest.
    tickets = iter(rng.units(), None)
    waiting = sorted(
        [each for each in plotlines if each.weight > 0], key=lambda each: min(islice(tickets, each.weight))
    )
    tracks = list(scenario_tracks(given.scenario, stage, rng.fork("scenario"))) if given.scenario else []
    for number, choices in enumerate(given.plotlines):
        stream = rng.fork("own", number)
        stage.layouts_left += 1
        tracks += _write(stream.weighted({each: each.weight for each in choices}), stage, shape, None, stream)
    for pick in _lineup(plotlines, shape, index, rng):
        # Those named go first. The rest stand in when none of those is allowed or fits.
        named = [each for each in waiting if each.name in pick.names] if pick.names else []
        for plotline in dict.fromkeys([*named, *waiting]):
            waiting.remove(plotline)
            trial = stage.copy()
            try:
                tracks += _write(plotline, trial, shape, pick.variant, rng.fork(plotline.name))
            except DoesNotFit:
                continue
            stage = trial
            break
    if not tracks:
        raise NothingFits
    if any(each.name == rounds.PLOTLINE for each in plotlines):
        tracks += [rounds.round_of_news(stage, rng.fork("round", number)) for number in range(shape.rounds)]
    return stage, tracks


def _lineup(plotlines: Sequence[PlotLine], shape: Shape, index: int, rng: Stream) -> Sequence[Pick]:
    if shape.lineups:
        return shape.lineups[index % len(shape.lineups)][: shape.plotlines[1]]
    count = rng.between(*shape.plotlines)
    changes = min(count, rng.between(*shape.changes))
    any_change = Pick(tuple(each.name for each in plotlines if each.changes))
    return [*shape.anchors, *[any_change] * changes][:changes] + [Pick(())] * (count - changes)


def _write(plotline: PlotLine, stage: Stage, shape: Shape, variant: str | None, rng: Stream) -> list[Track]:
    chapters, times = stage.chapters, shape.episodes.get(plotline.name)
    # With one chapter and no other draw to come, the stream need not be seeded.
    if plotline.changes or (len(chapters) == 1 and not times):
        chosen = [chapters[0]]
    else:
        one = rng.pick(chapters)
        chosen = [chapter for chapter in chapters if chapter is one or (plotline.repeats and rng.chance(70))]
    if times:
        chosen = [chapter for chapter in chosen for _ in range(rng.between(*times))]
    tracks = []
    for episode, chapter in enumerate(chosen):
        script = Script(plotline.name, stage, chapter, rng.fork(episode), variant)
        plotline.write(script)
        tracks += [tell_in_manners(script, stage, shape), *decoys_for_unknowns(script, stage, shape)]
    return tracks
