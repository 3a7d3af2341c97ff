"""Grade one reply."""

from collections.abc import Iterable, Mapping
from typing import Any

from lifegen.dataset.tables import structure
from lifegen.schema.arguments import checked
from lifegen.schema.cases import Case
from lifegen.schema.errors import LifegenError
from lifegen.schema.reads import Read
from lifegen.schema.rows import Probe, Trap
from lifegen.scoring.answers import as_text
from lifegen.scoring.ask import key_of
from lifegen.scoring.forms import content_of
from lifegen.scoring.read import grade_read
from lifegen.scoring.reconcile import grade_case
from lifegen.scoring.replies.compounds import WORKED_OUT, reward_for_a_miss
from lifegen.scoring.replies.grader import grade_reply
from lifegen.scoring.replies.mentions import Key
from lifegen.scoring.verdict import Grade


@checked
def grade(asked: Probe | Read | Case | Mapping[str, Any], reply: str) -> Grade:
    """Grade `reply` to a probe, a read or a case.

    A table's row serves too, as does a mapping of a probe's `kind`, `question`, `answer`, `aliases` and `traps`.
    """
    text = _text_of(reply)
    if isinstance(key := _key_of(asked), Key):
        return grade_reply(key, text)
    return grade_read(key, text) if isinstance(key, Read) else grade_case(key, text)


@checked
def reward(asked: Probe | Read | Case | Mapping[str, Any], reply: str) -> float:
    """A number for training: 1 for a pass, and less than 0 for anything else. docs/tasks.md has the scale."""
    if graded := grade(asked, reply):
        return 1.0
    if isinstance(key := _key_of(asked), Key) and key.is_request:
        # A request's premise is sound or not, so a blind reply is often right.
        return -3.0
    if graded.verdict == "undecided" or not isinstance(key, Key):
        return -1.0 if graded.verdict == "fail" else -0.5
    if key.kind in WORKED_OUT:
        return reward_for_a_miss(key.kind, graded)
    # If owning up cost as much as a wrong answer, a model would learn to guess.
    as_unknown = Key("unknown", key.question, "", traps=[*key.traps, (key.answer, "decoy")])
    return -0.5 if grade_reply(as_unknown, _text_of(reply)) else -1.0


def _text_of(reply: object) -> str:
    if reply is None or isinstance(reply, bytes):
        raise LifegenError(f"the reply must be text, not {type(reply).__name__}")
    return "" if (content := content_of(reply)) is None else as_text(content)


def _key_of(asked: object) -> Key | Read | Case:
    if not isinstance(asked, Probe | Read | Case | Mapping):
        raise LifegenError(f"grade takes a probe, a read, a case or a mapping, not {type(asked).__name__}")
    if not isinstance(asked, Mapping):
        return key_of(asked) if isinstance(asked, Probe) else asked
    if "read_id" in asked or "case_id" in asked:
        try:
            return structure(dict(asked), Read) if "read_id" in asked else structure(dict(asked), Case)
        except ValueError as error:
            raise LifegenError(f"a read or a case must be a whole row of its table: {error}") from None
    for name in ("kind", "question", "answer"):
        if name not in asked:
            raise LifegenError(f"the probe has no {name!r}; it needs 'kind', 'question' and 'answer'")
    answer = "" if asked["answer"] is None else str(asked["answer"])
    aliases, traps = list(map(str, _listed(asked, "aliases"))), list(map(_trap, _listed(asked, "traps")))
    return Key(str(asked["kind"]), str(asked["question"]), answer, aliases, traps, str(asked.get("subject") or ""))


def _listed(probe: Mapping[str, Any], name: str) -> Iterable[object]:
    listed = () if probe.get(name) is None else probe[name]
    if isinstance(listed, str | Mapping) or not isinstance(listed, Iterable):
        raise LifegenError(f"the probe's {name!r} must be a list, not {type(listed).__name__}")
    return listed


def _trap(trap: object) -> tuple[str, str]:
    match trap:
        case Trap(value, kind) | {"value": value, "kind": kind}:
            return str(value), str(kind)
    raise LifegenError("each trap must be an object with 'value' and 'kind'")
