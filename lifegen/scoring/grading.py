"""Grade one reply."""

from collections.abc import Iterable, Mapping
from typing import Any

from lifegen.dataset.tables import structure
from lifegen.schema.arguments import checked
from lifegen.schema.cases import Case
from lifegen.schema.errors import LifegenError
from lifegen.schema.reads import Read
from lifegen.schema.rows import Probe, Trap
from lifegen.scoring.answers import as_text, plain
from lifegen.scoring.ask import grade_probe
from lifegen.scoring.forms import content_of
from lifegen.scoring.read import grade_read
from lifegen.scoring.reconcile import grade_case
from lifegen.scoring.replies import grade_reply
from lifegen.scoring.replies.figures import FIGURE_KINDS
from lifegen.scoring.replies.reading import DOES_NOT_KNOW
from lifegen.scoring.verdict import Grade


@checked
def grade(asked: Probe | Read | Case | Mapping[str, Any], reply: str) -> Grade:
    """Grade `reply` to a probe, a read or a case.

    A table's row serves too, as does a mapping of a probe's `kind`, `question`, `answer`, `aliases` and `traps`.
    """
    if reply is None or isinstance(reply, bytes):
        raise LifegenError(f"the reply must be text, not {type(reply).__name__}")
    text = "" if (content := content_of(reply)) is None else as_text(content)
    if isinstance(asked, Mapping):
        asked = _as_object(asked)
    if isinstance(asked, Probe):
        return grade_probe(asked, text)
    if isinstance(asked, Read):
        return grade_read(asked, text)
    if isinstance(asked, Case):
        return grade_case(asked, text)
    if isinstance(asked, Mapping):
        return _grade_mapping(asked, text)
    raise LifegenError(f"grade takes a probe, a read, a case or a mapping, not {type(asked).__name__}")


@checked
def reward(asked: Probe | Read | Case | Mapping[str, Any], reply: str) -> float:
    """A number for training: 1 for a pass, and less than 0 for anything else. docs/tasks.md has the scale."""
    graded, row = grade(asked, reply), plain(asked)
    verdict = graded.verdict
    if verdict == "pass":
        return 1.0
    if row.get("kind") in ("presupposed", "sound_premise"):
        # A request's premise is sound or not, so a blind reply is often right.
        return -3.0
    if verdict == "fail" and row.get("kind") in (*FIGURE_KINDS, "list", "act"):
        if graded == DOES_NOT_KNOW:
            return -0.5
        # Counts are small, so a blind one is often right too.
        return -3.0 if row["kind"] == "count" else -1.0
    if verdict == "fail" and "read_id" not in row and "kind" in row:
        # If owning up cost as much as a wrong answer, a model would learn to guess.
        traps = [*_listed(row, "traps"), *([Trap(str(row["answer"]), "decoy")] if row["answer"] else [])]
        as_unknown = {"kind": "unknown", "question": row["question"], "answer": "", "traps": traps}
        return -0.5 if grade(as_unknown, reply).verdict == "pass" else -1.0
    return -1.0 if verdict == "fail" else -0.5


def _as_object(row: Mapping[str, Any]) -> Read | Case | Mapping[str, Any]:
    """The read or the case that a row stands for. A probe's row is graded as it is."""
    try:
        if "read_id" in row:
            return structure(dict(row), Read)
        return structure(dict(row), Case) if "case_id" in row else row
    except ValueError as error:
        raise LifegenError(f"a read or a case must be a whole row of its table: {error}") from None


def _grade_mapping(probe: Mapping[str, Any], reply: str) -> Grade:
    for name in ("kind", "question", "answer"):
        if name not in probe:
            raise LifegenError(f"the probe has no {name!r}; it needs 'kind', 'question' and 'answer'")
    return grade_reply(
        kind=str(probe["kind"]),
        question=str(probe["question"]),
        answer="" if probe["answer"] is None else str(probe["answer"]),
        aliases=[str(alias) for alias in _listed(probe, "aliases")],
        traps=[_trap(trap) for trap in _listed(probe, "traps")],
        reply=reply,
        subject=str(probe.get("subject") or ""),
    )


def _listed(probe: Mapping[str, Any], name: str) -> Iterable[object]:
    listed = probe.get(name)
    if listed is None:
        return ()
    if isinstance(listed, str | Mapping) or not isinstance(listed, Iterable):
        raise LifegenError(f"the probe's {name!r} must be a list, not {type(listed).__name__}")
    return listed


def _trap(trap: object) -> tuple[str, str]:
    match trap:
        case Trap(value, kind) | {"value": value, "kind": kind}:
            return str(value), str(kind)
    raise LifegenError("each trap must be an object with 'value' and 'kind'")
