"""The probes that run a query of several steps: from a proposal to a day to ask on, and a row."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial

from lifegen.keys.drafts import Draft, Group
from lifegen.keys.grounds import Grounds
from lifegen.keys.knowledge import Knowledge, Unanswerable
from lifegen.keys.log import Log
from lifegen.keys.proposals import Proposal, Proposer
from lifegen.keys.solving import Solution
from lifegen.keys.steps import Call, Result
from lifegen.keys.tags import context_tags, tags_of, with_manner
from lifegen.keys.traps import Traps
from lifegen.render.items import Brief
from lifegen.render.questions import QueryWords
from lifegen.schema.rows import ProbeKind
from lifegen.world.attributes import Attribute
from lifegen.world.stream import Stream, opaque_id

_SHARE_ON_LAST_DAY = 25
# Per cent of these answers that are kept. Lives hold few changes, so else the smallest would be the best guess.
_KEPT = {("count", "0"): 22, ("count", "1"): 22, ("count", "2"): 65, ("list", ""): 50}


class Compounds:
    def __init__(self, log: Log, brief: Brief, days: Sequence[date], rng: Stream) -> None:
        self._log, self._brief, self._days, self._rng = log, brief, days, rng
        self._later = days[len(days) // 3 :]
        self._bare = brief.shape.decoys == 0  # Only then may a question have no trap.
        self._salt = rng.between(0, 2**48)
        proposer = Proposer(log, days, self._salt)
        self._families, self._entries = proposer.families(), proposer.last_entries

    def of_kind(self, kind: ProbeKind, passes: int) -> Iterator[Group]:
        """Each family of proposals gives one in turn. A later pass asks again on other days, where answers differ."""
        seen: set[tuple[str, str]] = set()
        for number in range(passes):
            families = self._rng.fork(kind, number).shuffled(self._families[kind])
            queue = [self._drafts(kind, family(), number, seen) for family in families]
            while queue:
                if draft := next(family := queue.pop(0), None):
                    yield [draft]
                    queue.append(family)

    def _drafts(
        self, kind: ProbeKind, proposals: Iterator[Proposal], number: int, seen: set[tuple[str, str]]
    ) -> Iterator[Draft]:
        for proposal in proposals:
            if solution := self._solve(proposal, number):
                answer = solution.answer
                if (proposal.topic, answer) in seen:
                    continue
                seen.add((proposal.topic, answer))
                if (kind, answer) in _KEPT and self._draw(proposal.topic, proposal.after) % 100 >= _KEPT[kind, answer]:
                    continue
                is_fair = solution.needs_every_step() and not solution.evidence_misleads()
                if is_fair and ((traps := solution.traps()) or self._bare):
                    yield self._draft(kind, proposal, solution, traps)

    def _draw(self, *names: object) -> int:
        return int(opaque_id(self._salt, *names), 16)

    def _solve(self, proposal: Proposal, number: int) -> Solution | None:
        for day in proposal.days or self._days_drawn(proposal.topic, number):
            if proposal.after < day <= self._log.plan.today:
                try:
                    return Solution(proposal.query, Knowledge(self._log, day))
                except Unanswerable:
                    continue
        return None

    def _days_drawn(self, topic: str, number: int) -> Sequence[date]:
        """The draw is among days that twins share. A late day comes next, since by then most has been told."""
        draw = self._draw(topic, number)
        if draw % 100 < _SHARE_ON_LAST_DAY:
            return [self._log.plan.today]
        return [self._later[draw // 100 % len(self._later)], *self._days[-2:]]

    def _draft(self, kind: ProbeKind, proposal: Proposal, solution: Solution, traps: Traps) -> Draft:
        log, today, grounds, answer = self._log, solution.known.today, solution.grounds(), solution.answer
        (subject, name), entry = proposal.about, self._entries[proposal.about]
        needed = sorted(set(grounds.tellings), key=lambda each: (log.position[each.place.item_id], each.wording))
        context = [each for each in log.tellings(name, today) if each.claims["value"].attribute.name == name]
        return Draft(
            probe_id=opaque_id(log.plan.story_id, "probe", kind, proposal.topic, today, answer),
            kind=kind,
            plotline=entry.telling.plotline,
            subject=subject,
            attribute=name,
            asked_on=today,
            about=today,
            answer=answer,
            aliases=_aliases(solution.result, grounds, entry.told.attribute),
            traps=traps,
            evidence=sorted(grounds.items, key=log.position.__getitem__),
            tags=with_manner(tags_of(needed, context_tags(context)), needed),
            # The answer is left out of the stream's path, so that twins are asked in the same words.
            rng=self._rng.fork(kind, proposal.topic, today),
            words=partial(self._words, kind, proposal, answer),
            hops=len(grounds.hops),
            query=solution.tree(),
        )

    def _words(self, kind: ProbeKind, proposal: Proposal, answer: str, rng: Stream) -> tuple[str, str]:
        words = QueryWords(self._brief.bank, self._brief.voice, rng)
        question = words.question(proposal.question)
        if isinstance(call := proposal.query, Call):
            question += words.schema(call.tool, [argument.name for argument in call.arguments])
        return question, words.reference(kind, answer)


def _aliases(result: Result, grounds: Grounds, main: Attribute) -> tuple[str, ...]:
    """Other forms of the answer. A list or a call has those of each of its values."""
    if not isinstance(result, str | frozenset | dict):
        return ()
    attributes = {told.value: told.attribute for each in grounds.tellings for told in each.claims.values()}
    if isinstance(result, str):
        # A total is no one fact's value, and is written as its parts are.
        return attributes.get(result, main).aliases(result)
    values = sorted(result) if isinstance(result, frozenset) else result.values()
    return tuple([alias for value in values for alias in attributes[value].aliases(value)])
