"""A SQLite store under test. Run it with: pytest examples/test_store.py"""

import sqlite3

from lifegen.testing import check_store


class SqliteStore:
    def __init__(self):
        self.db = sqlite3.connect(":memory:")
        self.db.execute("CREATE TABLE facts (id PRIMARY KEY, subject, attribute, value, first_day, last_day)")

    def apply(self, edit):
        if edit.op == "delete":
            self.db.execute("DELETE FROM facts WHERE id = ?", [edit.entry_id])
        else:
            days = str(edit.valid_from or "0001-01-01"), str(edit.valid_until or "9999-12-31")
            row = edit.entry_id, edit.subject, edit.attribute, edit.value, *days
            self.db.execute("REPLACE INTO facts VALUES (?, ?, ?, ?, ?, ?)", row)

    def value(self, subject, attribute, on):
        query = "SELECT value FROM facts WHERE subject = ? AND attribute = ? AND ? BETWEEN first_day AND last_day"
        row = self.db.execute(query, [subject, attribute, str(on)]).fetchone()
        return row[0] if row else None

    def close(self):
        self.db.close()


def test_the_store_keeps_every_life_straight():
    check_store(SqliteStore)
