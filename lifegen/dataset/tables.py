"""A story as lines of JSON, table by table, and back."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date, datetime
from typing import Any, TypeVar, get_args, get_origin

import attrs
import cattrs
import orjson
from cattrs.v import format_exception

from lifegen.schema.errors import DatasetError, LifegenError, unknown
from lifegen.schema.rows import QUERY_FIELDS, Probe
from lifegen.schema.story import Story

T = TypeVar("T")

# The fields of a Story that are tables of their own. Its other fields make its row of `stories`.
_ROW_FIELDS = ("items", "events", "facts", "mentions", "probes", "checks", "edits", "reads", "cases")
TABLES = ("stories", *_ROW_FIELDS)
FILES = {table: f"{table}.jsonl" for table in TABLES}

Block = dict[str, bytes]
"""One story's lines in each table."""

_TYPES = {field.name: field.type for field in attrs.fields(attrs.resolve_types(Story))}
_CONVERTER = cattrs.Converter()


def _exactly(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, not {value!r:.40}")
    return value


def _is_open_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple and get_args(kind)[-1] is Ellipsis


def _tuple_reader(kind: Any) -> Callable[[Any, Any], tuple[Any, ...]]:
    member = get_args(kind)[0]
    read = _CONVERTER.get_structure_hook(member)
    return lambda value, _: tuple([read(each, member) for each in _exactly(value, list)])


# Left to itself, cattrs would read null as "None", and a string as a tuple of its letters.
for _kind in (str, int, bool):
    _CONVERTER.register_structure_hook(_kind, _exactly)
_CONVERTER.register_structure_hook(date, lambda value, _: date.fromisoformat(value))
_CONVERTER.register_structure_hook(datetime, lambda value, _: datetime.fromisoformat(value))
_CONVERTER.register_structure_hook_factory(_is_open_tuple, _tuple_reader)


def structure(value: Any, kind: type[T]) -> T:
    """Parsed JSON as a `kind`, with nothing coerced. A ValueError names the field at fault."""
    try:
        return _CONVERTER.structure(value, kind)
    except cattrs.BaseValidationError as error:
        raise ValueError(cattrs.transform_error(error, "row", _describe)[0].replace(" @ ", " at ")) from error
    except TypeError as error:
        raise ValueError(str(error)) from error


def _describe(error: BaseException, kind: type | None) -> str:
    return str(error) if isinstance(error, TypeError | ValueError) else format_exception(error, kind)


def check_table(table: str) -> None:
    if table not in TABLES:
        raise LifegenError(unknown("table", str(table), TABLES))


def encode_table(story: Story, table: str) -> bytes:
    rows: Iterable[Mapping[str, object]]
    if table == "stories":
        rows = [{name: getattr(story, name) for name in _TYPES if name not in _ROW_FIELDS}]
    else:
        rows = map(_probe_row if table == "probes" else vars, getattr(story, table))
    return b"".join([orjson.dumps(row, vars, orjson.OPT_APPEND_NEWLINE) for row in rows])


def _probe_row(probe: Probe) -> Mapping[str, object]:
    row = vars(probe)
    return row if probe.query else {name: value for name, value in row.items() if name not in QUERY_FIELDS}


def encode(story: Story) -> Block:
    return {table: encode_table(story, table) for table in TABLES}


def parse(lines: bytes) -> Iterator[dict[str, Any]]:
    return map(orjson.loads, lines.splitlines())


def decode(block: Block) -> Story:
    fields: dict[str, Any] = {}
    try:
        for table in _ROW_FIELDS:
            kind = get_args(_TYPES[table])[0]
            fields[table] = tuple([structure(row, kind) for row in parse(block[table])])
        table = "stories"
        bare = structure({**orjson.loads(block[table]), **{name: [] for name in _ROW_FIELDS}}, Story)
    except ValueError as error:
        raise DatasetError(f"{FILES[table]} holds a row that cannot be read: {error}") from error
    return attrs.evolve(bare, **fields)
