"""Turn a result whose long lists are spools or iterators into JSON, a piece at a time."""

import json
from collections.abc import Iterator

from lifegen.scoring.spool import Spool

_ENCODER = json.JSONEncoder(indent=2)


def json_pieces(value: object, newline: str = "\n") -> Iterator[str]:
    """Joined, the pieces are what `json.dumps(value, indent=2)` would give if those were lists."""
    indented = f"{newline}  "
    if isinstance(value, dict) and value:
        for number, (key, each) in enumerate(value.items()):
            yield f"{',' if number else '{'}{indented}{json.dumps(key)}: "
            yield from json_pieces(each, indented)
        yield newline + "}"
    elif isinstance(value, Spool | Iterator):
        mark = "["
        for each in value:
            yield mark + indented + _ENCODER.encode(each).replace("\n", indented)
            mark = ","
        yield "[]" if mark == "[" else newline + "]"
    else:
        yield _ENCODER.encode(value).replace("\n", newline)
