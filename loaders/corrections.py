"""The CSV of an audit, as a person has edited it."""

import re
from pathlib import Path
from typing import NamedTuple

from elevant.errors import InputError

from .cells import Row, cell, whole_number
from .mention_table import check_width, table_rows

_NEEDED = ("article_id", "start_char", "end_char", "proposed_entity")
_HINT = f"Start from `elevant audit --format csv`, and keep the columns {', '.join(_NEEDED)}."
# What our CSV puts before text that a spreadsheet would run as a formula.
_GUARD = re.compile(r"\A'(?=\s*[=+@-]|[\t\r])")


class Correction(NamedTuple):
    source: Path
    line: int
    article_id: str
    start: int
    end: int
    proposed_entity: str
    #: Empty where the file does not say.
    text: str
    true_entity: str


def read_corrections(path: Path) -> list[Correction]:
    """The rows that propose something."""
    rows = table_rows(path, _is_header, f"there is no header with {', '.join(_NEEDED)}.", _HINT)
    _, header = next(rows)
    columns, corrections = _columns(header), []
    for number, row in rows:
        if row == header or not any(map(str.strip, row)):
            continue
        check_width(path, number, row, len(header), max(columns[name] for name in _NEEDED))
        article_id, start, end, proposed, text, true_entity = (
            _GUARD.sub("", cell(row, columns.get(name))).strip()
            for name in (*_NEEDED, "text", "true_entity")
        )
        if proposed:
            span = (
                whole_number(start, path, number, "start_char"),
                whole_number(end, path, number, "end_char"),
            )
            corrections.append(
                Correction(path, number, article_id, *span, proposed, text, true_entity)
            )
    if not corrections:
        hint = "Keep the rows that you agree with, each with its proposed_entity."
        raise InputError(path, None, "it has no row that proposes an entity.", hint)
    return corrections


def _columns(header: Row) -> dict[str, int]:
    return {re.sub(r"\W+", "_", name.strip().lower()): place for place, name in enumerate(header)}


def _is_header(row: Row) -> bool:
    return set(_NEEDED) <= set(_columns(row))
