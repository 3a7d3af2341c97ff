"""The probes that run a query of several steps: from a proposal to a day to ask on, and a row."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from lifegen.keys.knowledge import Log, Unanswerable
from lifegen.keys.lookups import Group
from lifegen.keys.probes import time_to_ask
from lifegen.keys.proposals import Proposal, Proposer
from lifegen.keys.solving import Solution, written
from lifegen.keys.steps import Call
from lifegen.keys.tags import tags_of, with_manner
from lifegen.render.items import Brief
from lifegen.render.questions import QueryWords
from lifegen.schema.rows import Probe, ProbeKind, Trap
from lifegen.world.attributes import Attribute
from lifegen.world.stream import Stream, opaque_id

_SHARE_ON_LAST_DAY = 25
# Per cent of these answers that are kept. Lives hold few changes, so else the smallest would be the best guess.
_KEPT = {("count", "0"): 22, ("count", "1"): 22, ("count", "2"): 65, ("list", ""): 50}


class Compounds:
    def __init__(self, log: Log, brief: Brief, days: Sequence[date], rng: Stream) -> None:
        self._log, self._brief, self._days, self._rng = log, brief, days, rng
        self._times = [item.at for item in log.plan.items]
        self._bare = brief.shape.decoys == 0  # Only then may a question have no trap.
        self._salt = rng.between(0, 2**48)
        self._families = Proposer(log, days, self._salt).families()
        self._entries = {(entry.told.subject, entry.told.attribute.name): entry for entry in log.plan.entries}

    def of_kind(self, kind: ProbeKind, passes: int) -> Iterator[Group]:
        """Each family of proposals gives one in turn. A later pass asks again on other days, where answers differ."""
        seen: set[tuple[str, str]] = set()
        for number in range(passes):
            families = self._rng.fork(kind, number).shuffled(self._families[kind])
            queue = [self._probes(kind, family(), number, seen) for family in families]
            while queue:
                if probe := next(family := queue.pop(0), None):
                    yield [probe]
                    queue.append(family)

    def _probes(
        self, kind: ProbeKind, proposals: Iterator[Proposal], number: int, seen: set[tuple[str, str]]
    ) -> Iterator[Probe]:
        for proposal in proposals:
            if solution := self._solve(proposal, number):
                answer = written(solution.result)
                if (proposal.topic, answer) in seen:
                    continue
                seen.add((proposal.topic, answer))
                kept = self._draw(proposal.topic, proposal.after) % 100 < _KEPT.get((kind, answer), 100)
                if kept and solution.needs_every_step() and ((traps := solution.traps()) or self._bare):
                    yield self._probe(kind, proposal, solution, traps)

    def _draw(self, *names: object) -> int:
        return int(opaque_id(self._salt, *names), 16)

    def _solve(self, proposal: Proposal, number: int) -> Solution | None:
        today, draw = self._log.plan.today, self._draw(proposal.topic, number)
        # The draw is among days that twins share. A late day comes next, since by then most has been told.
        later = self._days[len(self._days) // 3 :]
        drawn = [today] if draw % 100 < _SHARE_ON_LAST_DAY else [later[draw // 100 % len(later)], *self._days[-2:]]
        days = [day for day in proposal.days or drawn if proposal.after < day <= today]
        for day in days:
            with suppress(Unanswerable):
                return Solution(proposal.query, self._log.on(day))
        return None

    def _probe(self, kind: ProbeKind, proposal: Proposal, solution: Solution, traps: tuple[Trap, ...]) -> Probe:
        plan, known, grounds = self._log.plan, solution.known, solution.grounds
        key = (kind, proposal.topic, known.today, written(solution.result))
        # The answer is left out of the stream's path, so that twins are asked in the same words.
        rng = self._rng.fork(*key[:-1])
        asked_at = time_to_ask(self._times, known.today, rng)
        (subject, name), entry = proposal.about, self._entries[proposal.about]
        words = QueryWords(self._brief.bank, self._brief.voice, rng)
        question = words.question(proposal.question)
        if isinstance(call := solution.query, Call):
            question += words.schema(call.tool, [argument.name for argument in call.arguments])
        needed = sorted(set(grounds.tellings), key=lambda each: (self._log.position[each.place.item_id], each.wording))
        context = [each for each in known.tellings(name) if each.claims["value"].attribute.name == name]
        return Probe(
            story_id=plan.story_id,
            probe_id=opaque_id(plan.story_id, "probe", *key),
            kind=kind,
            plotline=entry.telling.plotline,
            subject=subject,
            attribute=name,
            asked_at=asked_at,
            about=known.today,
            question=question,
            answer=written(solution.result),
            aliases=_aliases(solution, entry.told.attribute),
            reference=words.reference(kind, written(solution.result)),
            traps=traps,
            evidence=tuple(sorted(grounds.items, key=self._log.position.__getitem__)),
            tags=with_manner(tags_of(needed, context), needed),
            twin_probe_id=None,
            hops=len(grounds.hops),
            query=solution.tree(),
        )


def _aliases(solution: Solution, main: Attribute) -> tuple[str, ...]:
    """Other forms of the answer. A list or a call has those of each of its values."""
    attributes = {told.value: told.attribute for each in solution.grounds.tellings for told in each.claims.values()}
    match result := solution.result:
        case str():
            # A total is no one fact's value, and is written as its parts are.
            return attributes.get(result, main).aliases(result)
        case frozenset() | dict():
            values = sorted(result) if isinstance(result, frozenset) else result.values()
            return tuple(alias for value in values for alias in attributes[value].aliases(value))
    return ()
