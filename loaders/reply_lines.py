"""JSON lines, or the rows of a table, that hold a language model's replies, for either task."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from elevant.core.errors import InputError

from .cells import Row
from .chat_replies import unwrapped
from .field_names import names_a_place, plain
from .json_values import first_objects
from .mention_table import csv_table
from .tables import table_rows
from .text_files import read_json_lines

# Beside a "prediction", the "output" is what the model was meant to write.
REPLY_KEYS = ("prediction", "output", "response", "reply", "completion", "generated_text", "answer")
ID_KEYS = ("id", "article_id", "doc_id", "document_id", "doc_key", "custom_id")
_KEY_OF = {plain(key): key for key in (*REPLY_KEYS, *ID_KEYS)} | {"predictions": "prediction"}
_RECORD = re.compile(
    rf'^\{{"(?:{"|".join(ID_KEYS)})":[^\n]{{1,200}}"(?:{"|".join(REPLY_KEYS)}|text)":', re.MULTILINE
)


def first_records(head: str) -> list[dict[str, Any]]:
    """Of a text that may be cut short, for telling its format."""
    if head.lstrip().startswith(("{", "[")):
        return [unwrapped(line, REPLY_KEYS) for line in first_objects(head)]
    rows = [row for _, row in table_rows(head, _is_header)]
    keys = _keys(rows[0]) if rows else []
    return [_record(keys, row) for row in rows[1:50]]


def json_records(path: Path, expected: str) -> list[tuple[int, dict[str, Any]]]:
    lines = read_json_lines(path, dict[str, Any], expected)
    return [(number, unwrapped(line, REPLY_KEYS)) for number, line in lines]


def check_is_plain(path: Path, text: str) -> None:
    if _RECORD.search(text[: 2**16]):
        hint = "Remove what stands before the first JSON line, such as a comment or a code fence."
        raise InputError(path, 1, "this is not JSON, though lines of JSON follow.", hint)


def is_table(text: str, field: str | None) -> bool:
    is_header = partial(_is_header, field=field)
    return not text.lstrip().startswith(("{", "[")) and bool(table_rows(text[: 2**16], is_header))


def table_records(path: Path, field: str | None) -> list[tuple[int, dict[str, Any]]]:
    table = csv_table(path, partial(_is_header, field=field))
    keys = _keys(table.header, field)
    return [(number, _record(keys, row)) for number, row in table.body]


def _is_header(row: Row, field: str | None = None) -> bool:
    """A table of mentions may keep the replies that they were parsed from."""
    keys = set(_keys(row, field)) - {""}
    has_replies = field in keys or not keys.isdisjoint(REPLY_KEYS)
    return has_replies and not keys.isdisjoint((*ID_KEYS, "text")) and not names_a_place(row)


def _keys(header: Row, field: str | None = None) -> list[str]:
    names = map(str.strip, header)
    return [name if name == field else _KEY_OF.get(plain(name), name.lower()) for name in names]


def _record(keys: Sequence[str], row: Sequence[str]) -> dict[str, Any]:
    cells = zip(keys, row, strict=False)
    return {name: cell if name == "text" else cell.strip() for name, cell in cells if name}


def id_of(line: dict[str, Any], path: Path, number: int) -> str | int | None:
    key = next((key for key in ID_KEYS if line.get(key) is not None), "id")
    if not isinstance(name := line.get(key), str | int | float | None):
        raise InputError(path, number, f'its "{key}" is no text and no number.', "Make it one.")
    # Data frames write 12 as 12.0.
    return str(name).removesuffix(".0") if isinstance(name, float) else name


def text_beside(line: dict[str, Any], key: str) -> str | None:
    """The text that the answer under the key is about."""
    return text if key != "text" and isinstance(text := line.get("text"), str) else None
