"""A folder that Hugging Face's `load_dataset` opens: a Parquet file for each table, and a dataset card."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from datetime import date, datetime
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from lifegen.dataset.sequence import Dataset
from lifegen.dataset.tables import TABLES
from lifegen.integrations.card import CARD, PARQUET_FILES, card
from lifegen.integrations.output import Written
from lifegen.schema.cases import PROFILE_FIELDS
from lifegen.schema.extras import needs_extra
from lifegen.schema.rows import QUERY_FIELDS
from lifegen.schema.story import Story

with needs_extra("hf", "the format 'hf'"):
    import pyarrow as pa
    import pyarrow.parquet as pq

LIMITS = (
    "It holds every table, but lifegen cannot load or verify it: keep the dataset's folder, or its seed, for scoring.",
    "Parquet bytes vary with the version of pyarrow, so compare the digest in the card, not the files.",
)

_ROWS_A_GROUP = 2_000
_PLAIN_TYPES = {str: pa.string(), int: pa.int64(), bool: pa.bool_(), date: pa.date32(), datetime: pa.timestamp("us")}


def write(stories: Iterable[Story], folder: Path, data: Dataset) -> Written:
    folder.mkdir()
    columns = dict(_fields(Story))
    kinds = {table: get_args(columns.pop(table))[0] for table in TABLES if table != "stories"}
    fields = {"stories": columns.items(), **{table: _fields(kind) for table, kind in kinds.items()}}
    if data.manifest["edition"] == 1:
        fields["probes"] = [(name, kind) for name, kind in fields["probes"] if name not in QUERY_FIELDS]
    with ExitStack() as stack:
        files = {
            table: stack.enter_context(closing(_Table(folder / PARQUET_FILES[table], fields[table])))
            for table in TABLES
        }
        for story in stories:
            row = attrs.asdict(story)
            for table in kinds:
                files[table].add(row.pop(table))
            files["stories"].add([row])
    counts = {table: file.count for table, file in files.items() if file.count}
    (folder / CARD).write_bytes(card(data.manifest, counts).encode())
    return Written({table: count for table, count in counts.items() if table != "stories"})


class _Table:
    """A Parquet file, written a group of rows at a time. With no rows there is no file: `load_dataset` refuses one."""

    def __init__(self, path: Path, fields: Iterable[tuple[str, Any]]) -> None:
        self.count = 0
        self._path = path
        # Explicit, since a column that is all null or all empty lists has no type to infer.
        self._schema = pa.schema([(name, _arrow_type(kind)) for name, kind in fields])
        self._rows: list[dict[str, Any]] = []
        self._writer: Any = None

    def add(self, rows: list[dict[str, Any]]) -> None:
        self._rows += rows
        self.count += len(rows)
        if len(self._rows) >= _ROWS_A_GROUP:
            self._flush()

    def close(self) -> None:
        self._flush()
        if self._writer is not None:
            self._writer.close()

    def _flush(self) -> None:
        rows, self._rows = self._rows, []
        if rows:
            self._writer = self._writer or pq.ParquetWriter(self._path, self._schema, compression="zstd")
            self._writer.write_table(pa.Table.from_pylist(rows, self._schema))


def _fields(kind: type) -> list[tuple[str, Any]]:
    return [(field.name, field.type) for field in attrs.fields(attrs.resolve_types(kind))]


def _arrow_type(kind: Any) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return _arrow_type(next(each for each in arguments if each is not NoneType))
    if origin is Literal:
        return pa.string()
    if origin is tuple:
        return pa.list_(_arrow_type(arguments[0]))
    if origin is dict:
        # A profile. `datasets` has no feature for a map column.
        return pa.struct([(name, pa.string()) for name in PROFILE_FIELDS])
    if attrs.has(kind):
        return pa.struct([(name, _arrow_type(each)) for name, each in _fields(kind)])
    return _PLAIN_TYPES[kind]
