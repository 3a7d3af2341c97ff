"""Name as many values of a fact that is left unknown as of any other, so that their number gives nothing away."""

from collections.abc import Iterator

from attrs import evolve

from lifegen.planning.beats import Thread
from lifegen.planning.drafts import Draft
from lifegen.planning.layout import Track, finish
from lifegen.planning.manners import list_options
from lifegen.planning.roles import CHANGES, Role
from lifegen.planning.script import Script
from lifegen.planning.shape import Shape
from lifegen.planning.stage import Stage
from lifegen.planning.veiling import TAKES, add_decoys, parts_in

_CROWDED = 10  # With no more filler than this, in per cent, one list stands in for news of several people.
_SHARE_WITH_USUAL_COUNT = 65


def decoys_for_unknowns(script: Script, stage: Stage, shape: Shape) -> Iterator[Track]:
    """Values that are never the user's, for what the script leaves unknown."""
    told = [part.thread for beat in script.beats for part in parts_in(beat)]
    changed = [
        beat.claims["value"].value.attribute.name for beat in script.beats if beat.claims["value"].role in CHANGES
    ]
    lapsed = [
        each.attribute for each in script.threads if each.attribute.lapses_with in changed and told.count(each) == 1
    ]
    claims = [beat.claims["value"] for beat in script.beats]
    forgotten = [claim.value.attribute for claim in claims if claim.role is Role.FORGOTTEN and claim.who is None]
    for attribute in (*script.untold, *lapsed, *forgotten):
        if shape.veiled and shape.decoys != 0 and "apart" in stage.catalogue.state_manners.get(attribute.name, ()):
            aside = Script(script.plotline, stage, stage.chapters[0], script.rng.fork("unsettled", attribute.name))
            draft = Draft(aside, stage, Thread(attribute, attribute.pool, False, (), {}), 1)
            # A value that lapsed or was forgotten is named too, and a count of five would give these away.
            counts_itself = attribute not in script.untold and aside.rng.chance(_SHARE_WITH_USUAL_COUNT)
            wanted = max(2, shape.decoys or TAKES - counts_itself)
            if "by_reference" in stage.catalogue.state_manners[attribute.name] and shape.filler_items > _CROWDED:
                add_decoys(draft, wanted)
            else:
                list_options(draft, draft.rng.shuffled(draft.values(wanted)), deciding=False)
            yield evolve(finish(aside, stage.supply, draft.thread, 1, draft.slots, {}, ()), thread=None)
