"""The rows of the `reconcile` task. docs/tasks.md has the rules."""

from datetime import date
from typing import Literal, get_args

from attrs import field, frozen

Mode = Literal[
    "temporary_or_permanent",
    "explicit_correction",
    "contradictory_evidence",
    "conditional_future",
    "earlier_message",
    "several_updates",
    "task_or_general",
    "outdated_information",
    "personal_or_project",
    "uncertain_employment",
    "confirmed_or_not",
    "composite",
]
MODES: tuple[Mode, ...] = get_args(Mode)

PROFILE_FIELDS = (
    "city", "rent", "grocery_budget", "bank", "internet_provider", "gym",
    "employer", "job_title", "manager", "team", "office", "work_email", "work_pattern", "free_hours",
    "diet", "allergy", "blood_type", "birthday", "phone", "marital_status", "pet",
    "goal", "hot_drink", "notes_app", "font",
)  # fmt: skip


@frozen(slots=False)
class Case:
    """A profile, some new items, and the profile that they leave on `today`. An unknown value is empty."""

    story_id: str
    case_id: str
    mode: Mode
    step: int
    today: date
    item_ids: tuple[str, ...]
    before: dict[str, str] = field(hash=False)
    after: dict[str, str] = field(hash=False)

    def __getattribute__(self, name: str) -> object:
        # A profile is handed out as a copy, since code that updates one in place would otherwise change the key.
        value = object.__getattribute__(self, name)
        return dict(value) if name in ("before", "after") else value

    @property
    def targets(self) -> tuple[str, ...]:
        """The fields that must change. All others are protected."""
        before = self.before
        return tuple(name for name, value in self.after.items() if value != before[name])
