"""An output for mentions that are given: on each line an id, and an entity or a ranked list."""

import re
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from elevant.core.errors import InputError
from elevant.core.records import Corpus, Loader, Reading

from . import iob
from .cells import Row, recogniser
from .field_names import NAMES, OWN_NAMES, PLACE, find_columns, first_named, names_a_place, plain
from .fields import MARKED_UP, numbered_lines
from .json_keys import keys_in
from .json_values import first_objects
from .listed_mentions import listed_mentions
from .mention_rows import Table, read_table, table_fields
from .mention_table import csv_table
from .printed_values import printed_value
from .reply_lines import REPLY_KEYS, first_records
from .tables import has_header
from .text_files import read_json_text

# Not all of an entity's names, for a list of documents has an id and a title too.
_ANSWERS = [
    *OWN_NAMES["predictions"],
    *("answer", "output", "entityreference", "entityid", "qid", "entity"),
    *("wikidataid", "kbid", "conceptid", "wikipediatitle", *NAMES["candidates"]),
]
_OF_ARTICLES = ("labels", "entities", "mentions", "spans", "span", "wikipediatitles")
_MARKED = re.compile(r"\[\[|\}\s*\[|\]\(|```|\[\s*\{")
_A_REPLY = re.compile(rf"^\s*[\[{{]|{_MARKED.pattern}|\n.")


def _is_header(names: Row) -> bool:
    columns = find_columns(names)
    return (
        ("article" in columns or "id" in columns)
        and columns.keys().isdisjoint(PLACE)
        and first_named(_ANSWERS, names) is not None
    )


def _is_choice(value: Any) -> bool:
    """Not a list of mentions, and not a language model's answer that holds some."""
    if isinstance(value, list):
        return all(map(_is_candidate, value))
    if isinstance(value, str):
        return len(value) < 256 and not _A_REPLY.search(value)
    return not isinstance(value, dict)


def _is_candidate(item: Any) -> bool:
    if isinstance(item, dict):
        has_score = first_named(NAMES["confidence"], item) is not None
        is_of_a_mention = first_named(NAMES["mention"], item) is not None
        return has_score and not is_of_a_mention and (len(item) == 2 or "id" in item)
    return not isinstance(item, list) or (len(item) == 2 and str in map(type, item))


def _has_mentions(cell: str) -> bool:
    if isinstance(value := printed_value(cell), str):
        return bool(_MARKED.search(cell))
    return not _is_choice(value) and bool(listed_mentions(value))


def _recognises(head: str) -> bool:
    if not (records := first_objects(head, 1)):
        is_table = recogniser(lambda rows: has_header(rows, _is_header))(head)
        cells = (row.get(key, "") for row in first_records(head) for key in REPLY_KEYS)
        return is_table and not iob.LOADER.recognises(head) and not any(map(_has_mentions, cells))
    if not _is_header(list(records[0])) or MARKED_UP.search(str(records[0].get("text"))):
        return False
    # An article may have such a field beside its mentions.
    if names_a_place(keys := keys_in(head)) or first_named(_OF_ARTICLES, keys):
        return False
    key = first_named(_ANSWERS, records[0]) or ""
    values = [record.get(key) for record in first_objects(head)]
    return any(values) and (plain(key) in NAMES["candidates"] or all(map(_is_choice, values)))


def _table(path: Path, reading: Reading) -> tuple[Table, Reading]:
    if reading.role == "labels":
        problem = "it gives entities without offsets, as only an output may."
        hint = "Are gold and prediction swapped? A benchmark needs a start and an end for a label."
        raise InputError(path, None, problem, hint)
    if read_json_text(path).lstrip().startswith(("{", "[")):
        table = Table.of_records(path, numbered_lines(path))
    else:
        table = csv_table(path, _is_header)
    answer = first_named(_ANSWERS, table.header)
    if reading.field is None and answer and plain(answer) not in NAMES["candidates"]:
        reading = replace(reading, field=answer)
    return table, reading


def _read(path: Path, reading: Reading) -> Corpus:
    return read_table(*_table(path, reading))


LOADER = Loader(
    "choices", _recognises, _read, lambda path, reading: table_fields(*_table(path, reading))
)
