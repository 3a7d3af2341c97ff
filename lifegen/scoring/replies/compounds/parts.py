"""What the graders of figures, lists and calls share: the values in a key, and a reply's doubt."""

import json
from collections.abc import Sequence

from lifegen.scoring.matching import Text
from lifegen.scoring.replies import cues
from lifegen.scoring.stance.clauses import split_sentences


def values_in(kind: str, answer: str) -> list[str]:
    """The values that an answer or a trap is made of: a list's members, a call's arguments, or else itself."""
    if kind == "act":
        return list(arguments_in(answer).values())
    return list(filter(None, answer.split("; ") if kind == "list" else [answer]))


def arguments_in(call: str) -> dict[str, str]:
    """Empty if `call` is no JSON object."""
    try:
        found = json.loads(call)
    except ValueError:
        return {}
    return {name: str(value) for name, value in found.items()} if isinstance(found, dict) else {}


def aliases_of(value: str, aliases: Sequence[str]) -> tuple[str, ...]:
    """Those that belong to one value, since a list or a call has the aliases of all its values together."""
    return tuple(alias for alias in aliases if Text(value).find(alias) or Text(alias).find(value))


def is_unsure(text: Text) -> bool:
    """Whether it says that it does not know. A bare "none" is an answer, where a count or a list is asked for."""
    said = (match[0] for sentence in split_sentences(text.text) for match in cues.UNSURE.finditer(sentence.text))
    return any(each != "none" for each in said)
