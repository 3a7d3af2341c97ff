"""Name as many values of a fact that is left unknown as of any other, so that their number gives nothing away."""

from collections.abc import Iterator

from lifegen.planning.beats import Thread
from lifegen.planning.drafts import Draft
from lifegen.planning.layout import Track, finish
from lifegen.planning.manners import list_options
from lifegen.planning.roles import CHANGES, Role
from lifegen.planning.script import Script
from lifegen.planning.shape import Shape
from lifegen.planning.stage import Stage
from lifegen.planning.veiling import TAKES, add_decoys, parts_in
from lifegen.world.attributes import Attribute

_CROWDED = 10  # With no more filler than this, in per cent, one list stands in for news of several people.
_SHARE_WITH_USUAL_COUNT = 65


def decoys_for_unknowns(script: Script, stage: Stage, shape: Shape) -> Iterator[Track]:
    """Values that are never the user's, for what the script leaves unknown."""
    if not shape.veiled or shape.decoys == 0:
        return
    for attribute in _left_unknown(script):
        if "apart" in stage.catalogue.state_manners.get(attribute.name, ()):
            aside = Script(script.plotline, stage, stage.chapters[0], script.rng.fork("unsettled", attribute.name))
            draft = Draft(aside, stage, Thread(attribute, attribute.pool, False, (), {}), 1)
            # A value that lapsed or was forgotten is named too, and a count of five would give these away.
            counts_itself = attribute not in script.untold and aside.rng.chance(_SHARE_WITH_USUAL_COUNT)
            wanted = max(2, shape.decoys or TAKES - counts_itself)
            if "by_reference" in stage.catalogue.state_manners[attribute.name] and shape.filler_items > _CROWDED:
                add_decoys(draft, wanted)
            else:
                list_options(draft, draft.rng.shuffled(draft.values(wanted)), deciding=False)
            track = finish(aside, stage.supply, draft.thread, 1, draft.slots, {}, ())
            track.thread = None
            yield track


def _left_unknown(script: Script) -> list[Attribute]:
    """What is never told, what lapses with nothing in its place, and what is forgotten."""
    claims, forgetting = [beat.claims["value"] for beat in script.beats], Role.FORGOTTEN
    changed = [claim.value.attribute.name for claim in claims if claim.role in CHANGES]
    lapsing = [thread for thread in script.threads if thread.attribute.lapses_with in changed]
    told = [part.thread for beat in script.beats for part in parts_in(beat)] if lapsing else []
    lapsed = [thread.attribute for thread in lapsing if told.count(thread) == 1]
    forgotten = [claim.value.attribute for claim in claims if claim.role is forgetting and claim.who is None]
    return [*script.untold, *lapsed, *forgotten]
