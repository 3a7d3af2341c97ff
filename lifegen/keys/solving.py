"""Run a query. Its answer, evidence, traps and saved form all come from the run."""

from collections.abc import Sequence, Set
from datetime import date
from itertools import islice
from typing import Any

import orjson

from lifegen.keys.grounds import NO_GROUNDS, Grounds
from lifegen.keys.knowledge import Knowledge, Unanswerable
from lifegen.keys.steps import Finding, Result, Span, Step
from lifegen.keys.traps import Traps

_RIVALS_A_STEP = 3  # The last step has all of its own.
_ARGUMENTS = (Step, tuple)


def written(result: Result) -> str:
    """The one way in which an answer, a trap or a step's result is written."""
    match result:
        case str():
            return result
        case date():
            return result.isoformat()
        case Span():
            return f"{result.length} {result.unit}"
        case frozenset():
            return "; ".join(sorted(result))
        case dict():
            return orjson.dumps(result).decode()
    return str(result)


class Solution:
    """A query's findings, step by step. Making one raises `Unanswerable` if any step has no sure result."""

    def __init__(self, query: Step, known: Knowledge, given: dict[Step, Finding] | None = None) -> None:
        self.query, self.known = query, known
        self.findings = given or {}
        self.result: Result = self.get(query)

    def get(self, argument: Any) -> Any:
        if not isinstance(argument, Step):
            return argument
        if (finding := self.findings.get(argument)) is None:
            finding = self.findings[argument] = argument.find(self.known, self.get)
        return finding.result

    @property
    def answer(self) -> str:
        return written(self.result)

    def grounds(self) -> Grounds:
        grounds = NO_GROUNDS
        for finding in self.findings.values():
            grounds += finding.grounds
        return grounds

    def needs_every_step(self) -> bool:
        """Whether the answer is lost with the evidence of any one step."""
        evidence = {finding.grounds.items for finding in self.findings.values() if finding.grounds.items}
        return not any(map(self._survives, evidence))

    def evidence_misleads(self) -> bool:
        """Whether one step's item also announces a change to another's fact, and the evidence lacks its withdrawal."""
        log, evidence = self.known.log, self.grounds().items
        if all(later in evidence for item, later in log.withdrawals if item in evidence):
            return False
        return not self._survives(log.position.keys() - evidence)

    def _survives(self, lost: Set[str]) -> bool:
        try:
            return Solution(self.query, Knowledge(self.known.log, self.known.today, lost)).result == self.result
        except Unanswerable:
            return False

    def traps(self) -> Traps:
        """What comes out when one step finds a wrong value and the others do their work."""
        traps: Traps = {}
        *inner, (_, last) = self.findings.items()
        for result, kind in self.query.rivals(self.known, self.get, last):
            traps.setdefault(written(result), kind)
        users = {argument: step for step in self.findings for argument in _arguments(step)} if inner else {}
        for step, finding in reversed(inner):
            for result, kind in islice(step.rivals(self.known, self.get, finding), _RIVALS_A_STEP):
                given, user = {**self.findings, step: Finding(result)}, users.get(step)
                while user is not None:
                    del given[user]
                    user = users.get(user)
                try:
                    traps.setdefault(written(Solution(self.query, self.known, given).result), kind)
                except Unanswerable:
                    continue
        traps.pop("", None)
        traps.pop(self.answer, None)
        return traps

    def tree(self) -> str:
        return orjson.dumps(self._node(self.query)).decode()

    def _node(self, step: Step) -> dict[str, object]:
        finding = self.findings[step]
        parameters = {
            name: written(value) for name, value in vars(step).items() if value and not isinstance(value, _ARGUMENTS)
        }
        evidence = sorted(finding.grounds.items, key=self.known.log.position.__getitem__)
        return node(step.op, parameters, list(map(self._node, _arguments(step))), written(finding.result), evidence)


def node(
    op: str, parameters: dict[str, str], args: Sequence[object], result: str, evidence: Sequence[str]
) -> dict[str, object]:
    return {"op": op, **parameters, "args": args, "result": result, "evidence": evidence}


def _arguments(step: Step) -> list[Step]:
    arguments: list[Step] = []
    for value in vars(step).values():
        if isinstance(value, _ARGUMENTS):
            arguments += value if isinstance(value, tuple) else [value]
    return arguments
