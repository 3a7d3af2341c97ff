"""The rows of the `reconcile` task."""

from attrs import frozen


@frozen
class Case:
    """A profile, some new items, and the profile that they should lead to."""

    story_id: str
    case_id: str
