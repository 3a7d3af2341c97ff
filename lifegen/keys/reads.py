"""The questions of the `read` task, each on the correct passport of some day in the story."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from lifegen.keys.read_queries import NothingToAsk, Queries, Query
from lifegen.planning.plan import Plan
from lifegen.render.bank import Bank
from lifegen.render.expand import expand_in
from lifegen.schema.passport import Edit, PassportEntry
from lifegen.schema.reads import Read, ReadKind
from lifegen.schema.rows import USER
from lifegen.world.stream import Stream, ids_under

# Each read carries a whole passport. So only a story with no decoy layouts, and hence few probes, gets the full set.
_FULL_SET = 44
_SAMPLE = 13
_ITEMS_FOR_A_FULL_SET = 20
_DRAWS = 5  # that fail in a row before a kind is given up
_MOST_OF_A_KIND: dict[ReadKind, int] = {"overdue": 4, "gap": 4, "booked_change": 4, "still_holds": 5}


def reads_of(plan: Plan, bank: Bank, rng: Stream, edits: Sequence[Edit]) -> list[Read]:
    queries = Queries(plan, edits, rng.fork("queries"))
    laid_out = any(subject.candidates for subject in plan.subjects)
    count = _SAMPLE if laid_out or len(plan.items) < _ITEMS_FOR_A_FULL_SET else _FULL_SET
    words, read_id = _Words(bank, rng.fork("words")), ids_under(plan.story_id, "read")
    return [
        Read(
            plan.story_id,
            read_id(number),
            kind,
            query.today,
            queries.memory(query.today),
            words.question(query),
            words.answer(query),
            query.entry.subject if query.entry else USER,
            query.entry.attribute if query.entry else "reminder",
        )
        for number, (kind, query) in enumerate(rng.shuffled(_draw(queries, count, rng)))
    ]


def _draw(queries: Queries, count: int, rng: Stream) -> Iterator[tuple[ReadKind, Query]]:
    """Take the kinds in turn, until there are `count` questions or the story has no more."""
    seen: set[object] = set()
    # Without these, some seeds would have no question of the kind. With one in every story, "none" would be a safe bet.
    if rng.chance(50 if count == _FULL_SET else 10):
        with suppress(NothingToAsk):
            yield "overdue", queries.nothing_overdue()
            count -= 1
    waiting = [(kind, draw, 1) for kind, draw in rng.shuffled(queries.kinds.items())]
    while waiting and len(seen) < count:
        kind, draw, turn = waiting.pop(0)
        for _ in range(_DRAWS):
            try:
                query = draw()
            except NothingToAsk:
                continue
            # With one entry to choose from, copying it out would pass.
            if (gist := _gist(query)) not in seen and len(queries.memory(query.today)) > 1:
                seen.add(gist)
                yield kind, query
                if turn != _MOST_OF_A_KIND.get(kind):
                    waiting.append((kind, draw, turn + 1))
                break


def _gist(query: Query) -> object:
    """What two questions share if they are the same but for their words, or for a `today` that does not matter."""
    entries = frozenset([entry.id for entry in (query.entry, query.other) if entry])
    if query.section == "whose":
        return query.section, entries
    timeless = query.section in ("value", "came_first", "days_between")
    return query.section, entries, query.day, None if timeless else query.today


class _Words:
    def __init__(self, bank: Bank, rng: Stream) -> None:
        self._bank = bank
        self._rng = rng

    def question(self, query: Query) -> str:
        variables = self._parts(query.entry) if query.entry else {}
        if query.day is not None:
            variables["day"] = day = self._day(query.day)
            variables["when"] = self._phrase("today") if query.day == query.today else self._phrase("on", day=day)
        elif query.entry is not None:
            variables["entry"] = self._phrase("entry", **variables)
        if query.other is not None:
            variables["other"] = self._phrase("entry", **self._parts(query.other))
        return expand_in(self._bank, self._rng.pick(self._bank.wordings(f"read.{query.section}")), variables, self._rng)

    def answer(self, query: Query) -> str:
        if query.answer is None or isinstance(query.answer, bool):
            return self._phrase({None: "none", True: "yes", False: "no"}[query.answer])
        return str(query.answer)

    def _parts(self, entry: PassportEntry) -> dict[str, object]:
        whose = self._phrase("user") if entry.subject == USER else self._phrase("person", name=entry.subject)
        return {"whose": whose, "noun": self._bank.noun(entry.attribute), "value": entry.value}

    def _day(self, day: date) -> str:
        return self._phrase("day", number=day.day, month=self._bank.language["months"][day.month - 1], year=day.year)

    def _phrase(self, section: str, /, **variables: object) -> str:
        return expand_in(self._bank, self._bank.wordings(f"read.phrase.{section}")[0], variables, self._rng)
