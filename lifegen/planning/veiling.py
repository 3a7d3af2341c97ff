"""Retell a script's thread in veiled manners. Plot lines know nothing of this, so every one of them gains by it."""

from collections.abc import Iterator, Sequence

from lifegen.planning.beats import Beat, Claim, Follows, Known, Near, Part, Thread
from lifegen.planning.drafts import Draft
from lifegen.planning.layout import Track, finish, lay_out
from lifegen.planning.manners import MANNERS, Step
from lifegen.planning.roles import CHANGES, RULES, Effect, Role
from lifegen.planning.script import Script
from lifegen.planning.shape import Shape
from lifegen.planning.stage import DoesNotFit, Stage
from lifegen.schema.config import PLAIN_MANNERS, VEILED_MANNERS

_WEIGHTS = {"apart": 40, "by_reference": 22, "conditional": 24, "through_another": 45, "relative": 80}
_STATE_WEIGHTS = {"apart": 30, "by_reference": 70}
TAKES = 4
_SHARE_OF_OLD_VEILED = 25


def tell_in_manners(script: Script, stage: Stage, shape: Shape) -> Track:
    """The script's track, in the manners that the shape allows."""
    only_veiled = bool(shape.manners) and set(shape.manners).isdisjoint(PLAIN_MANNERS)
    must = only_veiled or shape.veiled == 100
    may = shape.decoys != 0 and not (shape.manners and set(shape.manners).isdisjoint(VEILED_MANNERS))
    changing = [part.thread for beat in script.beats if _role(beat) in CHANGES and (part := _own_part(beat))]
    threads = [each for each in script.threads if each.laid_out and each.size] + changing * must

    track = None
    # People often weigh a change, and seldom have a reason to list what they already have.
    share = shape.veiled if changing else shape.veiled // 2
    if threads and may and (must or (share and script.rng.chance(share))):
        track = _veil(script, stage, threads[0], shape)
    if track is None:
        # Where every asked fact must be veiled, one that cannot be is told and not asked about.
        stage.layouts_left += must and any(each.laid_out for each in threads)
        track = lay_out(script, stage.supply, shape.decoys, asked=not must)
    for beat in track.beats if shape.manners else ():
        manners = [tag.removeprefix("manner:") for tag in beat.tags if tag.startswith("manner:")]
        if _role(beat) is not Role.STATED and not set(manners) <= set(shape.manners):
            raise DoesNotFit
    return track


def _role(beat: Beat) -> Role:
    return beat.claims["value"].role


def _own_part(beat: Beat) -> Part | None:
    claim = beat.claims["value"]
    return claim.value if isinstance(claim.value, Part) and claim.who is None else None


def _veil(script: Script, stage: Stage, thread: Thread, shape: Shape) -> Track | None:
    beats = list(script.beats)
    held = _held_in_turn(beats, thread)
    if not held or not _can_hide(held[-1], beats):
        return None
    first, *later = held
    changes = [beat for beat in later if _can_hide(beat, beats)]
    # Nobody stays in a job that has ended.
    ended = any(_role(beat) is Role.ENDED for beat in beats)
    may_stay = not ended and all(_is_spare(beat) for beat in beats[beats.index(held[-1]) + 1 :])
    manners = _manners(first, changes, may_stay and len(changes) == len(later), beats, script, stage, shape)
    if not manners:
        return None

    wanted = TAKES if shape.decoys is None else shape.decoys + 1
    draft = Draft(script, stage, thread, 3 if "conditional" in manners.values() else wanted)
    hidden = [_own_part(beat) for beat in manners]
    for number, beat in enumerate(beats):
        part = _own_part(beat)
        draft.make_way_for(beat)
        if beat in manners:
            assert part is not None
            old = _own_part(held[held.index(beat) - 1]) if beat is not first else None
            if manners[beat] in ("relative", "conditional"):
                add_decoys(draft, wanted - 2 * (manners[beat] == "conditional"))
            tags = (f"manner:{manners[beat]}",) if beat is not first or not later else ()
            MANNERS[manners[beat]](draft, Step(part, beat, old, may_stay and beat is held[-1] and bool(later), tags))
        elif part not in hidden or beat.silent:
            for named in parts_in(beat):
                if named.thread is thread and named not in draft.columns:
                    draft.columns[named] = draft.values(1) * draft.takes
            # An echo says that the value is gone, which is not so in a take where it stays.
            if not (draft.stays and _is_spare(beat)):
                draft.keep(number)
    add_decoys(draft, wanted)
    return finish(script, stage.supply, thread, draft.takes, draft.slots, draft.columns, draft.named)


