"""A CSV or TSV of mentions, with a header that names the columns."""

from collections.abc import Callable
from pathlib import Path

from elevant.core.errors import InputError
from elevant.core.records import Corpus, Loader, Reading
from elevant.core.wording import count

from .article_texts import keep_what_is_counted
from .cells import Row, recogniser
from .field_names import find_columns, names_a_place
from .json_keys import keys_in
from .mention_rows import EXPECTED, Table, read_table, table_fields
from .tables import has_header, table_rows
from .text_files import read_text


def _is_header(row: Row) -> bool:
    return len(row) > 2 and names_a_place(row)


def csv_table(path: Path, is_header: Callable[[Row], bool] = _is_header) -> Table:
    if not (rows := table_rows(read_text(path), is_header)):
        raise InputError(path, 1, "there is no header with a start and an end.", EXPECTED)
    line, header = rows[0]
    body = [(n, row) for n, row in rows if row != header and any(map(str.strip, row))]
    last = max(find_columns(header).values(), default=0)
    for number, row in body:
        has_lost_quote = "\n" in row[-1] and len(row) < len(header)
        if len(row) < last or has_lost_quote or any(map(str.strip, row[len(header) :])):
            problem = f"this row has {count(len(row), 'cell')}, and the header has {len(header)}."
            hint = 'Put a cell that holds the separator in "quotes", and double a quote within it.'
            raise InputError(path, number, problem, hint)
    return Table(path, header, body, line)


def _read(path: Path, reading: Reading) -> Corpus:
    corpus = read_table(csv_table(path), reading)
    keep_what_is_counted(corpus.articles)
    return corpus


LOADER = Loader(
    "csv",
    lambda head: not keys_in(head) and recogniser(lambda rows: has_header(rows, _is_header))(head),
    _read,
    lambda path, reading: table_fields(csv_table(path), reading),
)
