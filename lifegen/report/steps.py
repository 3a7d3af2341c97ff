"""A probe's query, as numbered steps."""

import json
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from lifegen.schema.errors import LifegenError
from lifegen.schema.rows import Probe

_STRUCTURE = ("op", "args", "result", "evidence")


@frozen
class Step:
    """`inputs` are the earlier steps whose results it takes, counted from 1. `evidence` holds item ids."""

    op: str
    parameters: dict[str, str]
    inputs: tuple[int, ...]
    result: str
    evidence: tuple[str, ...]


def steps_of(probe: Probe) -> list[Step]:
    """The leaves come first, and the step that gives the answer last. A step that is used twice is listed once."""
    steps: list[Step] = []

    def number_of(node: Mapping[str, Any]) -> int:
        inputs = tuple(map(number_of, node.get("args", ())))
        parameters = {name: str(value) for name, value in node.items() if name not in _STRUCTURE and value}
        step = Step(str(node["op"]), parameters, inputs, str(node.get("result", "")), tuple(node.get("evidence", ())))
        if step not in steps:
            steps.append(step)
        return steps.index(step) + 1

    try:
        if probe.query:
            number_of(json.loads(probe.query))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise LifegenError(f"the query of the probe {probe.probe_id} is damaged: it is not a tree of steps") from error
    return steps
