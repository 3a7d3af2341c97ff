"""The rows of the `read` task."""

from attrs import frozen


@frozen
class Read:
    """A question on a correct passport."""

    story_id: str
    read_id: str
