"""Lines split into cells, and cells read as numbers."""

import csv
import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path

from elevant.core.errors import InputError
from elevant.core.limits import LARGEST_FILE
from elevant.core.wording import quoted

from .text_files import read_text, split_lines

Row = list[str]
#: Says whether a file's first rows are as a format has them.
Probe = Callable[[list[Row]], bool]

SEPARATORS = "\t;,"
_FIRST_ROWS = 300
# Data frames write 12 as 12.0 in a column that has gaps.
_WHOLE = re.compile(r"\+?(-?[0-9]{1,18})(?:[.,]0{1,2})?")
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_NUMBER = re.compile(r"[-+.,0-9e]*|NA")
_MISSING = ("", "na", "<na>", "n/a", "nan", "none", "null")


def whole_number(cell: str, source: str | PathLike[str], line: int | None, name: str) -> int:
    if match := _WHOLE.fullmatch(cell.strip()):
        return int(match[1])
    hint = "Write it in digits alone, such as 1200, and check that no column is missing."
    raise InputError(source, line, f"{name} is {quoted(cell)}, which is no whole number.", hint)


def is_whole_number(cell: str) -> bool:
    return bool(_WHOLE.fullmatch(cell))


def is_missing(cell: str) -> bool:
    """Where a number should stand."""
    return cell.lower() in _MISSING


def real_number(
    cell: str, source: str | PathLike[str], line: int | None, name: str
) -> float | None:
    """None for a missing value. A decimal comma is as good as a point."""
    if is_missing(cell):
        return None
    try:
        number = float(cell.replace(",", "."))
    except ValueError as error:
        problem = f"{name} is {quoted(cell)}, which is no number."
        raise InputError(source, line, problem, "Write it as 0.75, or leave it out.") from error
    return number if math.isfinite(number) else None


def is_quoted(cell: str) -> bool:
    return bool(_QUOTED.fullmatch(cell))


def unquoted(cells: Row, *, for_commas: bool = True) -> Row:
    """Between tabs a quote is an ordinary character, but for those that a CSV writer has added.

    Python's go around a cell that holds quotes, Excel's around commas too, and R's around all text.
    """
    is_all = cells != ['""'] and all(is_quoted(c) or _NUMBER.fullmatch(c) for c in cells)
    return [
        value[1:-1].replace('""', '"')
        if is_quoted(value) and (is_all or '""' in value[1:-1] or (for_commas and "," in value))
        else value
        for value in cells
    ]


def split_cells(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """A row a line, without padding or empty cells at its end."""
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_FILE))
    for line in lines:
        if line.count('"') < 2:
            cells = line.split(separator)
        elif separator == "\t":
            cells = unquoted(line.split(separator))
        else:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if " " in line:
            cells = [cell.strip(" ") for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        yield cells


def find_separator(lines: Iterable[str], probe: Probe) -> str | None:
    first = list(islice((line for line in lines if line.strip()), _FIRST_ROWS))
    for separator in SEPARATORS:
        if probe([row for row in split_cells(first, separator) if row]):
            return separator
    return None


def recogniser(probe: Probe) -> Callable[[str], bool]:
    return lambda head: find_separator(head.split("\n"), probe) is not None


def read_rows(path: Path, probe: Probe) -> Iterator[tuple[int, Row]]:
    """Each line's number and cells, split at the separator that suits the probe, else at tabs."""
    lines = split_lines(read_text(path))
    return enumerate(split_cells(lines, find_separator(lines, probe) or "\t"), start=1)


def cell(row: Row, column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""
