"""A correct store, and eight with one bug each."""

from datetime import date, timedelta

from attrs import evolve


class DictStore:
    def __init__(self):
        self.entries = {}

    def apply(self, edit):
        if edit.op == "delete":
            self.entries.pop(edit.entry_id, None)
        else:
            self.entries[edit.entry_id] = edit

    def value(self, subject, attribute, on):
        """The newest entry wins, which hides more bugs than the oldest would."""
        held = [edit for edit in self.entries.values() if self.is_about(edit, subject, attribute)]
        return next((edit.value for edit in reversed(held) if edit.entry.holds_on(on)), None)

    def is_about(self, edit, subject, attribute):
        return (edit.subject, edit.attribute) == (subject, attribute)


class NoDelete(DictStore):
    def apply(self, edit):
        if edit.op != "delete":
            super().apply(edit)


class OldValueLeftOpen(DictStore):
    def apply(self, edit):
        super().apply(evolve(edit, valid_until=None) if edit.op == "update" else edit)


class HistoryErased(DictStore):
    def apply(self, edit):
        super().apply(evolve(edit, op="delete") if edit.op == "update" and edit.valid_until else edit)


class EndOneDayOut(DictStore):
    def apply(self, edit):
        super().apply(evolve(edit, valid_until=edit.valid_until and edit.valid_until + timedelta(1)))


class PlanAppliedEarly(DictStore):
    """Its clock stands at 1 June, and a value that starts later counts from then."""

    def apply(self, edit):
        super().apply(evolve(edit, valid_from=edit.valid_from and min(edit.valid_from, date(2027, 6, 1))))


class CancelledPlanKept(DictStore):
    """Ignores a delete only if it goes with the reopening of the old value."""

    deleted = reopened = None

    def apply(self, edit):
        super().apply(edit)
        if edit.op == "delete":
            self.deleted = edit
        elif edit.op == "update" and edit.valid_until is None:
            self.reopened = edit
        if self.deleted and self.reopened and self.deleted.item_id == self.reopened.item_id:
            self.entries[self.deleted.entry_id] = self.deleted


class SubjectsMixed(DictStore):
    def is_about(self, edit, subject, attribute):
        return edit.attribute == attribute


class CorrectionKeptAsHistory(DictStore):
    """Closes a mistyped value when its correction comes, and deletes all else as it should."""

    deleted = None

    def apply(self, edit):
        super().apply(edit)
        wrong = self.deleted
        if edit.op == "delete":
            self.deleted = edit
        elif wrong and (wrong.item_id, wrong.attribute) == (edit.item_id, edit.attribute) and edit.op == "add":
            self.entries[wrong.entry_id] = evolve(wrong, valid_until=date(2027, 1, 31))


PLANTED = (
    NoDelete,
    OldValueLeftOpen,
    HistoryErased,
    EndOneDayOut,
    PlanAppliedEarly,
    CancelledPlanKept,
    SubjectsMixed,
    CorrectionKeptAsHistory,
)
