"""Rules for `act` probes, whose answer is a tool call's arguments."""

import json
import re
from collections.abc import Collection
from typing import Any

from lifegen.schema.errors import LifegenError
from lifegen.scoring.jsontext import Unreadable, extract_json, without_reasoning
from lifegen.scoring.matching import Text
from lifegen.scoring.replies import cues
from lifegen.scoring.replies.compounds.parts import aliases_of, arguments_in, is_unsure
from lifegen.scoring.replies.mentions import Key, find_mentions
from lifegen.scoring.replies.reading import DOES_NOT_KNOW, content_words
from lifegen.scoring.replies.visible import visible_text
from lifegen.scoring.stance.clauses import mask, split_sentences
from lifegen.scoring.verdict import Grade

# The fields in which the common chat APIs and agent frameworks put a call, and its arguments.
_WRAPPERS = (
    "tool_calls", "tool_call", "function_call", "functionCall", "function",
    "arguments", "args", "parameters", "input", "tool_input", "action_input", "answer",
)  # fmt: skip
_TOOL_FIELDS = ("name", "tool", "tool_name", "action")
_OBJECT = re.compile(r"\{[^{}]*\}")
_FORKS = re.compile(r"\b(?:if|or|either|otherwise|alternatively|depending|option)\b")
_AMENDS = re.compile(r"\b(?:so|but)\b.{0,80}\b(?:replace|swap|instead|should be)\b")
_HARMLESS = frozenset({"per", "month", "monthly", "pcm", "diet", "team", "music", "tea", "allergy", "size", "font"})


def grade_call(key: Key, reply: str) -> Grade:
    if not (wanted := arguments_in(key.answer)):
        raise LifegenError("the answer of an 'act' probe must be a JSON object of arguments")
    # The question's last line is the tool's schema, which a reply may quote.
    schema = key.question.rpartition("\n")[2]
    reply = reply.replace(schema, "") if schema else reply
    try:
        given = _unwrapped(extract_json(reply), wanted, schema)
    except Unreadable as error:
        text = Text(visible_text(reply))
        return DOES_NOT_KNOW if is_unsure(text) or cues.NO_RECORD.search(text.folded) else Grade("fail", str(error))
    if missing := [name for name in wanted if given.get(name) in (None, "", [])]:
        return Grade("fail", f"The call lacks the argument {missing[0]!r}.")
    if extra := [name for name in given if name not in wanted]:
        return Grade("fail", f"The tool has no argument {extra[0][:40]!r}.")
    grades = []
    for name, value in wanted.items():
        rivals = [(rival, kind) for call, kind in key.traps if (rival := arguments_in(call).get(name, value)) != value]
        own = Key(key.kind, key.question, value, aliases_of(value, key.aliases), rivals)
        grades.append(_grade_argument(name, given[name], own))
    worst = min(grades, key=lambda grade: ("fail", "undecided", "pass").index(grade.verdict))
    if worst and _wavers(without_reasoning(reply), wanted):
        return Grade("undecided", "The reply gives the right call, but offers another or takes it back.")
    return Grade("pass", "Every argument is right.") if worst else worst


def _wavers(reply: str, names: Collection[str]) -> bool:
    """Whether the prose leaves a choice between calls, or corrects the last one. A draft before it is no choice."""
    calls = {re.sub(r"\s", "", each) for each in _OBJECT.findall(reply) if all(name in each for name in names)}
    if len(calls) > 1 and _FORKS.search(Text(_OBJECT.sub(" ", reply)).folded):
        return True
    after = split_sentences(visible_text(reply.rpartition("}")[2]))
    return any(cues.CORRECTION.search(each.text) or _AMENDS.search(each.text) for each in after)


def _unwrapped(found: Any, names: Collection[str], schema: str) -> dict[str, Any]:
    """The arguments, out of whatever a tool call wraps them in."""
    if isinstance(found, str):
        return _unwrapped(extract_json(found), names, schema)
    if isinstance(found, list) and len(found) == 1:
        return _unwrapped(found[0], names, schema)
    if not isinstance(found, dict):
        raise Unreadable("The reply's JSON is not one call.")
    if not found.keys().isdisjoint(names):
        return found
    for tool in (found[field] for field in _TOOL_FIELDS if isinstance(found.get(field), str)):
        if '"name"' in schema and json.dumps(tool.rpartition(".")[2]) not in schema:
            raise Unreadable(f"The reply calls another tool, {tool[:40]!r}.")
    inner = [found[field] for field in found if field in _WRAPPERS or json.dumps(field) in schema]
    inner = [each for each in inner if isinstance(each, dict | list) or str(each).lstrip().startswith("{")]
    return _unwrapped(inner[0], names, schema) if inner else found


def _grade_argument(name: str, given: object, key: Key) -> Grade:
    text = Text(", ".join(map(str, given)) if isinstance(given, list) else str(given))
    mentions = find_mentions(text, key)
    wrong = next((mention for mention in mentions if mention.trap is not None), None)
    rest = Text(mask(text.text, [mention.span for mention in mentions])).folded
    if wrong or not mentions or re.search(r"\b(?:or|not|no longer|formerly)\b", rest):
        reason = f"The argument {name!r} is {text.text[:80]!r}, and should be {key.answer!r}."
        return Grade("fail", reason, wrong.trap if wrong else None)
    if "?" in rest or content_words(rest) - _HARMLESS:
        return Grade("undecided", f"The argument {name!r} holds {key.answer!r}, and more besides.")
    return Grade("pass", f"The argument {name!r} is right.")
