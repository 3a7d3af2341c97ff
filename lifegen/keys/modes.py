"""Which mode of the `reconcile` task a run of items puts to the test."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from attrs import frozen

from lifegen.planning.roles import Role
from lifegen.planning.tellings import Telling
from lifegen.schema.cases import PROFILE_FIELDS, Mode

_MODES_IN_A_COMPOSITE = 3


@frozen
class Cue:
    """A mention that marks a mode. A `faint` one counts only in a case that holds nothing else."""

    mode: Mode
    roles: tuple[Role, ...]
    attributes: Collection[str] = PROFILE_FIELDS
    wording: str | None = None
    faint: bool = False

    def fits(self, role: Role, attribute: str, wording: str) -> bool:
        return (
            role in self.roles and attribute in self.attributes and self.wording in (None, wording.rpartition(".")[2])
        )


_TOLD = (Role.STATED, Role.ANNOUNCED, Role.RESTATED)

# A mention takes the first row that fits, and a case the first of its mentions' rows. No row names a plot line, so a
# plugin's beats find their mode by their roles.
CUES = (
    Cue("personal_or_project", (Role.SCOPED,), wording="project"),
    Cue("task_or_general", (Role.SCOPED,)),
    Cue("conditional_future", (Role.PENDING,), wording="conditional"),
    Cue("conditional_future", (Role.PENDING,), wording="condition"),
    Cue("uncertain_employment", (Role.PENDING, Role.DECLINED), ("employer", "job_title")),
    Cue("earlier_message", (Role.CORRECTED,), wording="redated"),
    Cue("explicit_correction", (Role.CORRECTED,)),
    Cue("earlier_message", (Role.FORGOTTEN, Role.CANCELLED)),
    Cue("contradictory_evidence", (Role.STALE_RECORD, Role.INJECTED, Role.GUESSED, Role.SARCASTIC)),
    Cue("confirmed_or_not", (Role.RUMOURED, Role.DENIED, Role.CONFIRMED, Role.PENDING, Role.DECLINED)),
    Cue("temporary_or_permanent", _TOLD, ("trip", "temporary_hours", "temporary_pattern")),
    Cue("conditional_future", (Role.HYPOTHETICAL,)),
    Cue("outdated_information", (Role.ECHO,)),
    Cue("earlier_message", (Role.OFFERED,), wording="options", faint=True),
    Cue("confirmed_or_not", (Role.ANNOUNCED, Role.ADVISED, Role.NEARLY), faint=True),
    Cue("outdated_information", (Role.CHANGED, Role.IMPLIED, Role.ENDED), faint=True),
    Cue("temporary_or_permanent", _TOLD, ("illness", "disruption", "guest", "hotel", "visa"), faint=True),
)


def cues_in(tellings: Iterable[Telling | None]) -> set[int]:
    """The rows of `CUES` that the claims about the user fit."""
    return {
        row
        for telling in tellings
        if telling is not None
        for told in telling.claims.values()
        if told.who is None and (row := _first_fit(told.role, told.attribute.name, telling.wording)) is not None
    }


@lru_cache(maxsize=20_000)
def _first_fit(role: Role, attribute: str, wording: str) -> int | None:
    return next((row for row, cue in enumerate(CUES) if cue.fits(role, attribute, wording)), None)


def mode_of(rows: Collection[int], overwritten: Sequence[str]) -> Mode | None:
    """The mode of a case with these cues, or None if it tests none. `overwritten` holds each target's old value."""
    # Filling a few blanks is too slight to count as several updates.
    return _mode_of(frozenset(rows), several=len(overwritten) > (1 if any(overwritten) else 3))


@lru_cache(maxsize=4_000)
def _mode_of(rows: frozenset[int], *, several: bool) -> Mode | None:
    cues = [CUES[row] for row in sorted(rows)]
    clear = [cue.mode for cue in cues if not cue.faint]
    if len(set(clear)) + several >= _MODES_IN_A_COMPOSITE:
        return "composite"
    if clear:
        return clear[0]
    if several:
        return "several_updates"
    return cues[0].mode if cues else None
