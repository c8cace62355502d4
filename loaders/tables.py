"""The rows of a table with a header, as spreadsheets, data frames and scripts write it."""

import csv
import io
from collections.abc import Callable, Iterator

from .cells import Row, find_separator, is_quoted, split_cells, unquoted
from .text_files import split_lines

_TITLE_ROWS = 20


def has_header(rows: list[Row], is_header: Callable[[Row], bool]) -> bool:
    return any(map(is_header, rows[:_TITLE_ROWS]))


def table_rows(text: str, is_header: Callable[[Row], bool]) -> list[tuple[int, Row]]:
    """The header and the rows below it, each with its line. Empty if there is no header."""
    lines = split_lines(text)
    if (separator := find_separator(lines, lambda rows: has_header(rows, is_header))) is None:
        return []
    above = next(n for n, row in enumerate(split_cells(lines, separator)) if is_header(row))
    # Many a TSV is written without quoting, and then a mention may start with a quote.
    filled = {n: line for n, line in enumerate(lines, start=1) if n > above and line.strip()}
    tabs = {line.count("\t") for line in filled.values()}
    if separator == "\t" and len(tabs) == 1 and '"' not in lines[above]:
        return list(zip(filled, _between_tabs(list(filled.values())), strict=True))
    # Spaces that start a cell are kept if they can be, for offsets count those of a text.
    rows = list(_by_csv_rules(text, above, separator, is_padded=False))
    padded = (value.strip(" ") for _, row in rows for value in row if value.startswith(" "))
    if f"{separator} " in lines[above] or any(v[:1] == '"' or v.isdigit() for v in padded):
        return list(_by_csv_rules(text, above, separator, is_padded=True))
    return rows


def _between_tabs(lines: list[str]) -> list[Row]:
    rows = [line.split("\t") for line in lines]
    special = (value for row in rows for value in row if "," in value or '"' in value)
    is_from_excel = all(map(is_quoted, special))
    return [
        unquoted(row, for_commas=is_from_excel) if '"' in line else row
        for line, row in zip(lines, rows, strict=True)
    ]


def _by_csv_rules(
    text: str, above: int, separator: str, *, is_padded: bool
) -> Iterator[tuple[int, Row]]:
    stream = io.StringIO(text, newline="")
    for _ in range(above):
        stream.readline()
    reader, number = csv.reader(stream, delimiter=separator, skipinitialspace=is_padded), above + 1
    for row in reader:
        if row:
            yield number, row
        number = above + reader.line_num + 1
