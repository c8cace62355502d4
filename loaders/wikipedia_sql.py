"""Wikipedia's page, redirect and page_props tables, as mysqldump writes them."""

import re
from collections.abc import Iterator

import msgspec

from .dump_files import Dump, Piece, read_records

# The columns that are read, and whether each holds a number.
_WANTED = {
    "page": {"page_id": True, "page_namespace": True, "page_title": False},
    "redirect": {"rd_from": True, "rd_namespace": True, "rd_title": False, "rd_interwiki": False},
    "page_props": {"pp_page": True, "pp_propname": False, "pp_value": False},
}
_STRING = rb"[^'\\]*+(?:(?:\\.|'')[^'\\]*+)*+"
_ANY_VALUE = rb"(?:'" + _STRING + rb"'|[\w.+-]++)"
_ROW_END = rb"\)(?:,|;\s*(?:/\*[^*]*\*/;\s*)*(?:INSERT INTO `\w+` VALUES\s*)?)"
_ESCAPE = re.compile(rb"\\(.)|'(')")
_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"0": b"\0", b"Z": b"\x1a"}
_COLUMN = re.compile(r"^\s+`(\w+)` ", re.MULTILINE)


class PageFact(msgspec.Struct, gc=False):
    """One thing that a table says of a page: its title, its item, or where it redirects to."""

    language: str
    page_id: int
    title: str | None = None
    entity_id: str | None = None
    target: str | None = None


def read_page_facts(piece: Piece) -> Iterator[PageFact]:
    """Only articles and their redirects are kept."""
    dump, language = piece.dump, piece.dump.language
    for row in _rows(piece):
        if dump.kind == "page_props":
            if row[1] == b"wikibase_item":
                yield PageFact(language, int(row[0]), entity_id=_text(row[2]).upper())
        elif row[1] == b"0":
            title = _text(row[2]).replace("_", " ")
            if dump.kind == "page":
                yield PageFact(language, int(row[0]), title=title)
            elif not row[3]:
                yield PageFact(language, int(row[0]), target=title)


def _rows(piece: Piece) -> Iterator[list[bytes]]:
    dump = piece.dump
    pattern, places = _row_pattern(dump)
    insert = f"INSERT INTO `{dump.kind}` VALUES".encode()
    last_line, is_open = b"", False
    for record, is_last in read_records(piece):
        line = record.strip()
        last_line = line or last_line
        # Newer dumps give each row a line.
        if line.startswith((b"INSERT", b"(")) or b"` VALUES" in line:
            is_open = not line.endswith(b";")
            for *values, junk in pattern.findall(line.removeprefix(insert).lstrip()):
                if junk:
                    start = junk[:60].decode(errors="replace")
                    raise dump.error(f"this file is corrupt or cut short, at {start}…")
                yield [values[place] for place in places]
        if is_last and (is_open or _lacks_footer(dump, last_line)):
            raise dump.error("this file is cut short.")


def _lacks_footer(dump: Dump, last_line: bytes) -> bool:
    has_header = re.search(r"^-- (MySQL|MariaDB) dump", dump.head, re.MULTILINE)
    return bool(has_header and last_line and not last_line.startswith(b"-- Dump completed"))


def _row_pattern(dump: Dump) -> tuple[re.Pattern[bytes], list[int]]:
    """A row, or else all that is left of the line; and which group holds each wanted column."""
    definition = dump.head.partition(f"CREATE TABLE `{dump.kind}` (")[2].partition("\n)")[0]
    columns, wanted = _COLUMN.findall(definition), _WANTED[dump.kind]
    if missing := [name for name in wanted if name not in columns]:
        raise dump.error(f"the table {dump.kind} lacks the column {missing[0]}.")
    number, text = rb"(-?\d{1,18})", rb"(?:'(" + _STRING + rb")'|NULL)"
    values = [
        _ANY_VALUE if name not in wanted else number if wanted[name] else text for name in columns
    ]
    row = rb"\(" + b",".join(values) + _ROW_END
    captured = [name for name in columns if name in wanted]
    return re.compile(row + rb"|(.+)", re.DOTALL), [captured.index(name) for name in wanted]


def _text(value: bytes) -> str:
    if b"\\" in value or b"'" in value:
        value = _ESCAPE.sub(lambda found: found[2] or _ESCAPED.get(found[1], found[1]), value)
    return value.decode(errors="replace")