def _held_in_turn(beats: Sequence[Beat], thread: Thread) -> list[Beat]:
    """The beats that give the user a value of the thread which is never taken back."""
    own = [beat for beat in beats if (part := _own_part(beat)) and part.thread is thread]
    void = [_own_part(beat) for beat in own if _role(beat) in (Role.CANCELLED, Role.MISTYPED)]
    opening = (Role.STATED, Role.CONFIRMED, *CHANGES)
    return [
        beat
        for beat in own
        if _own_part(beat) not in void
        if _role(beat) in opening or (_role(beat) is Role.CORRECTED and beat.claims["value"].day is None)
    ]


def parts_in(beat: Beat) -> Iterator[Part]:
    for value in (claim.value for claim in beat.claims.values()):
        if not isinstance(value, Known):
            yield value.parent if isinstance(value, Follows) else value


def _is_spare(beat: Beat) -> bool:
    """Whether the story holds without it: an echo in a chat, or the correction of a day."""
    claim = beat.claims["value"]
    return beat.channel == "chat" and (
        claim.role is Role.ECHO or (claim.role is Role.CORRECTED and claim.day is not None)
    )


def _can_hide(beat: Beat, beats: Sequence[Beat]) -> bool:
    """Whether nothing but spare beats names this one's value, or leans on it."""
    claim, number = beat.claims["value"], beats.index(beat)
    usual = claim.role in CHANGES if claim.day else claim.role is Role.STATED
    if not usual or len(beat.claims) > 1 or claim.until or claim.due or beat.channel != "chat":
        return False
    if isinstance(claim.day, Near) and claim.day.beat != number:
        return False
    for other in beats:
        days = [day for each in other.claims.values() for day in (each.day, each.until, each.due)]
        leans = other.basis is beat or any(isinstance(day, Near) and day.beat == number for day in days)
        silent = other.silent and RULES[_role(other)].effect is Effect.NONE
        if other is not beat and (leans or (claim.value in list(parts_in(other)) and not (_is_spare(other) or silent))):
            return False
    return True


def _manners(
    first: Beat,
    changes: Sequence[Beat],
    may_stay: bool,
    beats: Sequence[Beat],
    script: Script,
    stage: Stage,
    shape: Shape,
) -> dict[Beat, str]:
    """The manner of each beat that is to be veiled."""
    attribute, rng = first.claims["value"].value.attribute, script.rng
    takes = TAKES if shape.decoys is None else shape.decoys + 1
    for_state = stage.catalogue.state_manners.get(attribute.name, ()) if _can_hide(first, beats) else ()
    for_change = stage.catalogue.change_manners.get(attribute.name, ())
    possible = {
        "by_reference": len(stage.free_to_hold(attribute, near=attribute.depends_on("city"))) >= takes,
        "conditional": may_stay and takes > 2 and stage.documents,
        "through_another": "apart" in for_state and stage.documents,
    }

    def draw(suited: Sequence[str]) -> str | None:
        allowed = [each for each in suited if possible.get(each, True) and each in (shape.manners or suited)]
        return (
            rng.weighted({each: (_WEIGHTS if changes else _STATE_WEIGHTS)[each] for each in allowed})
            if allowed
            else None
        )

    manner = draw(for_change if changes else for_state)
    if manner is None:
        return {}
    if not changes:
        return {first: manner}
    # A chain keeps to one manner where it can. People's values and a condition serve once.
    once = {"by_reference": changes[0], "conditional": changes[-1]}.get(manner)
    manners = {beat: manner if once in (None, beat) else "apart" for beat in changes}
    echoed = any(_role(beat) is Role.ECHO and _own_part(beat) == _own_part(first) for beat in beats)
    old_too = "apart" in for_state and attribute.name != "diet" and not echoed and rng.chance(_SHARE_OF_OLD_VEILED)
    return manners | ({first: "apart"} if old_too or manner == "through_another" else {})


def add_decoys(draft: Draft, wanted: int, *, spare: bool = False) -> None:
    """Name other values, until there are as many as are `wanted`. If they are `spare`, the pool may run dry first."""
    while len(draft.named) < wanted:
        try:
            (value,) = draft.values(1)
        except DoesNotFit:
            if spare:
                return
            raise
        if draft.stage.free_to_hold(draft.attribute):
            draft.tell_of(draft.stage.holders(draft.attribute, 1, draft.rng)[0], value)
        else:
            draft.lead("passing", {"value": Claim(Role.PASSING, Known(draft.attribute, value))}, "chat")
