"""Run a query. Its answer, evidence, traps and saved form all come from the run."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cache, cached_property
from itertools import islice
from typing import Any

import orjson
from attrs import fields

from lifegen.keys.knowledge import NO_GROUNDS, Grounds, Knowledge, Unanswerable
from lifegen.keys.steps import Finding, Result, Span, Step
from lifegen.schema.rows import Trap

_RIVALS_A_STEP = 3  # The last step has all of its own.


def written(result: Result) -> str:
    """The one way in which an answer, a trap or a step's result is written."""
    match result:
        case date():
            return result.isoformat()
        case Span(length, unit):
            return f"{length} {unit}"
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
        if argument not in self.findings:
            self.findings[argument] = argument.find(self.known, self.get)
        return self.findings[argument].result

    @cached_property
    def grounds(self) -> Grounds:
        return sum((finding.grounds for finding in self.findings.values()), NO_GROUNDS)

    def needs_every_step(self) -> bool:
        """Whether the answer is lost with the evidence of any one step."""
        for lost in {finding.grounds.items for finding in self.findings.values() if finding.grounds.items}:
            with suppress(Unanswerable):
                if Solution(self.query, Knowledge(self.known.log, self.known.today, lost)).result == self.result:
                    return False
        return True

    def traps(self) -> tuple[Trap, ...]:
        """What comes out when one step finds a wrong value and the others do their work."""
        kinds: dict[str, str] = {}
        within: dict[Step, set[Step]] = {}
        for step in self.findings:
            within[step] = {step}.union(*(within[each] for each in _arguments(step)))
        for step, finding in reversed(self.findings.items()):
            rivals = step.rivals(self.known, self.get, finding)
            unmoved = {each: found for each, found in self.findings.items() if step not in within[each]}
            for result, kind in islice(rivals, None if step is self.query else _RIVALS_A_STEP):
                with suppress(Unanswerable):
                    given = {**unmoved, step: Finding(result)}
                    kinds.setdefault(written(Solution(self.query, self.known, given).result), kind)
        return tuple(Trap(value, kind) for value, kind in kinds.items() if value not in ("", written(self.result)))

    def tree(self) -> str:
        return orjson.dumps(self._node(self.query)).decode()

    def _node(self, step: Step) -> dict[str, object]:
        finding = self.findings[step]
        given = {name: value for name, value in _fields(step) if value and not isinstance(value, Step | tuple)}
        return node(
            step.op,
            {name: written(value) for name, value in given.items()},
            [self._node(each) for each in _arguments(step)],
            written(finding.result),
            sorted(finding.grounds.items, key=self.known.log.position.__getitem__),
        )


def node(
    op: str, parameters: dict[str, str], args: Sequence[object], result: str, evidence: Sequence[str]
) -> dict[str, object]:
    return {"op": op, **parameters, "args": args, "result": result, "evidence": evidence}


def _fields(step: Any) -> Iterator[tuple[str, Any]]:
    return ((name, getattr(step, name)) for name in _field_names(step.__class__))


@cache
def _field_names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


def _arguments(step: Step) -> list[Step]:
    values = [each for _, value in _fields(step) for each in (value if isinstance(value, tuple) else [value])]
    return [each for each in values if isinstance(each, Step)]
