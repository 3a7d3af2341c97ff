"""The `write` task's memory, and the correct edits to it."""

from attrs import frozen


@frozen
class Edit:
    """One correct operation on the passport, called for by an item."""

    story_id: str
    item_id: str
