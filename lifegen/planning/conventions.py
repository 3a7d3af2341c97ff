"""The choices of planning in which editions differ."""

from collections.abc import Mapping

from attrs import frozen

from lifegen.planning.asking import Asker, fair_questions
from lifegen.schema.rows import Channel
from lifegen.world.values import Supply


@frozen(kw_only=True)
class Conventions:
    supply: type[Supply]
    relations: tuple[str, ...]  # The cast is `cast_size` of these,
    cast_size: int
    nearby: tuple[str, ...] = ()  # and all of these, who live where the user does,
    colleagues: tuple[str, ...] = ()  # and of these, of whom no fact is told.
    filler_channels: Mapping[Channel, int]  # weights
    gossip: int  # per cent of filler that tells of untracked people,
    gossip_about: tuple[str, ...]  # and of what. None depends on another, so any mix makes a coherent bystander.
    leeway: int = 0  # Days kept free beside a change at work, so that it can miss a weekend or a holiday.
    days_bind_beats: bool = False  # A change on a fixed day is told on the right side of that day.
    shares_dependants: bool = False  # A move and a new job may share a life, which then tells of no office.
    asker: Asker = fair_questions
    further_moves: int = 0  # The most times that an appointment is moved again.
    decoy_keeps_role: bool = False  # A value that is a relative's is never the user's daydream as well.
    twins_always_differ: bool = False
    checks_decoys: bool = False  # Other people's facts get checks, even those that only stand in the way.
    unchecked_states: tuple[str, ...] = ()  # Too fleeting for the text to determine that a memory must keep them.
    profile_starts_full: bool = False  # `reconcile` begins with the standing values, and so tests their change.
