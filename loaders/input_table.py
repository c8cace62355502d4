"""A JSON, CSV or Parquet file as the table `input`, in a database that has no way out."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from elevant.core.errors import InputError
from elevant.core.limits import LARGEST_FILE

from .cells import SEPARATORS, split_cells
from .field_names import NAMES, OWN_NAMES, plain
from .file_bytes import no_regular_file, open_bytes, read_bytes
from .mention_table import csv_table
from .parquet_files import PARQUET, readable_by_duckdb
from .text_files import read_json_lines, read_text, split_lines

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# A title such as 01-02-03 is no date.
_JSON = """read_json(
    $file, format = 'newline_delimited', sample_size = -1, maximum_object_size = {size},
    dateformat = 'none', timestampformat = 'none', field_appearance_threshold = 0
)"""
_CSV = """read_csv(
    $file, header = true, skip = 0, delim = ',', quote = '"', escape = '"', comment = '',
    sample_size = -1, max_line_size = {size},
    auto_type_candidates = ['BIGINT', 'DOUBLE', 'VARCHAR'] {types}
)"""
# As a number, the id 250.10 would be 250.1.
_NAMING = {*NAMES["article"], *NAMES["entity"], *OWN_NAMES["labels"], *OWN_NAMES["predictions"]}


@contextmanager
def input_table(path: Path) -> Iterator["DuckDBPyConnection"]:
    with _loaded(path) as connection:
        connection.execute("SET enable_external_access = false; SET lock_configuration = true")
        yield connection


def write_as_parquet(path: Path, target: Path) -> None:
    with _loaded(path) as connection:
        connection.table("input").write_parquet(str(target))


@contextmanager
def _loaded(path: Path) -> Iterator["DuckDBPyConnection"]:
    import duckdb

    content, source = _content(path)
    size = min(max(map(len, content.split(b"\n"))) * 4 + 2**24, LARGEST_FILE)
    with readable_by_duckdb(content) as (connection, file):
        try:
            types = ""
            if source == _CSV:
                described = f"DESCRIBE FROM {source.format(size=size, types='')}"
                columns = connection.execute(described, {"file": file}).fetchall()
                kinds = [
                    "VARCHAR" if kind == "DOUBLE" and plain(name) in _NAMING else kind
                    for name, kind, *_ in columns
                ]
                types = f", types = {kinds}"
            query = f"CREATE TABLE input AS FROM {source.format(size=size, types=types)}"
            connection.execute(query, {"file": file})
        except duckdb.Error as error:
            reason = str(error).partition("\n")[0].replace(file, str(path))
            problem = f"it cannot be read as JSON, CSV or Parquet ({reason})."
            raise InputError(path, None, problem, "Check that it is whole.") from error
        yield connection


def _content(path: Path) -> tuple[bytes, str]:
    """The file as DuckDB can read it, and the function that does."""
    if path.is_fifo():
        raise no_regular_file(path)
    with open_bytes(path) as file:
        if file.read(len(PARQUET)) == PARQUET:
            return read_bytes(path), "read_parquet($file)"
    if not re.match(r"\s*[\[{]", text := read_text(path)):
        return _plain_csv(path, text).encode(), _CSV
    shape: Any = Any
    values = [value for _, value in read_json_lines(path, shape, "")]
    if len(values) == 1 and isinstance(values[0], dict):
        values = _keyed_rows(values[0]) or values
    rows = (value if isinstance(value, dict) else {"value": value} for value in values)
    return b"\n".join(map(msgspec.json.encode, rows)), _JSON


def _plain_csv(path: Path, text: str) -> str:
    """By the rules of our own tables, for DuckDB would skip first rows that have other widths."""
    first = next((line for line in split_lines(text) if line.strip(f"{SEPARATORS} ")), None)
    if first is None:
        raise InputError(path, None, "it is empty.", "Check that it was written to the end.")
    names = next(split_cells([first], max(SEPARATORS, key=first.count)))
    table, written = csv_table(path, lambda row: row == names), io.StringIO()
    width = len(table.header)
    rows = ([*row, *[""] * width][:width] for _, row in table.body)
    csv.writer(written).writerows([list(map(str.strip, table.header)), *rows])
    return written.getvalue()


def _keyed_rows(whole: dict[str, Any]) -> list[dict[str, Any]]:
    """An object of documents has a row for each, where DuckDB would make a column of each."""
    values = list(whole.values())
    if values and all(isinstance(value, dict) for value in values):
        is_alike = bool(set(values[0]).intersection(*values))
        return [{"key": key} | value for key, value in whole.items()] if is_alike else []
    if len(values) > 1 and all(isinstance(value, list) for value in values):
        firsts = [value[0] for value in values if value]
        shapes = {frozenset(one) if isinstance(one, dict) else type(one) for one in firsts}
        if len(shapes) == 1 and isinstance(firsts[0], dict | list):
            return [{"key": key, "value": value} for key, value in whole.items()]
    return []
